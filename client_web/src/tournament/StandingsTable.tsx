import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Standing } from "../protocol";
import { cutOf, stageOf } from "../room/formats";
import { Hints } from "../room/results/Hints";
import { manageLabel } from "../room/settings/describe";
import { Icon } from "../ui/Icon";
import { tintIn } from "../watch/colour";
import { connectedIds, hasPoints, hasResults, points, tiebreak } from "./describe";
import { roundMark } from "./FormatFields";
import type { EventProps } from "./props";
import "./StandingsTable.css";

const FIRST_ROWS = 16;

const STILL_IN = ["racing", "bye", "waiting"];

const MARKED: Record<string, string> = {
  bye: t`bye`,
  out: t`out`,
  waiting: t`through`,
  withdrawn: t`withdrawn`,
  disqualified: t`disqualified`,
};

interface Props extends EventProps {
  /** Those whom the viewer is looking for, if anyone. */
  found: readonly Standing[] | null;
  /** Only for a viewer who may rule on this event. */
  onManage?: (player: string) => void;
}

export function StandingsTable({ session, event, found, onManage }: Props) {
  const [all, setAll] = useState(false);
  const me = session.me.value.id;
  const { settings } = session.room.value;
  const cut = cutOf(settings);
  const { bracket } = stageOf(event);
  const { standings } = event;
  const entrants = standings.length;
  const begun = event.finished || hasResults(event);
  const adjusted = standings.some((line) => line.adjustment);
  const scored = begun || adjusted;
  const tied = standings.some((line) => line.tiebreak);
  const here = connectedIds(session.members.value);
  const lastIn =
    begun && cut && !bracket && !event.finished
      ? standings.filter(({ status }) => status === "racing")[cut - 1]
      : undefined;
  const rows = found ?? standings.filter(({ id }, i) => all || i < FIRST_ROWS || id === me);

  function badge({ status, absent }: Standing) {
    if (absent && status !== "withdrawn" && status !== "disqualified") return t`not raced`;
    return (event.drawn || status !== "bye") && MARKED[status];
  }

  function rank({ place, seed, status }: Standing) {
    if (!begun) return event.drawn ? seed : "–";
    // All who are still in a knockout share first place, which would read as a result.
    return bracket && STILL_IN.includes(status) ? "–" : place;
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to scroll it */}
      <section class="event-scroll" tabIndex={0} aria-label={t`Standings table`}>
        <table class="data event-table">
          <thead>
            <tr>
              <th>{begun ? t`Place` : t({ message: "Seed", context: "seeding" })}</th>
              <th>{t`Entrant`}</th>
              {scored && <th>{hasPoints(event) ? t`Points` : t`Won`}</th>}
              {standings[0]?.rounds.map((_, i) => (
                <th key={i}>{roundMark(i + 1)}</th>
              ))}
              {settings.rush && begun && <th>{t`Runs`}</th>}
              {adjusted && <th>{t`Adjusted`}</th>}
              {tied && <th>{t`Tie-break`}</th>}
            </tr>
          </thead>
          <tbody>
            {rows.map((line) => (
              <tr key={line.id} aria-current={line.id === me} data-last-in={line === lastIn}>
                <td>{rank(line)}</td>
                <th scope="row">
                  <div style={tintIn(session, line.id)}>
                    {event.finished ? (
                      <i class="player-dot" />
                    ) : (
                      <Presence here={here.has(line.id)} />
                    )}
                    <span class="event-entrant">
                      <bdi class="clip">{line.name}</bdi>
                      <Hints hints={line.hints} />
                      {badge(line) && <span class="badge">{badge(line)}</span>}
                    </span>
                    {onManage && (
                      <button
                        type="button"
                        class="btn quiet icon small"
                        aria-label={manageLabel(line.name)}
                        onClick={() => onManage(line.id)}
                      >
                        <Icon name="more" />
                      </button>
                    )}
                  </div>
                </th>
                {scored && <td class="event-total">{points(line.points)}</td>}
                {line.rounds.map((earned, i) => (
                  <td key={i}>{earned === null ? "–" : points(earned)}</td>
                ))}
                {settings.rush && begun && <td>{line.runs}</td>}
                {adjusted && <td>{adjustment(line)}</td>}
                {tied && <td>{tiebreak(line)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {lastIn && (
        <p class="muted small">{t`The top ${cut}, above the line, go on to the knockout.`}</p>
      )}
      {hasPoints(event) && bracket && (
        <p class="muted small">
          {t`The knockout gives the top places. The points are from the series.`}
        </p>
      )}
      {!found && rows.length < standings.length && (
        <button type="button" class="btn" onClick={() => setAll(true)}>
          {t`Show all ${entrants}`}
        </button>
      )}
    </>
  );
}

function Presence({ here }: { here: boolean }) {
  const label = here ? t`Here` : t`Not here`;
  return <i class="event-presence" role="img" aria-label={label} title={label} data-here={here} />;
}

function adjustment({ adjustment: by }: Standing): string {
  return by ? (by > 0 ? "+" : "") + points(by) : "";
}
