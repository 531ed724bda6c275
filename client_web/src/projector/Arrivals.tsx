import { t } from "@lingui/core/macro";
import { onlyThisMachine, roomLink } from "../net/links";
import type { Session } from "../net/session";
import type { Match, Member } from "../protocol";
import { QrCode } from "../room/QrCode";
import { connectedIds } from "../tournament/describe";
import { Pair } from "./Matches";
import { Line, Wall } from "./Wall";

/** How to get in, and who has: in their pairs, once a knockout is drawn. */
export function Arrivals({ session }: { session: Session }) {
  const members = session.members.value;
  const present = connectedIds(members);
  const [here, all] = [present.size, members.length];
  const event = session.tournament.value;
  const draw = event?.drawn ? event.bracket.filter(({ stage }) => stage === 0) : undefined;
  const pair = (match: Match) => (
    <Pair key={match.slot} session={session} match={match} here={present} />
  );
  const line = ({ id, connected, ready }: Member) => (
    <li key={id}>
      <Line session={session} id={id} dim={!connected} lit={connected}>
        {ready && "✓"}
      </Line>
    </li>
  );
  return (
    <div class="projector-halves">
      <Join session={session} />
      <div class="projector-side">
        <h2>{here < all ? t`${here} of ${all} here` : t`${here} here`}</h2>
        {draw?.length ? (
          <Wall session={session} label={t`The draw`} items={draw} columns={3} rows={8} lines={2.2}>
            {(matches) => <ul class="plain">{matches.map(pair)}</ul>}
          </Wall>
        ) : (
          <Wall session={session} label={t`Players`} items={members} columns={3} rows={16}>
            {(shown) => <ul class="plain">{shown.map(line)}</ul>}
          </Wall>
        )}
      </div>
    </div>
  );
}

export function Join({ session }: { session: Session }) {
  const { settings, locked } = session.room.value;
  const link = roomLink(session.code);
  const { host } = new URL(link);
  let how = t`Scan, or enter this code at ${host}`;
  if (locked) how = t`Entry is closed. Scan to watch.`;
  if (settings.entry === "roster") how = t`Players use their own link or card. Scan to watch.`;
  if (onlyThisMachine.value) how = t`Only this computer can join. The Invite panel says why.`;
  return (
    <section class="projector-join" aria-label={t`How to join`}>
      <QrCode text={link} />
      <b class="num">{session.code}</b>
      <p>{how}</p>
    </section>
  );
}
