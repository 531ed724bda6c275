import { t } from "@lingui/core/macro";
import { useLayoutEffect } from "preact/hooks";
import type { Racer, Session } from "../net/session";
import { useSession } from "../net/useSession";
import type { Settings, TournamentState } from "../protocol";
import { stageOf } from "../room/formats";
import { points, roundName, stageName } from "../tournament/describe";
import { clock, countdown, date } from "../ui/format";
import { useTick, useTitle } from "../ui/hooks";
import { wording } from "../ui/wording";
import { Track } from "../watch/Track";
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
  const phase = session?.room.value.phase;
  const order = phase === "racing" || phase === "results" ? session?.order.value : [];
  const leaders = order?.filter(({ start }) => start !== null).slice(0, rows) ?? [];
  const event = session?.tournament.value;
  function total({ id }: Racer) {
    const line = event && !stageOf(event).bracket && event.standings.find((line) => line.id === id);
    const sum = line && points(line.points);
    return sum && <b class="overlay-total num">{t`${sum} pts`}</b>;
  }
  return (
    <main class="overlay on-felt" style={{ "--rows": rows }}>
      {session ? (
        <>
          <Heading session={session} />
          {leaders.length > 0 && (
            <Track session={session} shape="wide" racers={leaders} aside={total} />
          )}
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
  return (
    <header>
      <h1 class="clip" dir="auto">
        {session.room.value.settings.title || "Spider Race"}
      </h1>
      <b class="num">{session.online.value ? status(session) : t`Reconnecting…`}</b>
    </header>
  );
}

function status(session: Session): string {
  const { phase, race, settings, starts_at, ends_at } = session.room.value;
  const [event, ended] = [session.tournament.value, session.ended.value];
  const until = (at: number | null) => countdown((at ?? 0) - session.now());
  if (phase === "lobby") return t`Starting soon`;
  if (phase === "countdown") {
    const left = until(starts_at);
    return t`Starts in ${left}`;
  }
  const name = event ? nameOfRace(event, race, settings) : t`Race ${race}`;
  if (phase === "results") {
    const unwon = ended && ended.results.length > 1 && ended.winners.length === 0;
    return unwon ? t`${name} · No winner` : t`${name} · Result`;
  }
  if (!session.ownClock.value) {
    return `${name} · ${settings.rush ? until(ends_at) : clock(session.raceMs())}`;
  }
  const when = date(ends_at ?? 0, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return event ? `${name} · ${t`Open until ${when}`}` : t`Open until ${when}`;
}

/** As the projector called a race while it ran. Once it is over, the event has moved on. */
function nameOfRace(event: TournamentState, race: number, settings: Settings): string {
  const match = event.bracket.find(({ races }) => races.includes(race));
  if (match) return stageName(event.bracket, match.stage);
  const played = event.rounds.find((round) => round.race === race);
  return roundName(
    played ? { ...event, stage: played.stage, round: played.number } : event,
    settings,
  );
}
