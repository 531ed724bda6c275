import { t } from "@lingui/core/macro";
import { number } from "../ui/format";

/** A finishing time beside the player's usual one; nothing if they have none. */
export function againstUsual(ms: number, usual?: number | null): string {
  if (!usual) return "";
  const by = number(Math.abs(1 - ms / usual), { style: "percent" });
  return ms < usual ? t`${by} faster than usual` : t`${by} slower than usual`;
}
