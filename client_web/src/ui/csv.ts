import { i18n } from "#i18n";

/** Spreadsheets expect semicolons where decimals have a comma, and in Swiss German too. */
function separator(): string {
  const semicolons = (locale: string) =>
    locale.startsWith("de") || (0.5).toLocaleString(locale).includes(",");
  return [i18n.locale, navigator.language].some(semicolons) ? ";" : ",";
}

/** The address of one of the server's sheets, as this reader's spreadsheet wants it. */
export function sheetLink(path: string): string {
  return separator() === "," ? path : `${path}${path.includes("?") ? "&" : "?"}separator=semicolon`;
}

/** A sheet that a spreadsheet opens as UTF-8, and in which no cell is taken for a formula. */
export function toCsv(rows: readonly (readonly string[])[], between = separator()): string {
  // A spreadsheet that splits at another separator starts a cell there, quoted or not.
  const formula = /(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;
  const cell = (text: string) => `"${text.replace(formula, "$1'").replaceAll('"', '""')}"`;
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(between)}\r\n`).join("")}`;
}
