/** The organiser's changes to a sheet, and whom they enter. */

import { MAX_NAME, MAX_PLAYERS } from "../../../protocol";
import type { Row, Sheet } from "./sheet";

export interface Draft {
  /** Those that make the name, in the order in which they are joined. */
  columns: readonly number[];
  /** The line on which the list begins. */
  first: number;
  /** By line, the rows that were ticked or unticked. */
  ticks: Readonly<Record<number, boolean>>;
  /** By line, the names that were typed over. */
  mended: Readonly<Record<number, string>>;
}

export type Fault = "missing" | "long" | "repeated" | "entered" | "full";

export interface Entry {
  row: Row;
  name: string;
  ticked: boolean;
  /** Why it is not ticked at first. */
  skip: string | null;
  /** Why a ticked row cannot be entered as it is. */
  fault?: Fault;
}

export function firstDraft({ rows, columns }: Sheet): Draft {
  const first = (rows.find(({ skip }) => !skip) ?? rows[0])?.line ?? 1;
  return { columns, first, ticks: {}, mended: {} };
}

/** What to call a row, which may have "Total" beside a figure, or no name at all. */
export function label({ name, row }: Entry): string {
  return [name, ...row.cells].find((text) => /\p{L}/u.test(text)) ?? (name || `#${row.line}`);
}

/** Equal for names that the server would refuse as the same. */
function likeness(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toUpperCase();
}

/** `former` are names that were entered once, and whose owners were renamed or have gone. */
export function entries(
  { rows }: Sheet,
  draft: Draft,
  entered: readonly string[],
  former: readonly string[],
): Entry[] {
  const before = new Set(entered.map(likeness));
  const gone = new Set(former.map(likeness).filter((key) => !before.has(key)));
  const listed = new Set<string>();
  // To begin in a part that the server passed over is to ask for that part.
  const asked = rows.find(({ line }) => line === draft.first)?.skip;

  function faultOf(name: string): Fault | undefined {
    const key = likeness(name);
    if (!key) return "missing";
    if ([...name.trim()].length > MAX_NAME) return "long";
    if (before.has(key)) return "entered";
    if (listed.has(key)) return "repeated";
    if (before.size + listed.size >= MAX_PLAYERS) return "full";
    listed.add(key);
  }

  return rows.map((row) => {
    const joined = draft.columns.flatMap((column) => row.cells[column] || []).join(" ");
    const name = draft.mended[row.line] ?? joined;
    const skip = row.skip ?? (gone.has(likeness(joined)) ? "former" : null);
    const usual = row.line >= draft.first && (!skip || skip === asked);
    const ticked = draft.ticks[row.line] ?? usual;
    return { row, name, ticked, skip, fault: ticked ? faultOf(name) : undefined };
  });
}
