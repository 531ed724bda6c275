import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../net/api";
import type { HeadToHead } from "../protocol";
import { Hints } from "../room/results/Hints";
import { day, ordinal } from "../ui/format";
import { useLoad } from "../ui/hooks";

interface Props {
  room: string;
  /** Names by id, best first. */
  players: ReadonlyMap<string, string>;
  you?: string;
}

/** Any two players of a room. It opens on the reader and the best of the others. */
export function Versus({ room, players, you }: Props) {
  const [[one = "", other = ""], setPair] = useState(() =>
    [...players.keys()].sort((a, b) => Number(b === you) - Number(a === you)).slice(0, 2),
  );
  const path = `/api/rooms/${room}/versus/${one}/${other}`;
  const { value, error } = useLoad(() => request<HeadToHead>(path), path);
  const picker = (label: string, id: string, choose: (id: string) => void) => (
    <select aria-label={label} value={id} onChange={(event) => choose(event.currentTarget.value)}>
      {[...players].map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <section class="panel stack" aria-label={t`Head to head`}>
      <h2>{t`Head to head`}</h2>
      <div class="versus">
        {picker(t`One player`, one, (id) => setPair([id, id === other ? one : other]))}
        <b class="num" role="status">
          {value?.ahead.join(" – ")}
        </b>
        {picker(t`The other player`, other, (id) => setPair([id === one ? other : one, id]))}
      </div>
      {error && <p class="error">{error.message}</p>}
      {value && <Meetings room={room} players={players} record={value} />}
    </section>
  );
}

function Meetings({ room, players, record }: Props & { record: HeadToHead }) {
  const { level, latest } = record;
  const names = record.players.map((id) => players.get(id));
  if (latest.length === 0) return <p class="muted">{t`They have not met in a counted race.`}</p>;
  return (
    <>
      <p class="muted small">
        {t`The races in which each placed above the other.`}{" "}
        {level > 0 && plural(level, { one: "# race was level.", other: "# races were level." })}
      </p>
      <table class="data meetings">
        <thead>
          <tr>
            <th scope="col">{t`Latest races`}</th>
            <th scope="col">{names[0]}</th>
            <th scope="col">{names[1]}</th>
          </tr>
        </thead>
        <tbody>
          {latest.map(({ race, day: dealt, places: [one, other], hints }) => (
            <tr key={race}>
              <td>
                <a href={`/r/${room}/races/${race}`}>{t`Race ${race}`}</a>{" "}
                <span class="muted small">{day(dealt, { day: "numeric", month: "short" })}</span>
              </td>
              <td>
                {one < other ? <b>{ordinal(one)}</b> : ordinal(one)}
                <Hints hints={hints[0]} />
              </td>
              <td>
                {other < one ? <b>{ordinal(other)}</b> : ordinal(other)}
                <Hints hints={hints[1]} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
