import { t } from "@lingui/core/macro";
import { MAX_CHAT } from "../../protocol";
import { Field } from "../../ui/fields";

export function ReasonField({ optional = false }) {
  return (
    <Field
      label={optional ? t`Reason (optional)` : t`Reason`}
      hint={t`Everyone can read it in the log.`}
    >
      <input name="reason" required={!optional} maxLength={MAX_CHAT} autoComplete="off" />
    </Field>
  );
}
