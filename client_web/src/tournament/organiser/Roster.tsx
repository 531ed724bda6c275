import { useState } from "preact/hooks";
import { request } from "../../net/api";
import { RequestForm } from "../../room/RequestForm";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/fields";
import { plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { someOf } from "../describe";
import type { DialogProps } from "../props";
import { Links } from "./Links";

/** From pasted names or a file, through a preview, to the personal links. */
export function Roster(props: DialogProps) {
  const { session, event, onClose } = props;
  const [text, setText] = useState("");
  const [names, setNames] = useState<readonly string[]>([]);
  const [repeats, setRepeats] = useState<readonly string[]>([]);
  const [problem, setProblem] = useState("");
  const [entered, setEntered] = useState(false);
  if (entered) return <Links {...props} />;

  async function preview(body: Blob | string) {
    try {
      const headers = { "Content-Type": "application/octet-stream" };
      const init = { method: "POST", headers, body };
      const read = await request<{ names: string[] }>("/api/roster", init);
      // A list that has grown is often uploaded whole again.
      const taken = new Set(event.standings.map(({ name }) => name.toLowerCase()));
      const fresh = read.names.filter((name) => !taken.has(name.toLowerCase()));
      setNames(fresh);
      setRepeats(read.names.filter((name) => !fresh.includes(name)));
      setProblem(fresh.length ? "" : "Everyone on this list is already entered.");
    } catch (refusal) {
      setProblem((refusal as Error).message);
    }
  }

  return (
    <Dialog title="Add entrants" onClose={onClose}>
      {names.length ? (
        <RequestForm
          session={session}
          action={`Enter ${plural(names.length, "player")}`}
          request={() => ({ type: "enrol", names })}
          onDone={() => setEntered(true)}
          onBack={() => setNames([])}
        >
          <p>This order is the seeding.</p>
          {repeats.length > 0 && (
            <p class="note">Already entered, so left out: {someOf(repeats)}.</p>
          )}
          <ol class="plain event-list event-preview" aria-label="Preview">
            {names.map((name, i) => (
              <li key={name}>
                <span class="muted small num">{event.standings.length + i + 1}</span>
                <bdi class="clip">{name}</bdi>
                <button
                  type="button"
                  class="btn quiet icon small"
                  aria-label={`Leave out ${name}`}
                  onClick={() => setNames(names.toSpliced(i, 1))}
                >
                  <Icon name="close" />
                </button>
              </li>
            ))}
          </ol>
        </RequestForm>
      ) : (
        <>
          <Field label="Names" hint="One a line, top seed first, or cells from a spreadsheet.">
            <textarea rows={8} value={text} onInput={(e) => setText(e.currentTarget.value)} />
          </Field>
          {problem && (
            <p class="error" role="alert">
              {problem}
            </p>
          )}
          <div class="spread">
            <label class="btn event-upload">
              Upload CSV or text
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
            <button type="button" class="btn primary" onClick={() => preview(text)}>
              Preview
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
