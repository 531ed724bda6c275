import { useState } from "preact/hooks";
import type { Standing } from "../protocol";
import { clock, plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { connectedIds, hasResults, points } from "./describe";
import type { EventProps } from "./props";
import "./StandingsTable.css";

const FIRST_ROWS = 16;

const STILL_IN = ["racing", "bye", "waiting"];

const MARKED: Record<string, string> = {
  bye: "bye",
  out: "out",
  waiting: "through",
  withdrawn: "withdrawn",
  disqualified: "disqualified",
};

interface Props extends EventProps {
  /** Those whom the viewer is looking for, if anyone. */
  found: readonly Standing[] | null;
  onManage: (player: string) => void;
}

export function StandingsTable({ session, event, found, onManage }: Props) {
  const [all, setAll] = useState(false);
  const { id: me, host } = session.me.value;
  const { format, cut } = session.room.value.settings;
  const { standings } = event;
  const begun = event.finished || hasResults(event);
  const adjusted = standings.some((line) => line.adjustment);
  const scored = begun || adjusted;
  const tied = standings.some((line) => line.tiebreak);
  const here = connectedIds(session.members.value);
  const lastIn =
    begun && cut && event.stage === "series" && !event.finished
      ? standings.filter(({ status }) => status === "racing")[cut - 1]
      : undefined;
  const rows = found ?? standings.filter(({ id }, i) => all || i < FIRST_ROWS || id === me);
  const badge = (line: Standing) => (event.drawn || line.status !== "bye") && MARKED[line.status];

  function rank({ place, seed, status }: Standing) {
    if (!begun) return event.drawn ? seed : "–";
    // All who are still in a knockout share first place, which would read as a result.
    return event.stage === "knockout" && STILL_IN.includes(status) ? "–" : place;
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to scroll it */}
      <section class="event-scroll" tabIndex={0} aria-label="Standings table">
        <table class="data event-table">
          <thead>
            <tr>
              <th>{begun ? "Place" : "Seed"}</th>
              <th>Entrant</th>
              {scored && <th>{format === "knockout" ? "Won" : "Points"}</th>}
              {standings[0]?.rounds.map((_, i) => (
                <th key={i}>R{i + 1}</th>
              ))}
              {adjusted && <th>Adjusted</th>}
              {tied && <th>Tie-break</th>}
            </tr>
          </thead>
          <tbody>
            {rows.map((line) => (
              <tr key={line.id} aria-current={line.id === me} data-last-in={line === lastIn}>
                <td>{rank(line)}</td>
                <th scope="row">
                  <div>
                    {!event.finished && <Presence here={here.has(line.id)} />}
                    <span class="event-entrant">
                      <bdi class="clip">{line.name}</bdi>
                      {badge(line) && <span class="badge">{badge(line)}</span>}
                    </span>
                    {host && (
                      <button
                        type="button"
                        class="btn quiet icon small"
                        aria-label={`Manage ${line.name}`}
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
                {adjusted && <td>{adjustment(line)}</td>}
                {tied && <td>{tiebreak(line)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {lastIn && <p class="muted small">The top {cut}, above the line, go on to the knockout.</p>}
      {format === "series" && event.stage === "knockout" && (
        <p class="muted small">
          The knockout gives the top places. The points are from the series.
        </p>
      )}
      {!found && rows.length < standings.length && (
        <button type="button" class="btn" onClick={() => setAll(true)}>
          Show all {standings.length}
        </button>
      )}
    </>
  );
}

function Presence({ here }: { here: boolean }) {
  const label = here ? "Here" : "Not here";
  return <i class="event-presence" role="img" aria-label={label} title={label} data-here={here} />;
}

function adjustment({ adjustment: by }: Standing): string {
  return by ? (by > 0 ? "+" : "") + points(by) : "";
}

function tiebreak(line: Standing): string {
  const figures: Record<string, string> = {
    finishes: `${line.finishes} finished`,
    runs: plural(line.runs, "run"),
    time: `time ${clock(line.ms)}.${String(line.ms % 1000).padStart(3, "0")}`,
    seeding: `seed ${line.seed}`,
  };
  return figures[line.tiebreak ?? ""] ?? "";
}
