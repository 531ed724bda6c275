import type { RaceRecord } from "../protocol";
import { ordinal } from "../ui/format";

/** A race's players, for a select. One who was alone there, as in today's deal, has no place. */
export function PlayerOptions({ players }: Pick<RaceRecord, "players">) {
  return (
    <>
      {players.map(({ id, name, place }) => (
        <option key={id} value={id}>
          {players.length > 1 ? `${ordinal(place)} · ${name}` : name}
        </option>
      ))}
    </>
  );
}
