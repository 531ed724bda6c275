import { t } from "@lingui/core/macro";
import { number } from "../ui/format";

/** A finishing time beside the player's usual one; nothing if they have none. */
export function againstUsual(ms: number, usual?: number | null): string {
  if (!usual) return "";
  const share = Math.abs(1 - ms / usual);
  if (share < 0.005) return t`as fast as usual`;
  const by = number(share, { style: "percent" });
  return ms < usual ? t`${by} faster than usual` : t`${by} slower than usual`;
}
