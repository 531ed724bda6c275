import { plural, t } from "@lingui/core/macro";
import { hintCount } from "../game/counts";
import type { Best, RaceRecord } from "../protocol";
import { ENDINGS, STATES } from "../room/results/explain";
import { tint } from "../ui/colours";
import { clock } from "../ui/format";
import { fineClock } from "../watch/standing";

function reached(state: string, { runs, down, ms }: Best): string {
  const time = fineClock(ms);
  if (state === "finished") return t`Finished in ${time}`;
  return t`${plural(runs, { one: "# run", other: "# runs" })}, ${down} face down`;
}

/** The results, with the best position that placed each player who did not finish. */
export function Places({ record: { players, ended, settings } }: { record: RaceRecord }) {
  return (
    <section class="places panel stack" aria-labelledby="places">
      <h2 id="places">{t`Results`}</h2>
      <table class="data small">
        <thead>
          <tr>
            {[t`Place`, t`Player`, t`Moves`, t`Score`].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players.map(({ id, place, name, bot, state, best, moves, score, hints, too_fast }) => (
            <tr key={id}>
              <td>{players.length > 1 ? place : "–"}</td>
              <td>
                <i class="player-dot" style={tint(id, players)} /> <bdi>{name}</bdi>{" "}
                {bot && <span class="badge">{t`bot`}</span>}
                <p class="muted">
                  {reached(state, best)}
                  {STATES[state] &&
                    !(settings.rush && state === "timed_out") &&
                    ` · ${STATES[state]}`}
                  {hints > 0 && ` · ${hintCount(hints)}`}
                </p>
                {too_fast && !bot && <p>{t`Moves arrived faster than a person can make them.`}</p>}
              </td>
              <td>{moves}</td>
              <td>{score}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        {ENDINGS[ended.reason] ?? t`The race ended`}
        {/* Where each has a clock of their own, the race's is no time of anyone's. */}
        {settings.clock !== "own" && ` · ${clock(ended.ms)}`}
      </p>
    </section>
  );
}
