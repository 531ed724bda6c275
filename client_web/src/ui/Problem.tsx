const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

/** Why what was just asked for has not been done. It scrolls into view, wherever the button was. */
export function Problem({ text, tone = "error" }: { text?: string | false; tone?: string }) {
  return text ? (
    <p key={text} ref={reveal} class={tone} role="alert">
      {text}
    </p>
  ) : null;
}
