import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/fields";
import { Problem } from "../../ui/Problem";
import type { DialogProps } from "../props";
import { Links } from "./Links";
import { Preview } from "./roster/Preview";
import { type Choice, readSheet, type Sheet } from "./roster/sheet";
import "./roster/roster.css";

/** From pasted names or a file, through a preview, to the personal links. */
export function Roster(props: DialogProps) {
  const [text, setText] = useState("");
  const [read, setRead] = useState<{ file: Blob; sheet: Sheet }>();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const [entered, setEntered] = useState(false);
  if (entered) return <Links {...props} />;

  async function preview(file: Blob, choice: Choice = {}) {
    setBusy(true);
    setProblem("");
    try {
      setRead({ file, sheet: await readSheet(file, choice) });
    } catch (refusal) {
      setProblem((refusal as Error).message);
    }
    setBusy(false);
  }

  const alert = <Problem text={problem} />;
  return (
    <Dialog title={t`Add entrants`} wide={!!read} onClose={props.onClose}>
      {read ? (
        <>
          {alert}
          <Preview
            key={read.sheet.tab}
            {...props}
            sheet={read.sheet}
            onChoose={(choice) => preview(read.file, choice)}
            onBack={() => setRead(undefined)}
            onDone={() => setEntered(true)}
          />
        </>
      ) : (
        <>
          <Field
            label={t`Names`}
            hint={t`One a line, top seed first, or cells from a spreadsheet.`}
          >
            <textarea rows={8} value={text} onInput={(e) => setText(e.currentTarget.value)} />
          </Field>
          {alert}
          <div class="spread">
            <label class="btn roster-upload">
              {t`Upload .xlsx, CSV or text`}
              <input
                type="file"
                class="sr-only"
                onChange={async ({ currentTarget: input }) => {
                  if (input.files?.[0]) await preview(input.files[0]);
                  // So that the same file, once mended, can be chosen again.
                  input.value = "";
                }}
              />
            </label>
            <button
              type="button"
              class="btn primary"
              aria-disabled={busy}
              onClick={() => busy || preview(new Blob([text]))}
            >
              {busy ? t`Reading…` : t`Preview`}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
