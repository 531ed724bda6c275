import { t } from "@lingui/core/macro";
import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../net/session";
import { useSession } from "../net/useSession";
import { clock, countdown, date } from "../ui/format";
import { useTick, useTitle } from "../ui/hooks";
import { wording } from "../ui/wording";
import { tintIn } from "../watch/colour";
import { Splits } from "../watch/Splits";
import { fastestSplits, fineClock, gap, isIn, stateWord } from "../watch/standing";
import "./OverlayPage.css";

const DEFAULT_ROWS = 8;

function wantedRows(): number {
  const rows = Number(new URLSearchParams(location.search).get("rows"));
  return Number.isInteger(rows) && rows > 0 ? rows : DEFAULT_ROWS;
}

/** Standings on a transparent page, for streaming software. It asks for no board. */
export function OverlayPage({ room }: { room: string }) {
  const { session, failure } = useSession({ room, role: "spectator" });
  const rows = wantedRows();
  useTitle(t`Overlay`);
  useLayoutEffect(() => {
    document.documentElement.classList.add("bare");
    return () => document.documentElement.classList.remove("bare");
  }, []);
  return (
    <main class="overlay on-felt" style={{ "--rows": rows }}>
      {session ? (
        <>
          <Heading session={session} />
          <Rows session={session} rows={rows} />
        </>
      ) : (
        <header>
          <h1>{failure ? wording(failure) : t`Connecting…`}</h1>
        </header>
      )}
    </main>
  );
}

function Heading({ session }: { session: Session }) {
  useTick(250);
  const { phase, race, settings, starts_at, ends_at } = session.room.value;
  const [left, time] = [countdown((starts_at ?? 0) - session.now()), clock(session.raceMs())];
  const when = date(ends_at ?? 0, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const ended = session.ended.value;
  const unwon = ended && ended.results.length > 1 && ended.winners.length === 0;
  const status = {
    racing: session.ownClock.value ? t`Open until ${when}` : t`Race ${race} · ${time}`,
    lobby: t`Starting soon`,
    countdown: t`Starts in ${left}`,
    results: unwon ? t`Race ${race} · No winner` : t`Race ${race} · Final`,
  }[phase];
  return (
    <header>
      <h1 class="clip" dir="auto">
        {settings.title || "Spider Race"}
      </h1>
      <b class="num">{session.online.value ? status : t`Reconnecting…`}</b>
    </header>
  );
}

function Rows({ session, rows }: { session: Session; rows: number }) {
  const order = session.order.value.filter(({ start }) => start !== null);
  const { phase } = session.room.value;
  const settings = session.rules.value;
  const fastest = fastestSplits(order);
  const [leader] = order;
  if (!leader || phase === "countdown" || phase === "lobby") return null;
  const winners = session.ended.value?.winners;
  const title = winners ? winners.includes(leader.id) && t`Winner` : t`Leader`;
  const lead = leader.state === "finished" ? fineClock(leader.best.ms) : title;
  return (
    <ol class="plain">
      {order.slice(0, rows).map((racer) => (
        <li key={racer.id}>
          <b class="overlay-place num">{racer.place}</b>
          <span class="overlay-name">
            <i class="player-dot" style={tintIn(session, racer.id)} />
            <bdi class="clip">{racer.name}</bdi>
            {!isIn(racer) && racer.state !== "finished" && <small>{stateWord(racer.state)}</small>}
          </span>
          <Splits splits={racer.splits} fastest={fastest} target={settings.target_runs} />
          <b class="overlay-gap num">
            {racer === leader ? lead : gap(racer, leader, settings.rank_by)}
          </b>
        </li>
      ))}
    </ol>
  );
}
