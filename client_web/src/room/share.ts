/** A result as a few lines of text. They are made of counters, and so give no card away. */

import { plural, t } from "@lingui/core/macro";
import { roomLink } from "../net/links";
import type { Session } from "../net/session";
import { clock, ordinal } from "../ui/format";
import { goal, roomTitle } from "./describe";

/** One's own result in the current or latest race; empty for one who has none. */
export function shareText(session: Session): string {
  const [mine, rules, ended] = [session.mine.value, session.rules.value, session.ended.value];
  if (!mine || mine.state === "no_show" || (!ended && mine.done_ms === null)) return "";
  const { runs, ms } = mine.best;
  const [time, place, racers] = [clock(ms), ordinal(mine.place), ended?.results.length ?? 0];
  const result =
    mine.state === "finished"
      ? t`I finished in ${time}.`
      : plural(runs, {
          0: "This deal beat me.",
          one: "I completed # run.",
          other: "I completed # runs.",
        });
  const sequel = ended ? racers > 1 && t`I placed ${place} of ${racers}.` : t`Your turn.`;
  return [
    `Spider Race · ${roomTitle(rules, session.code)}`,
    `${"🟨".repeat(runs)}${"⬛".repeat(rules.target_runs - runs)} ${goal(rules)}`,
    [result, sequel].filter(Boolean).join(" "),
    roomLink(session.code, ended ? `/races/${ended.race}` : ""),
  ].join("\n");
}
