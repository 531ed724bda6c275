import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { sound } from "../table/sound";
import { announce } from "../ui/announce";
import { Icon } from "../ui/Icon";
import { goal } from "./describe";
import { news } from "./news";
import { useTrouble } from "./Trouble";

const SHOWN_MS = 5000;

/** One line beside the clock, never over the cards: the link's state, else news, else the goal. */
export function Ticker({ session }: { session: Session }) {
  const latest = useNews(session);
  const { settings, chosen } = session.room.value;
  const trouble = useTrouble(session);
  const aim = goal(settings);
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
    <p key={latest} class={latest ? "ticker fresh" : "ticker"}>
      <span>{latest || (chosen ? t`${aim} · chosen deal` : aim)}</span>
    </p>
  );
}

function useNews(session: Session): string {
  const [text, setText] = useState("");
  useEffect(() => {
    let before = session.order.peek();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = session.subscribe((notice) => {
      const after = session.order.peek();
      const announced = notice.type === "chat" && notice.line.role === "announcement";
      const line = announced
        ? notice.line.text
        : notice.type === "progress" &&
          news(
            before,
            after,
            session.me.peek().id,
            session.room.peek().settings.rank_by,
            session.opponent.peek(),
          );
      before = after;
      if (!line) return;
      announce(line);
      sound("notice");
      // An announcement may be long, and has a note of its own.
      if (announced) return;
      setText(line);
      clearTimeout(timer);
      timer = setTimeout(setText, SHOWN_MS, "");
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [session]);
  return text;
}
