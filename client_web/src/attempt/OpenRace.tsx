import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { RoomTable } from "../history/RoomTable";
import type { Session } from "../net/session";
import { Chat } from "../room/chat/Chat";
import { Invite } from "../room/lobby/Invite";
import { Players } from "../room/lobby/Players";
import { CloseButton } from "../room/race/EndButton";
import { NewBest } from "../room/results/NewBest";
import { shareText } from "../room/results/share";
import { isDaily, roomTitle } from "../room/settings/describe";
import { Rules } from "../room/settings/Rules";
import { ShareButton } from "../ui/sharing/ShareButton";
import { Attempt } from "./Attempt";
import { dayIn, monthOf } from "./dates";
import { hasPlayed } from "./outlook";
import { PastDeal } from "./PastDeal";
import { Played } from "./Played";
import { RoomStreak } from "./RoomStreak";
import { usePast } from "./usePast";

/** The page of a challenge or a daily deal, for anyone who is not at the table. */
export function OpenRace({ session }: { session: Session }) {
  const { settings, phase, race } = session.room.value;
  const name = roomTitle(settings, session.code);
  const result = shareText(session);
  const open = phase === "racing";
  const mayClose = open && session.me.value.host;
  // A daily room's deal closes by itself soon enough, and closing it would deal another today.
  const offersClose = mayClose && !settings.repeat && allHavePlayed(session);
  const daily = isDaily(settings);
  const today = dayIn(settings.zone, session.now());
  const [turnedTo, setMonth] = useState<string>();
  const [picked, pick] = useState<string>();
  const month = turnedTo ?? monthOf(today);
  const past = usePast(session, daily ? month : "");
  const ofThatDay = past.races.filter(({ day }) => day === picked);
  const deals = ofThatDay.length ? ofThatDay : past.races.slice(0, 1);
  const number = race;
  const streak = daily && (
    <RoomStreak
      {...{ session, past, today, month }}
      picked={picked ?? today}
      onMonth={setMonth}
      onPick={pick}
    />
  );
  return (
    <div class="open-race">
      <h1 class="sr-only">{name}</h1>
      <div class="stack">
        {open ? (
          <>
            <Attempt session={session} label={daily ? `${name} · ${t`No. ${number}`}` : name}>
              {result && (
                <ShareButton text={result} label={t`Share my result`} class="primary large" />
              )}
            </Attempt>
            <NewBest session={session} />
            {offersClose && (
              <div class="panel spread">
                <p>{t`Everyone here has played. Cards and replays stay hidden until you close the deal.`}</p>
                <CloseButton session={session} label={t`Close and open the replays`} />
              </div>
            )}
            <Played session={session} title={daily ? t`Today` : t`Who has played`} />
          </>
        ) : (
          <Resting session={session} name={name} />
        )}
        {past.failed && <p class="note warn">{t`The last deal’s results did not load.`}</p>}
        {deals.map((deal) => (
          <PastDeal key={deal.race} session={session} deal={deal} picked={ofThatDay.length > 0} />
        ))}
        {settings.repeat && race > 1 && (
          <RoomTable
            room={session.code}
            you={session.seat.value?.id}
            after={`${race} ${session.online.value}`}
            streaks
            front
          />
        )}
      </div>
      <div class="stack">
        {/* On its first day a group needs its link most. */}
        {race > 1 && streak}
        <Invite session={session} />
        {race <= 1 && streak}
        <section class="panel stack">
          <h2>{t`Chat`}</h2>
          <Chat session={session} />
        </section>
        <details>
          <summary>{t`Players and rules`}</summary>
          <div class="stack">
            <Players session={session} />
            <Rules session={session} />
          </div>
        </details>
        {mayClose && !offersClose && (
          <details>
            <summary>{t`Host’s menu`}</summary>
            <div class="panel spread">
              <p class="muted small">{t`Cards and replays stay hidden until this deal closes.`}</p>
              <CloseButton session={session} />
            </div>
          </details>
        )}
      </div>
    </div>
  );
}

/** Whether two or more people have played, and nobody with a seat is playing or still may. */
function allHavePlayed({ order, members }: Session): boolean {
  return (
    order.value.filter((racer) => hasPlayed(racer) && !racer.bot).length > 1 &&
    order.value.every(({ done_ms }) => done_ms !== null) &&
    !members.value.some(({ may_begin }) => may_begin)
  );
}

function Resting({ session, name }: { session: Session; name: string }) {
  const { host, role } = session.me.value;
  // A player who was here all along wakes the room by arriving again.
  const wake = () => (host ? session.send({ type: "start" }) : location.reload());
  return (
    <section class="stage on-felt stack attempt">
      <p class="eyebrow">
        <bdi>{name}</bdi>
      </p>
      <h2 class="display">{t`This room is resting`}</h2>
      <p>{t`Nobody has played for a while. A new deal opens when a player comes back.`}</p>
      <div class="row attempt-actions">
        {(host || role === "player") && (
          <button type="button" class="btn primary large" onClick={wake}>
            {t`Open a new deal`}
          </button>
        )}
      </div>
    </section>
  );
}
