/** A result as a few lines of text. They are made of counters, and so give no card away. */

import { plural, t } from "@lingui/core/macro";
import { roomLink } from "../net/links";
import type { Session } from "../net/session";
import { CopyButton } from "../ui/copy";
import { clock, ordinal } from "../ui/format";
import { Icon } from "../ui/Icon";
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

interface Props {
  session: Session;
  /** More classes for the button. */
  class?: string;
}

/** Opens the device's share sheet. Plain http has none, and there it copies. */
export function ShareButton({ session, class: classes = "" }: Props) {
  const text = shareText(session);
  if (!text) return null;
  if (!navigator.share) {
    return <CopyButton text={text} label={t`Copy my result`} class={classes} />;
  }
  // Closing the sheet rejects, and is no failure.
  const share = () =>
    navigator
      .share({ text })
      .catch(({ name }: Error) => name === "AbortError" || prompt(t`Copy this by hand:`, text));
  return (
    <button type="button" class={`btn ${classes}`} onClick={share}>
      <Icon name="send" /> {t`Share my result`}
    </button>
  );
}
