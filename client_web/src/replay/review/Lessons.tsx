/** The parts of a review that need no solver: what could have been seen, and where the time went. */

import { plural, t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import type { RaceRecord } from "../../protocol";
import { clock } from "../../ui/format";
import { colourOf, type Moment, type Track, timeAt, trackOf } from "../track";
import { dealTimes, pauses, runTimes, type Span } from "./pace";
import { pathOf } from "./path";
import { type Remark, remarksOn } from "./remarks";
import { actionName } from "./words";

interface Props {
  record: RaceRecord;
  racer: Track;
  onShow: (moment: Moment) => void;
}

/** The guide's advice, and what went against it. */
const ADVICE: Record<Remark["kind"], [string, string]> = {
  run: [t`Complete runs.`, t`A run could have left the table.`],
  turn: [t`Deal last.`, t`A card could still be turned before this deal.`],
  suit: [t`Build in suit.`, t`These cards went off suit, and a place in suit was there.`],
};

export function Remarks({ racer, onShow }: Props) {
  const remarks = useMemo(() => remarksOn(pathOf(racer)), [racer]);
  const name = racer.name;
  return (
    <section class="panel stack" aria-labelledby="remarks">
      <h2 id="remarks">{t`What ${name} could have seen`}</h2>
      {remarks.length === 0 ? (
        <p class="muted small">{t`Nothing stands out in the cards that were face up.`}</p>
      ) : (
        <ol class="plain remarks">
          {remarks.map(({ kind, stop, better }) => {
            const move = stop.made + 1;
            const moves = better.length;
            const first = better[0] ? actionName(stop.board, better[0]) : "";
            return (
              <li key={`${kind} ${move}`}>
                <button type="button" class="btn small num" onClick={() => onShow(stop)}>
                  {t`Move ${move}`}
                </button>
                <p class="small">
                  <strong>{ADVICE[kind][0]}</strong> {ADVICE[kind][1]}{" "}
                  <span class="muted">
                    {plural(moves, {
                      one: `${first}.`,
                      other: `It takes # moves. The first: ${first}.`,
                    })}
                  </span>
                </p>
              </li>
            );
          })}
        </ol>
      )}
    </section>
  );
}

export function Times({ record, racer, onShow }: Props) {
  // The winner is set against the runner-up.
  const rival = record.players.find((player) => player !== racer.player && player.moves > 0);
  const tracks = rival ? [racer, trackOf(record, rival)] : [racer];
  const paths = tracks.map(pathOf);
  const groups: [(number: number) => string, Span[][]][] = [
    [(number) => t`Stock deal ${number}`, paths.map(dealTimes)],
    [(number) => t`Run ${number}`, paths.map(runTimes)],
    [(number) => t`Pause ${number}`, tracks.map(pauses)],
  ];

  function cell(span: Span | undefined, longest: number, track: Track) {
    if (!span) return <td class="muted">–</td>;
    const time = clock(timeAt(span.at));
    return (
      <td style={colourOf(record, track)}>
        <button
          type="button"
          class="span"
          title={t`Show the position at ${time}`}
          onClick={() => onShow(span.at)}
        >
          {clock(span.ms)}
          <i style={{ width: `${(75 * span.ms) / longest}%` }} />
        </button>
      </td>
    );
  }

  const longest = Math.max(1, ...groups.flatMap(([, spans]) => spans.flat().map(({ ms }) => ms)));
  const filled = groups.filter(([, spans]) => spans.flat().length > 0);
  if (filled.length === 0) return null;
  return (
    <section class="panel stack" aria-labelledby="times">
      <h2 id="times">{t`Where the time went`}</h2>
      <table class="data small timings">
        <thead>
          <tr>
            <td />
            {tracks.map((track) => (
              <th key={track.name} scope="col" class="clip" style={colourOf(record, track)}>
                <i class="player-dot" /> <bdi>{track.name}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        {filled.map(([label, spans]) => (
          <tbody key={label(1)}>
            {Array.from({ length: Math.max(...spans.map(({ length }) => length)) }, (_, n) => (
              <tr key={n}>
                <th scope="row">{label(n + 1)}</th>
                {tracks.map((track, whose) => cell(spans[whose]?.[n], longest, track))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      <p class="muted small">
        {t`Each deal and run is timed from the one before. The pauses are the longest between two moves.`}
      </p>
    </section>
  );
}
