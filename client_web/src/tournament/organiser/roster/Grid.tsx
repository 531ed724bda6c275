import { t } from "@lingui/core/macro";
import { MAX_NAME, MAX_PLAYERS } from "../../../protocol";
import { type Draft, type Entry, type Fault, label } from "./draft";
import { SKIPS } from "./sheet";

/** A gradebook may have hundreds, and has its names in the first few. */
const COLUMNS_SHOWN = 26;

const FAULTS: Record<Fault, string> = {
  missing: t`The name is missing`,
  long: t`Over ${MAX_NAME} characters`,
  repeated: t`Listed twice`,
  entered: t`Already entered`,
  full: t`Over the limit of ${MAX_PLAYERS} entrants`,
};

interface Props {
  entries: readonly Entry[];
  draft: Draft;
  /** The columns in which the server found the names. */
  found: readonly number[];
  /** The seed of the first who is entered. */
  seed: number;
  onChange: (change: Partial<Draft>) => void;
}

/** Each row of the file, beside the name that it gives. */
export function Grid({ entries, draft, found, seed, onChange }: Props) {
  const used = new Set(entries.flatMap(({ row }) => row.cells.flatMap((c, n) => (c ? n : []))));
  const columns = [...used]
    .sort((a, b) => a - b)
    .filter((column, n) => used.size > 1 && (n < COLUMNS_SHOWN || found.includes(column)));
  const seeded = entries.filter(({ ticked, fault }) => ticked && !fault);

  function heading(column: number) {
    const chosen = draft.columns.includes(column);
    const others = draft.columns.filter((other) => other !== column);
    const number = column + 1;
    return (
      <th key={column} scope="col" data-chosen={chosen}>
        <label>
          <input
            type="checkbox"
            checked={chosen}
            onChange={() => onChange({ columns: chosen ? others : [...others, column] })}
          />
          {t`Column ${number}`}
        </label>
      </th>
    );
  }

  function row(entry: Entry) {
    const { row, name, ticked, skip, fault } = entry;
    const { line, cells } = row;
    const remark = ticked ? fault && FAULTS[fault] : (SKIPS[skip ?? ""] ?? t`Left out`);
    return (
      <tr key={line} data-out={!ticked}>
        <td>
          <label>
            <input
              type="checkbox"
              aria-label={t`Enter line ${line}`}
              checked={ticked}
              onChange={() => onChange({ ticks: { ...draft.ticks, [line]: !ticked } })}
            />
            <span class="muted num">{ticked && !fault && seed + seeded.indexOf(entry)}</span>
          </label>
        </td>
        <td class="roster-name">
          {ticked ? (
            <input
              dir="auto"
              aria-label={t`Name on line ${line}`}
              aria-invalid={!!fault && fault !== "entered"}
              aria-describedby={remark && `roster-remark-${line}`}
              autoComplete="off"
              value={name}
              onInput={({ currentTarget: { value } }) =>
                onChange({ mended: { ...draft.mended, [line]: value } })
              }
              // Enter ends the mending of one name, and must not send the whole list.
              onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            />
          ) : (
            <bdi class="clip">{label(entry)}</bdi>
          )}
          {remark && <small id={`roster-remark-${line}`}>{remark}</small>}
        </td>
        <td class="muted num">{line}</td>
        {columns.map((column) => (
          <td key={column} data-chosen={draft.columns.includes(column)}>
            <bdi class="clip">{cells[column]}</bdi>
          </td>
        ))}
      </tr>
    );
  }

  return (
    <div class="roster-grid">
      <table class="data" aria-label={t`Preview`}>
        <thead>
          <tr>
            <th scope="col">{t({ message: "Seed", context: "seeding" })}</th>
            <th scope="col">{t`Name`}</th>
            <th scope="col">{t`Line`}</th>
            {columns.map(heading)}
          </tr>
        </thead>
        <tbody>{entries.map(row)}</tbody>
      </table>
    </div>
  );
}
