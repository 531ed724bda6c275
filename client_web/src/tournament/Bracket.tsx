import { t } from "@lingui/core/macro";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Match, Standing } from "../protocol";
import { tintIn } from "../watch/colour";
import { stageName } from "./describe";
import type { EventProps } from "./props";
import { columns, FINALS, sectionCount, sectionOf, seedsOf } from "./sections";
import "./Bracket.css";
import "./league.css";

const UNPLAYED: Record<string, string> = {
  award: t`by award`,
  walkover: t`by walkover`,
  disqualification: t`by disqualification`,
};

interface Props extends EventProps {
  /** The entrant whom the viewer is looking for, if any. */
  sought: Standing | undefined;
}

export function Bracket({ session, event, sought }: Props) {
  const { bracket } = event;
  const [picked, pick] = useState<number>();
  const followed = sought?.id ?? session.me.value.id;
  const stage = bracket.find((match) => !match.decided_by)?.stage ?? Infinity;
  const reached = bracket.filter((match) => match.stage <= stage);
  const focus =
    reached.findLast((match) => match.players.includes(followed) && (sought || !event.finished)) ??
    bracket.find((match) => !match.decided_by);
  const section = picked ?? (focus ? sectionOf(bracket, focus) : FINALS);
  const sections = sectionCount(bracket);
  const drawn = columns(bracket, section);
  const seeds = seedsOf(bracket);
  const names = new Map(event.standings.map(({ id, name }) => [id, name]));
  const ref = useRef<HTMLElement>(null);
  // A phone has room for two stages: show the one that matters, and the one that led to it.
  const newest = Math.min(stage, focus?.stage ?? stage) - (drawn[0]?.[0]?.stage ?? 0);
  useLayoutEffect(() => {
    const column = ref.current?.children[Math.min(newest, drawn.length - 1) - 1];
    ref.current?.scrollTo(column instanceof HTMLElement ? column.offsetLeft : 0, 0);
  }, [newest, section]);

  function side(match: Match, index: 0 | 1) {
    const id = match.players[index];
    if (!id) return <div class="muted">{match.stage ? "" : t`Bye`}</div>;
    const won = match.winner === id;
    return (
      <div data-won={match.decided_by ? won : undefined} aria-current={id === followed}>
        <small class="muted num" title={t({ message: "Seed", context: "seeding" })}>
          {seeds.get(id)}
        </small>
        <i class="player-dot" style={tintIn(session, id)} />
        <bdi class="match-name">{names.get(id)}</bdi>
        {won && <span class="sr-only">{t`went through`}</span>}
        {match.races.length > 0 && <b class="num">{match.wins[index]}</b>}
      </div>
    );
  }

  return (
    <>
      {sections > 0 && (
        <select
          class="bracket-section"
          aria-label={t`Part of the bracket`}
          value={section}
          onChange={(change) => pick(Number(change.currentTarget.value))}
        >
          <option value={FINALS}>{t`Last 16`}</option>
          {Array.from({ length: sections }, (_, i) => i + 1).map((section) => (
            <option key={section} value={section - 1}>
              {t`Section ${section} of ${sections}`}
            </option>
          ))}
        </select>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to scroll it */}
      <section ref={ref} class="event-scroll bracket" tabIndex={0} aria-label={t`Bracket`}>
        {drawn.map((matches, i) => (
          <div key={i}>
            <p class="eyebrow">{stageName(bracket, matches[0]?.stage ?? 0)}</p>
            <ol class="plain">
              {matches.map((match) => (
                <li key={match.slot}>
                  <div class="match" data-open={!match.decided_by && match.stage === stage}>
                    {side(match, 0)}
                    {side(match, 1)}
                    {UNPLAYED[match.decided_by ?? ""] && (
                      <p class="muted">{UNPLAYED[match.decided_by ?? ""]}</p>
                    )}
                  </div>
                </li>
              ))}
            </ol>
          </div>
        ))}
      </section>
    </>
  );
}
