import { t } from "@lingui/core/macro";
import { onlyThisMachine, roomLink } from "../net/links";
import type { Session } from "../net/session";
import { QrCode } from "../room/QrCode";
import { connectedIds } from "../tournament/describe";
import { Pair } from "./Matches";
import { Lane, Wall } from "./Wall";

/** How to get in, and who has: in their pairs, once a knockout is drawn. */
export function Arrivals({ session }: { session: Session }) {
  const { code, members } = session;
  const { settings, locked } = session.room.value;
  const link = roomLink(code);
  const { host } = new URL(link);
  const present = connectedIds(members.value);
  const [here, all] = [present.size, members.value.length];
  const event = session.tournament.value;
  const draw = event?.drawn ? event.bracket.filter(({ stage }) => stage === 0) : undefined;
  let how = t`Scan, or enter this code at ${host}`;
  if (locked) how = t`Entry is closed. Scan to watch.`;
  if (settings.entry === "roster") how = t`Players use their own link or card. Scan to watch.`;
  if (onlyThisMachine.value) how = t`Only this computer can join. The Invite panel says why.`;
  return (
    <div class="projector-halves">
      <section class="projector-join" aria-label={t`How to join`}>
        <QrCode text={link} />
        <b class="num">{code}</b>
        <p>{how}</p>
      </section>
      <div class="projector-side">
        <h2>{here < all ? t`${here} of ${all} here` : t`${here} here`}</h2>
        {draw?.length ? (
          <Wall session={session} label={t`The draw`} items={draw} columns={3} rows={8} lines={2.2}>
            {(match) => <Pair key={match.slot} session={session} match={match} here={present} />}
          </Wall>
        ) : (
          <Wall session={session} label={t`Players`} items={members.value} columns={3} rows={16}>
            {({ id, connected, ready }) => (
              <li key={id}>
                <Lane session={session} id={id} dim={!connected} done={Number(connected)}>
                  {ready && "✓"}
                </Lane>
              </li>
            )}
          </Wall>
        )}
      </div>
    </div>
  );
}
