/** A room takes its host's time zone. One that the device or the server does not know is left out. */

import type { Reason } from "../ui/wording";

export function ownZone(): string | undefined {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone && timeZone !== "Etc/Unknown" ? timeZone : undefined;
}

/** Whether to ask again without the zone, since the user could not mend it. */
export const refusesZone = ({ key }: Reason): boolean => key === "setting_zone";
