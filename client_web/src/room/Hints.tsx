import { hintCount } from "../game/counts";

/** Goes beside a name or a place that hints helped to earn. */
export function Hints({ hints = 0 }: { hints?: number }) {
  return hints > 0 ? <small class="muted"> {hintCount(hints)}</small> : null;
}
