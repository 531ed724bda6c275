import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { RequestForm } from "../../../room/RequestForm";
import { Field } from "../../../ui/fields";
import { someOf } from "../../describe";
import type { EventProps } from "../../props";
import { type Draft, type Entry, entries, firstDraft, label } from "./draft";
import { Grid } from "./Grid";
import { type Choice, question, type Sheet, scriptOf } from "./sheet";

interface Props extends EventProps {
  sheet: Sheet;
  /** Reads the file again in another way. */
  onChoose: (choice: Choice) => void;
  onBack: () => void;
  onDone: () => void;
}

export function Preview({ session, event, sheet, onChoose, onBack, onDone }: Props) {
  const [changes, setChanges] = useState<Partial<Draft>>({});
  const draft = { ...firstDraft(sheet), ...changes };
  const change = (more: Partial<Draft>) => setChanges({ ...changes, ...more });
  const entered = event.standings.map(({ name }) => name);
  const { former_names, removed } = session.room.value;
  const all = entries(sheet, draft, entered, [...former_names, ...removed.map(([, name]) => name)]);
  const names = all.flatMap(({ name, ticked, fault }) => (ticked && !fault ? name : []));
  return (
    <RequestForm
      session={session}
      action={
        names.length
          ? plural(names.length, { one: "Enter # player", other: "Enter # players" })
          : t`Enter nobody`
      }
      request={() => (names.length ? { type: "enrol", names } : null)}
      onDone={names.length ? onDone : onBack}
      onBack={onBack}
    >
      {sheet.doubts.map((doubt, n) => (
        <p key={n} class="note warn">
          {question(doubt)}
        </p>
      ))}
      <div class="roster-choices">
        {sheet.tabs.length > 1 && (
          <Field label={t`Sheet`}>
            <select value={sheet.tab} onChange={(e) => onChoose({ tab: e.currentTarget.value })}>
              {sheet.tabs.map((title, tab) => (
                <option key={title} value={tab}>
                  {title}
                </option>
              ))}
            </select>
          </Field>
        )}
        <Field label={t`First row`}>
          <select
            value={draft.first}
            onChange={(e) => change({ first: Number(e.currentTarget.value), ticks: {} })}
          >
            {all.map((entry) => (
              <option key={entry.row.line} value={entry.row.line}>
                {entry.row.line}: {label(entry).slice(0, 30)}
              </option>
            ))}
          </select>
        </Field>
        {sheet.encodings.length > 1 && (
          <Field
            label={t`Encoding`}
            hint={scriptOf(sheet.encoding) && t`A guess. Check the accents.`}
          >
            <select
              value={sheet.encoding ?? ""}
              onChange={(e) => onChoose({ encoding: e.currentTarget.value })}
            >
              {sheet.encodings.map((encoding) => (
                <option key={encoding} value={encoding}>
                  {scriptOf(encoding) ?? "Unicode"} ({encoding})
                </option>
              ))}
            </select>
          </Field>
        )}
      </div>
      <Grid
        entries={all}
        draft={draft}
        found={sheet.columns}
        // A roster is seeded ahead of those who came by the link and wait for the draw.
        seed={entered.length - event.undrawn + 1}
        onChange={change}
      />
      <LeftOut entries={all} />
    </RequestForm>
  );
}

/** Names all that will not be entered, which a long grid would hide. */
function LeftOut({ entries }: { entries: readonly Entry[] }) {
  const some = (test: (entry: Entry) => unknown) => someOf(entries.filter(test).map(label), 4);
  const unticked = some((entry) => !entry.ticked && label(entry));
  const entered = some(({ fault }) => fault === "entered");
  const faulty = some(({ fault }) => fault && fault !== "entered");
  return (
    <div class="roster-left-out small" role="status">
      {faulty && <p class="error">{t`Left out unless you mend them: ${faulty}.`}</p>}
      {entered && <p>{t`Already entered, so left out: ${entered}.`}</p>}
      {unticked && <p>{t`Not ticked, so left out: ${unticked}.`}</p>}
    </div>
  );
}
