import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { announce } from "../announce";
import { Icon } from "../Icon";

/** Whether the text reached the clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

/** Plain http has no `navigator.clipboard`. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement;
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.className = "sr-only";
  area.style.position = "fixed";
  area.style.top = "0";
  // Everything outside a modal dialog is inert, and cannot be selected.
  (focused?.closest("dialog") ?? document.body).append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

interface Props {
  text: string;
  label?: string;
  /** More classes for the button. */
  class?: string;
}

export function CopyButton({ text, label = t`Copy`, class: classes = "" }: Props) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(setCopied, 2000, false);
    return () => clearTimeout(timer);
  }, [copied]);
  async function onClick() {
    if (!(await copy(text))) return void prompt(t`Copy this by hand:`, text);
    setCopied(true);
    announce(t`Copied.`);
  }
  return (
    <button type="button" class={`btn ${classes}`} onClick={onClick}>
      <Icon name={copied ? "check" : "copy"} />
      {label}
    </button>
  );
}
