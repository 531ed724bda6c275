import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { useSession } from "../net/useSession";
import { stageOf } from "../room/formats";
import { verdict } from "../room/results/explain";
import { goal, roomName } from "../room/settings/describe";
import { showAddress } from "../router";
import { contenders, roundName } from "../tournament/describe";
import { countdown, date } from "../ui/format";
import { useTick, useTitle } from "../ui/hooks";
import { wording } from "../ui/wording";
import { unranked } from "../watch/standing";
import { Arrivals, Join } from "./Arrivals";
import { Matches } from "./Matches";
import { Podium } from "./Podium";
import { Racers } from "./Racers";
import { leadingHalf } from "./round";
import { Honours, Standings } from "./Standings";
import "./Projector.css";

const HOUR = 3_600_000;

/** The room for a big screen that nobody touches. It asks for no board. */
export function Projector({ room }: { room: string }) {
  const { session, failure } = useSession({ room, role: "spectator" });
  useTitle(t`Projector`);
  useEffect(keepAwake, []);
  const [half, setHalf] = useState(new URLSearchParams(location.search).has("half"));
  function toggleHalf() {
    showAddress(location.pathname + (half ? "" : "?half"));
    setHalf(!half);
  }
  if (!session) {
    return (
      <main class="projector on-felt">
        <h1 class="projector-notice">{failure ? wording(failure) : t`Connecting…`}</h1>
      </main>
    );
  }
  const announcement = session.tournament.value?.announcement;
  return (
    <main class="projector on-felt" data-announcing={!!announcement}>
      <Heading session={session} />
      <Scene session={session} half={half} />
      <button type="button" class="projector-half" aria-pressed={half} onClick={toggleHalf}>
        {t`Leading half only`}
      </button>
      {announcement && (
        <p class="projector-announcement" dir="auto">
          {announcement}
        </p>
      )}
    </main>
  );
}

function Scene({ session, half }: { session: Session; half: boolean }) {
  const { phase, settings, locked } = session.room.value;
  const event = session.tournament.value;
  if (phase === "countdown") return <Countdown session={session} />;
  if (phase !== "racing" && (event ? !event.rounds.length : phase === "lobby")) {
    return <Arrivals session={session} />;
  }
  const order = session.order.value;
  const field = order.filter((racer) => racer.start !== null && !unranked(racer));
  const racers = half ? leadingHalf(field) : order;
  const lines = event && half ? leadingHalf(contenders(event)) : (event?.standings ?? []);
  if (event?.finished) {
    return (
      <Podium session={session} placed={contenders({ ...event, standings: lines })}>
        <Standings session={session} event={event} named={lines} columns={2} />
      </Podium>
    );
  }
  if (event && stageOf(event).bracket) return <Matches session={session} event={event} />;
  if (session.ownClock.value && !racers.length) return <Arrivals session={session} />;
  if (phase === "racing") {
    const open = settings.rush && settings.entry === "link" && !locked;
    if (!open) return <Racers session={session} named={racers} columns={4} />;
    return (
      <div class="projector-rush">
        <Racers session={session} named={racers} columns={4} />
        <Join session={session} />
      </div>
    );
  }
  if (event) {
    return (
      <div class="projector-between">
        <Honours session={session} event={event} named={lines} />
        <Standings session={session} event={event} named={lines} columns={4} />
      </div>
    );
  }
  const ended = session.ended.value;
  const placed = racers.filter((racer) => !unranked(racer));
  return (
    <Podium session={session} placed={placed} remark={ended ? verdict(ended) : ""}>
      <Racers session={session} named={racers} columns={2} />
    </Podium>
  );
}

function Heading({ session }: { session: Session }) {
  useTick(250);
  const { code } = session;
  const { settings } = session.room.value;
  const [label, time] = session.online.value ? status(session) : [t`Reconnecting…`];
  return (
    <header>
      <h1 class="clip" dir="auto">
        {roomName(settings.title, code)}
      </h1>
      {settings.title && <span class="projector-code num">{code}</span>}
      <p>{label}</p>
      {time && <b class="num">{time}</b>}
    </header>
  );
}

/** What is on or next, and the clock that goes with it. */
function status(session: Session): [string, string?] {
  const { phase, race, settings, ends_at, untimed } = session.room.value;
  const event = session.tournament.value;
  const name = event ? roundName(event, settings) : t`Race ${race}`;
  const until = (at: number) => when(at, at - session.now());
  if (session.ownClock.value && ends_at) {
    return ends_at > session.now()
      ? [t`Deadline: ${name}`, until(ends_at)]
      : [t`Last attempts: ${name}`];
  }
  if (phase === "racing")
    return [name, ends_at && !untimed ? countdown(ends_at - session.now()) : ""];
  if (!event) return [phase === "results" ? name : ""];
  if (phase === "countdown") return [name];
  if (event.finished) return [t`Final result`];
  if (event.held) return [t`On hold: ${name}`];
  if (event.next_at === null) return [t`Next: ${name}`];
  return [t`Next: ${name}`, until(event.next_at)];
}

/** As short as can be, since it is drawn large beside the title. */
function when(at: number, left: number): string {
  if (left < 12 * HOUR) return countdown(left);
  if (left < 6 * 24 * HOUR)
    return date(at, { weekday: "short", hour: "numeric", minute: "2-digit" });
  return date(at, { day: "numeric", month: "short" });
}

function Countdown({ session }: { session: Session }) {
  useTick(100);
  const { starts_at, settings } = session.room.value;
  const left = Math.max(1, Math.ceil(((starts_at ?? 0) - session.now()) / 1000));
  return (
    <section class="projector-countdown" aria-label={t`Countdown`}>
      <b class="num">{left}</b>
      <p>{goal(settings)}</p>
    </section>
  );
}

/** Keeps the display on, where the browser can. It lets go whenever the page is hidden. */
function keepAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const hold = () => {
    lock = navigator.wakeLock?.request().catch(() => undefined);
  };
  hold();
  document.addEventListener("visibilitychange", hold);
  return () => {
    document.removeEventListener("visibilitychange", hold);
    lock?.then((held) => held?.release());
  };
}
