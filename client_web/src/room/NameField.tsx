import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import { MAX_NAME } from "../protocol";
import { Field } from "../ui/fields";
import { playerName } from "./entry";

/** The name that this browser remembers. Where it is required, it takes the focus. */
export function NameField({ required, placeholder }: { required?: true; placeholder?: string }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (required) input.current?.focus();
  }, []);
  return (
    <Field label={t`Your name`}>
      <input
        ref={input}
        value={playerName.value}
        onInput={(event) => {
          playerName.value = event.currentTarget.value;
        }}
        required={required}
        pattern={required && ".*\\S.*"}
        placeholder={placeholder}
        maxLength={MAX_NAME}
        autocomplete="nickname"
        enterKeyHint="go"
      />
    </Field>
  );
}
