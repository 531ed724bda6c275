import type { RaceRecord } from "../protocol";
import { ENDINGS, STATES } from "../room/explain";
import { clock, plural } from "../ui/format";
import { fineClock } from "../watch/standing";

/** The results, with the best position that placed each player who did not finish. */
export function Places({ record: { players, ended } }: { record: RaceRecord }) {
  return (
    <section class="places panel stack" aria-labelledby="places">
      <h2 id="places">Results</h2>
      <table class="data small">
        <thead>
          <tr>
            {["Place", "Player", "Moves", "Score"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players.map(({ id, place, name, bot, state, best, moves, score }) => (
            <tr key={id}>
              <td>{place}</td>
              <td>
                <bdi>{name}</bdi> {bot && <span class="badge">bot</span>}
                <p class="muted">
                  {state === "finished"
                    ? `Finished in ${fineClock(best.ms)}`
                    : `${plural(best.runs, "run")}, ${best.down} face down`}
                  {STATES[state] && ` · ${STATES[state]}`}
                </p>
              </td>
              <td>{moves}</td>
              <td>{score}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        {ENDINGS[ended.reason] ?? "The race ended"} at {clock(ended.ms)}.
      </p>
    </section>
  );
}
