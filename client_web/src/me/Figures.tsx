import { plural, t } from "@lingui/core/macro";
import { runCount, suitCount } from "../game/counts";
import type { MyResult, Rival, SuitStats } from "../protocol";
import { aids } from "../room/results/NewBest";
import { duration, number } from "../ui/format";
import { fineClock } from "../watch/standing";

const pathOf = ({ open, room, race }: MyResult) =>
  open ? `/r/${room}` : `/r/${room}/races/${race}`;

export function rushOf({ rush }: MyResult): string {
  const time = duration(rush);
  return t`Rush, ${time}`;
}

export function BestRushes({ rushes }: { rushes: readonly MyResult[] }) {
  if (rushes.length === 0) return null;
  return (
    <section class="stage on-felt stack" aria-label={t`Best rushes`}>
      <h2>{t`Best rushes`}</h2>
      <ul class="plain bests">
        {rushes.map((best) => (
          <li key={`${best.suits} ${best.rush}`}>
            <h3 class="eyebrow">
              {suitCount(best.suits)} · {rushOf(best)}
            </h3>
            <p>
              <a class="display num" href={pathOf(best)}>
                {runCount(best.total ?? 0)}
              </a>{" "}
              <span class="muted small">{aids(best)}</span>
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Bests({ suits }: { suits: readonly SuitStats[] }) {
  if (suits.length === 0) return null;
  return (
    <section class="stage on-felt stack" aria-label={t`Best times`}>
      <h2 class="sr-only">{t`Best times`}</h2>
      <ul class="plain bests">{suits.map(figures)}</ul>
      <p class="muted small">{t`A best time is a finished game of eight runs, on a deal that nobody chose.`}</p>
    </section>
  );
}

function figures({ suits, played, finished, wins, best }: SuitStats) {
  const rate = number(played && wins / played, { style: "percent" });
  return (
    <li key={suits}>
      <h3 class="eyebrow">{suitCount(suits)}</h3>
      {best?.time ? (
        <p>
          <a class="display num" href={pathOf(best)}>
            {fineClock(best.time)}
          </a>{" "}
          <span class="muted small">{aids(best)}</span>
        </p>
      ) : (
        <p class="muted no-best">{t`No best time yet`}</p>
      )}
      {played > 0 && (
        <p class="small">
          {t`Won ${wins} of ${plural(played, { one: "# race", other: "# races" })} (${rate}), finished ${finished}`}
        </p>
      )}
    </li>
  );
}

export function Rivals({ rivals }: { rivals: readonly Rival[] }) {
  if (rivals.length === 0) return null;
  return (
    <section class="panel stack" aria-label={t`Rivals`}>
      <h2>{t`Rivals`}</h2>
      <table class="data figures">
        <thead>
          <tr>
            <th scope="col" class="words">{t`Player`}</th>
            <th scope="col">{t`Races`}</th>
            <th scope="col">{t`You ahead`}</th>
            <th scope="col">{t`You behind`}</th>
          </tr>
        </thead>
        <tbody>
          {rivals.map(({ name, races, ahead, behind }, index) => (
            <tr key={index}>
              <th scope="row" class="words">
                {name}
              </th>
              <td>{races}</td>
              <td>{ahead}</td>
              <td>{behind}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
