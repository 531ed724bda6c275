import { i18n } from "#i18n";

/** Spreadsheets expect semicolons where decimals have a comma, and in Swiss German too. */
function separator(): string {
  const semicolons = (numbers: Intl.NumberFormat) =>
    numbers.format(0.5).includes(",") || numbers.resolvedOptions().locale.startsWith("de");
  const [page, browser] = [new Intl.NumberFormat(i18n.locale), new Intl.NumberFormat()];
  return semicolons(page) || semicolons(browser) ? ";" : ",";
}

/** The address of one of the server's sheets, as this reader's spreadsheet wants it. */
export function sheetLink(path: string): string {
  const plain = separator() === "," || !path.includes(".csv");
  return plain ? path : `${path}${path.includes("?") ? "&" : "?"}separator=semicolon`;
}

/** A sheet that a spreadsheet opens as UTF-8, and in which no cell is taken for a formula. */
export function toCsv(rows: readonly (readonly string[])[], between = separator()): string {
  // A spreadsheet that splits at another separator starts a cell there, quoted or not.
  const formula = /(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;
  const cell = (text: string) => `"${text.replace(formula, "$1'").replaceAll('"', '""')}"`;
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(between)}\r\n`).join("")}`;
}
