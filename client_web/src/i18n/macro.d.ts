// Lingui's types for these macros are React's. The build expands them to `Trans` in ./index.ts.
declare module "@lingui/react/macro" {
  import type { ComponentChildren, VNode } from "preact";

  interface Notes {
    /** Tells apart two uses of the same English. */
    context?: string;
    /** For the translator. */
    comment?: string;
  }
  type Forms = { [form in "one" | "other" | `_${number}`]?: ComponentChildren };

  export function Trans(props: Notes & { children: ComponentChildren }): VNode;
  export function Plural(props: Notes & Forms & { value: number }): VNode;
}
