import { t } from "@lingui/core/macro";
import { Icon } from "../Icon";
import { toast } from "../toast";
import { copy } from "./copy";

interface Props {
  text: string;
  label?: string;
  /** More classes for the button. */
  class?: string;
}

/** Hands a text to the system's share sheet; where there is none, as over plain http, copies it. */
export function ShareButton({ text, label = t`Share`, class: classes = "" }: Props) {
  async function share() {
    // Closing the sheet rejects, and is no failure.
    const offered = await navigator.share?.({ text }).then(
      () => true,
      ({ name }: Error) => name === "AbortError",
    );
    if (offered) return;
    if (await copy(text)) toast(t`Copied. Paste it into a message.`);
    else prompt(t`Copy this by hand:`, text);
  }
  return (
    <button type="button" class={`btn ${classes}`} onClick={share}>
      <Icon name="share" /> {label}
    </button>
  );
}
