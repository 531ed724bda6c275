import { hintCount } from "../../game/counts";
import "./Hints.css";

/** Goes beside a name or a place that hints helped to earn. */
export function Hints({ hints = 0 }: { hints?: number }) {
  if (!hints) return null;
  return (
    <>
      {" "}
      <small class="hints">{hintCount(hints)}</small>
    </>
  );
}
