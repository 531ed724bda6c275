import { t } from "@lingui/core/macro";
import type { Racer, Session } from "../net/session";
import { FEW, Track } from "../watch/Track";
import { Wall } from "./Wall";

interface Props {
  session: Session;
  /** Those who may be named. */
  named: readonly Racer[];
  /** How many columns there is room for. */
  columns: number;
}

export function Racers({ session, named, columns }: Props) {
  // On an own clock, those who have yet to begin come last and have no place.
  const toCome = (racer: Racer) => Number(racer.start === null);
  const order = [...named].sort((a, b) => toCome(a) - toCome(b));
  const space = { columns, rows: 16, ranked: true, long: true };
  return (
    <Wall session={session} label={t`Racers`} items={order} {...space}>
      {(racers, share) => {
        const shape = share >= 2 && racers.length > FEW ? "wide" : "rail";
        return <Track session={session} shape={shape} racers={racers} />;
      }}
    </Wall>
  );
}
