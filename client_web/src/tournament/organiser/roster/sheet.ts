/** A roster file as the server reads it, and the words for what it found. */

import { t } from "@lingui/core/macro";
import { request } from "../../../net/api";

export interface Row {
  line: number;
  cells: readonly string[];
  /** Why the server takes it for nobody. */
  skip: string | null;
}

interface Doubt {
  key: string;
  /** Each key has only some of these. */
  args: { line: number; text: string; one: string; other: string };
}

export interface Sheet {
  rows: readonly Row[];
  columns: readonly number[];
  doubts: readonly Doubt[];
  encoding: string | null;
  encodings: readonly string[];
  tab: number;
  tabs: readonly string[];
}

export type Choice = { encoding?: string; tab?: string };

export function readSheet(body: Blob | string, choice: Choice): Promise<Sheet> {
  const headers = { "Content-Type": "application/octet-stream" };
  const query = new URLSearchParams(choice);
  return request(`/api/roster/preview?${query}`, { method: "POST", headers, body });
}

/** The server's own sentences say how to mend the file. Here, the preview can do it. */
export function question({ key, args: { line, text, one, other } }: Doubt): string {
  const questions: Record<string, string> = {
    roster_garbled: t`“${text}” on line ${line} looks garbled. Try another encoding.`,
    roster_encoding: t`Check the accents, as in “${text}”. If any is wrong, try another encoding.`,
    roster_no_column: t`No column looks like names. Tick the one that has them.`,
    roster_no_names_under: t`There are no names under “${text}”. Tick the column that has them.`,
    roster_spaces: t`The columns seem to be parted by spaces or dashes. Check each name.`,
    roster_two_columns: t`Both “${one}” and “${other}” could be the names. Tick the right one.`,
    roster_two_lists: t`Another list begins on line ${line}. Tick anyone in it who is playing.`,
    roster_two_tabs: t`The sheets “${one}” and “${other}” both list people. Choose one.`,
    roster_one_line: t`There is only one line. Go back and put each name on a line of its own.`,
    roster_extra_cells: t`Line ${line} has more cells than headings. Check its name.`,
  };
  return questions[key] ?? t`Is “${text}” on line ${line} an entrant? Tick it only if so.`;
}

export const SKIPS: Record<string, string> = {
  above: t`Above the list`,
  heading: t`Heading`,
  total: t`Total`,
  note: t`Not a name`,
  blank: t`Blank`,
  other_table: t`Another table`,
  hidden: t`Hidden in the workbook`,
  former: t`Entered before, then renamed or removed`,
};

const SCRIPTS: [string, string[]][] = [
  [t`Western European`, ["cp1252", "mac-roman", "cp850"]],
  [t`Central European`, ["cp1250", "iso8859-2", "cp852"]],
  [t`Turkish`, ["cp1254"]],
  [t`Baltic`, ["cp1257"]],
  [t`Vietnamese`, ["cp1258"]],
  [t`Cyrillic`, ["cp1251", "koi8-r", "cp866"]],
  [t`Greek`, ["cp1253"]],
  [t`Hebrew`, ["cp1255"]],
  [t`Arabic`, ["cp1256"]],
  [t`Thai`, ["cp874"]],
  [t`Japanese`, ["cp932", "euc-jp"]],
  [t`Chinese`, ["gb18030", "big5hkscs"]],
  [t`Korean`, ["cp949"]],
];

/** The script of a code page. Unicode has none, and is never a guess. */
export function scriptOf(encoding: string | null): string | undefined {
  return SCRIPTS.find(([, encodings]) => encodings.includes(encoding ?? ""))?.[0];
}
