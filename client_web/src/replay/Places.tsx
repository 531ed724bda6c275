import type { RaceRecord } from "../protocol";
import { ENDINGS } from "../room/explain";
import { clock, plural } from "../ui/format";
import { fineClock, stateWord } from "../watch/standing";

/** The results, with the best position that placed each player who did not finish. */
export function Places({ record: { players, ended } }: { record: RaceRecord }) {
  return (
    <section class="places panel stack" aria-labelledby="places">
      <h2 id="places">Results</h2>
      <table class="data small">
        <thead>
          <tr>
            {["Place", "Player", "Best", "Moves", "Score"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players.map(({ id, place, name, bot, state, best, moves, score }) => (
            <tr key={id}>
              <td>{place}</td>
              <th scope="row">
                <bdi>{name}</bdi> {bot && <span class="badge">bot</span>}
              </th>
              <td>
                {state === "finished"
                  ? `Finished in ${fineClock(best.ms)}`
                  : `${plural(best.runs, "run")}, ${best.down} face down`}{" "}
                {state !== "finished" && <span class="muted">{stateWord(state)}</span>}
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
