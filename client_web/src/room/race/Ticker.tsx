import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { sound } from "../../table/sound";
import { announce } from "../../ui/announce";
import { useMedia } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { briefGoal, goal } from "../settings/describe";
import { useTrouble } from "../Trouble";
import { isClose, type News, news, overtake } from "./news";

const SHOWN_MS = 5000;
/** Only what is urgent is told this soon after other news. */
const QUIET_MS = 10_000;
const QUIET_IN_A_CROWD_MS = 30_000;
const CROWD = 4;
/** Early on, places change with every card. A change is told once it is the same at two looks. */
const LOOK_MS = 1500;

/** One line beside the clock, never over the cards: the link's state, else news, else the goal. */
export function Ticker({ session }: { session: Session }) {
  const latest = useNews(session);
  const { settings, chosen } = session.room.value;
  const trouble = useTrouble(session);
  // A small phone has no room for the whole goal beside a rush's total, or with more to say.
  const brief = useMedia("(max-width: 479px)") && (settings.rush || chosen);
  const aim = brief ? briefGoal(settings) : goal(settings);
  if (trouble) {
    return (
      <p key="offline" class="ticker offline" role="alert">
        <span>
          <Icon name="offline" /> {trouble}
        </span>
      </p>
    );
  }
  return (
    <p key={latest?.text} class={latest ? "ticker fresh" : "ticker"} data-tone={latest?.sound}>
      <span>{latest?.text || (chosen ? t`${aim} · chosen deal` : aim)}</span>
    </p>
  );
}

function callOut(told: News): void {
  announce(told.text);
  sound(told.sound);
}

function useNews(session: Session): News | undefined {
  const [shown, show] = useState<News>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let toldAt = -Infinity;
    function tell(told?: News): boolean {
      if (!told) return false;
      const common = told.minor && session.contest.peek().length >= CROWD;
      const quiet = common ? QUIET_IN_A_CROWD_MS : QUIET_MS;
      if (!told.urgent && performance.now() < toldAt + quiet) return false;
      toldAt = performance.now();
      callOut(told);
      show(told);
      clearTimeout(timer);
      timer = setTimeout(show, SHOWN_MS, undefined);
      return true;
    }
    const stops = [
      followDeeds(session, tell),
      followPlaces(session, tell),
      // An announcement may be long, and is shown in a note of its own.
      session.subscribe((notice) => {
        if (notice.type !== "chat" || notice.line.role !== "announcement") return;
        callOut({ text: notice.line.text, sound: "notice" });
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      clearTimeout(timer);
    };
  }, [session]);
  return shown;
}

/** Returns whether it was told. */
type Tell = (told?: News) => boolean;

/** By the order and not by notices: a ghost moves with the clock, and sends none. */
function followDeeds(session: Session, tell: Tell): () => void {
  let before = session.contest.peek();
  return session.contest.subscribe((after) => {
    tell(news(before, after, session.me.peek().id, session.rules.peek()));
    before = after;
  });
}

function followPlaces(session: Session, tell: Tell): () => void {
  let known = session.contest.peek();
  let seen: string | undefined;
  function close() {
    const rules = session.rules.peek();
    return isClose(session.contest.peek(), rules, rules.time_limit * 1000 - session.raceMs());
  }
  // What was so when the page opened is no news.
  let closeTold = close();
  const timer = setInterval(() => {
    const order = session.contest.peek();
    if (!closeTold && close()) {
      closeTold = tell({ text: t`It’s a close finish`, sound: "tension", urgent: true });
      return;
    }
    const change = overtake(known, order, session.me.peek().id);
    if (!change || (change.text === seen && tell(change))) known = order;
    seen = change?.text;
  }, LOOK_MS);
  return () => clearInterval(timer);
}
