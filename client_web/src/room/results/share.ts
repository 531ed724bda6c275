/** A result as a few lines of text. They are made of counters, and so give no card away. */

import { plural, t } from "@lingui/core/macro";
import { roomLink } from "../../net/links";
import type { Session } from "../../net/session";
import { clock, ordinal } from "../../ui/format";
import { titleOf } from "../company";
import { goal } from "../settings/describe";
import { dealsOf } from "./deals";

/** A rush is drawn as a keycap for each deal, with its runs. */
const DEALS_SHOWN = 12;
const KEYCAP = "\ufe0f\u20e3";

/** One's own result in the current or latest race; empty for one who has none. */
export function shareText(session: Session): string {
  const [mine, rules, ended] = [session.mine.value, session.rules.value, session.ended.value];
  if (!mine || mine.state === "no_show" || (!ended && mine.done_ms === null)) return "";
  const { runs, ms } = mine.best;
  const [time, place, racers] = [clock(ms), ordinal(mine.place), ended?.results.length ?? 0];
  const { hints } = mine;
  const result =
    mine.state === "finished"
      ? t`I finished in ${time}.`
      : runs || rules.rush
        ? plural(runs, { one: "I completed # run.", other: "I completed # runs." })
        : t`This deal beat me.`;
  const help = hints > 0 && plural(hints, { one: "I took # hint.", other: "I took # hints." });
  const keycaps = dealsOf({ ...mine, entered_ms: 0 }, 0).map(({ counted }) => counted + KEYCAP);
  const picture = rules.rush
    ? keycaps.slice(0, DEALS_SHOWN).join("") + (keycaps.length > DEALS_SHOWN ? "…" : "")
    : "🟨".repeat(runs) + "⬛".repeat(rules.target_runs - runs);
  const sequel = ended ? racers > 1 && t`I placed ${place} of ${racers}.` : t`Your turn.`;
  return [
    `Spider Race · ${titleOf(session)}`,
    `${picture} ${goal(rules)}`,
    [result, help, sequel].filter(Boolean).join(" "),
    roomLink(session.code, ended ? `/races/${ended.race}` : ""),
  ].join("\n");
}
