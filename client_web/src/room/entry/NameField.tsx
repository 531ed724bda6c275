import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import { MAX_NAME } from "../../protocol";
import { Field } from "../../ui/fields";
import { playerName } from "./entry";

/** The name that this browser remembers. It takes the focus, unless told to leave a name be. */
export function NameField({ onlyIfEmpty }: { onlyIfEmpty?: true }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!(onlyIfEmpty && playerName.value)) input.current?.focus();
  }, []);
  return (
    <Field label={t`Your name`}>
      <input
        ref={input}
        value={playerName.value}
        onInput={(event) => {
          playerName.value = event.currentTarget.value;
        }}
        required
        pattern=".*\S.*"
        maxLength={MAX_NAME}
        autocomplete="nickname"
        enterKeyHint="go"
      />
    </Field>
  );
}
