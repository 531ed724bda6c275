import { plural, t } from "@lingui/core/macro";
import type { Racer, Session } from "../net/session";
import { achievement, ownFinish } from "../room/results/explain";
import { clock, ordinal } from "../ui/format";
import { unranked } from "../watch/standing";

export const hasPlayed = (racer: Racer): boolean => racer.done_ms !== null && !unranked(racer);

export const completed = (runs: number): string =>
  plural(runs, {
    0: "You completed no run",
    one: "You completed # run",
    other: "You completed # runs",
  });

/** How an open race stands for the viewer: a headline, and the lines to go under it. */
export function outlook(session: Session): [string, ...string[]] {
  const { rank_by, repeat, rush } = session.room.value.settings;
  const [mine, opponent] = [session.mine.value, session.opponent.value];
  const played = session.order.value.filter(hasPlayed);
  const rivals = played.filter(({ id }) => (opponent ? id === opponent : id !== mine?.id));
  const [best] = rivals;

  if (!mine || !hasPlayed(mine)) {
    const lead = best ? toBeat(best) : opponent ? "" : t`Nobody has played this deal yet.`;
    if (session.mayBegin.value) return [best ? t`Your turn` : t`Ready when you are`, lead];
    const count = plural(played.length, {
      0: "No results yet",
      one: "# has played",
      other: "# have played",
    });
    return [count, played.length ? lead : ""];
  }

  const usual_ms = session.seat.value?.usual_ms;
  const usual = usual_ms ? ownFinish({ ...mine, usual_ms }) : "";
  const own = (rank_by === "time" && usual) || achievement(mine, rank_by);
  const time = clock(mine.best.ms);
  if (!best) {
    const invite = !session.tournament.value && !repeat;
    const next = invite ? t`Send the link to a friend, who will race your ghost.` : "";
    if (rush) return [completed(mine.best.runs), next];
    return mine.state === "finished"
      ? [t`You finished in ${time}`, usual, next]
      : [t`Your attempt is over`, `${own} ${next}`];
  }
  const { name } = best;
  // To one who finished behind another, finishing is the headline.
  const consoled = mine.state === "finished" && best.rank < mine.rank;
  if (rivals.length > 1 || repeat || (session.tournament.value && !opponent)) {
    const [place, racers] = [ordinal(mine.place), Math.max(played.length, mine.place)];
    const standing = t`You are ${place} of ${racers} so far`;
    return consoled ? [t`You finished in ${time}`, usual, `${standing}.`] : [standing, own];
  }
  const theirs = achievement(best, rank_by);
  const both = [t`${name}: ${theirs}`, t`You: ${own}`];
  // Resigning concedes a match whatever the position, so the bracket tells who won that.
  if (opponent) return [t`You have both played`, ...both];
  if (consoled) return [t`You finished in ${time}`, ...both];
  if (mine.rank === best.rank) return [t`You are level with ${name}`, ...both];
  return [mine.rank < best.rank ? t`You beat ${name}` : t`${name} beat you`, ...both];
}

function toBeat({ name, state, best }: Racer): string {
  const time = clock(best.ms);
  if (state === "finished") return t`${name} finished in ${time}.`;
  return plural(best.runs, {
    0: `${name} has played, and completed no run.`,
    one: `${name} completed # run.`,
    other: `${name} completed # runs.`,
  });
}
