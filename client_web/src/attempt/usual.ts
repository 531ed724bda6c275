import { t } from "@lingui/core/macro";
import { percentOff } from "../room/results/explain";

/** A finishing time beside the player's usual one; nothing if they have none. */
export function againstUsual(ms: number, usual?: number | null): string {
  if (!usual) return "";
  const by = percentOff(ms, usual);
  if (!by) return t`as fast as usual`;
  return ms < usual ? t`${by} faster than usual` : t`${by} slower than usual`;
}
