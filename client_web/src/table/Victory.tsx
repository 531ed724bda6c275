/** The moment of finishing. It lies over the whole room, so it outlasts the table beneath it. */

import { plural, t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { RANKS } from "../game/cards";
import { runCount } from "../game/counts";
import type { Play } from "../game/play";
import type { Board } from "../protocol";
import { announce } from "../ui/announce";
import { clock, ordinal } from "../ui/format";
import { prefersStillness } from "../ui/motion";
import { faceUrl } from "./art";
import { fourColours } from "./options";
import { sound } from "./sound";
import "./victory.css";

/** Whether the table should stay on the screen, for its last run to be seen leaving. */
export const celebrating = signal(false);

const TABLE_MS = 2600;
const OVERLAY_MS = 3600;
const CARDS = 52;
const TIME_IS_UP = t`Time is up!`;

interface Props {
  play: Play;
  /** The player's place among rivals, where finishing has settled it. */
  place?: number;
  /** The finishing time, once the server has given it. */
  ms?: number;
  /** The runs that count, in a rush. */
  total?: number;
}

export function Victory({ play, place, ms, total }: Props) {
  const [board, setBoard] = useState<Board | null>(null);
  useEffect(() => {
    let seen = play.finished.peek();
    let timers: ReturnType<typeof setTimeout>[] = [];
    const stop = () => {
      timers.forEach(clearTimeout);
      celebrating.value = false;
      setBoard(null);
    };
    // Subscribed rather than rendered, so that `celebrating` is set before the screen can change.
    const unsubscribe = play.finished.subscribe((race) => {
      if (race === seen) return;
      seen = race;
      stop();
      celebrating.value = true;
      setBoard(play.board.peek());
      sound("win");
      announce(play.settings.peek().rush ? TIME_IS_UP : t`You have finished the race.`);
      timers = [
        setTimeout(() => (celebrating.value = false), TABLE_MS),
        setTimeout(stop, OVERLAY_MS),
      ];
    });
    const unsubscribeRace = play.race.subscribe(stop);
    return () => {
      unsubscribe();
      unsubscribeRace();
      stop();
    };
  }, [play]);
  if (!board) return null;
  const { rush, suits } = play.settings.value;
  if (rush) {
    return (
      <Flourish suits={total ? "SHDC".slice(0, suits) : ""}>
        <strong>{TIME_IS_UP}</strong>
        <b class="num">{runCount(total ?? 0)}</b>
      </Flourish>
    );
  }
  const { completed, moves, score } = board;
  return (
    <Flourish suits={completed}>
      <strong>{place === 1 ? t`You win!` : t`Finished!`}</strong>
      {ms !== undefined && <time class="num">{clock(ms)}</time>}
      {place !== undefined && place > 1 && `${ordinal(place)} · `}
      {t`${plural(moves, { one: "# move", other: "# moves" })} · score ${score}`}
    </Flourish>
  );
}

/** Cards of these suits spin out from the middle like a web, around the news. */
function Flourish({ suits, children }: { suits: string; children: ComponentChildren }) {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (prefersStillness()) return;
    root.current?.querySelectorAll("img").forEach((card, n) => {
      const ring = Math.floor(n / 26);
      const turn = ((n % 26) / 26) * 360;
      const way = ring ? -1 : 1;
      const at = (spin: number, reach: number, scale: number) =>
        `rotate(${turn + way * spin}deg) translateY(${-reach}vmin) scale(${scale})`;
      const [reach, size] = ring ? [30, 0.8] : [39, 1];
      card.animate(
        [
          { transform: at(-120, 0, 0), opacity: 1, easing: "cubic-bezier(.1,.7,.3,1)" },
          { transform: at(0, reach, size), opacity: 1, offset: 0.3 },
          { transform: at(25, reach, size), opacity: 1, offset: 0.75, easing: "ease-in" },
          { transform: at(70, reach * 3, size), opacity: 0 },
        ],
        { duration: 2500, delay: 500 + (n % 26) * 14 + ring * 160 },
      );
    });
  }, []);
  const look = { index: 1, fourColours: fourColours.value };
  return (
    <div ref={root} class="victory on-felt" aria-hidden="true">
      {Array.from({ length: suits ? CARDS : 0 }, (_, n) => {
        const card =
          RANKS.charAt(n % RANKS.length) +
          suits.charAt(Math.floor(n / RANKS.length) % suits.length);
        return <img key={n} src={faceUrl(card, look)} alt="" />;
      })}
      <p>{children}</p>
    </div>
  );
}
