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

function callOut(line: string): void {
  announce(line);
  sound("notice");
}

function useNews(session: Session): string {
  const [text, setText] = useState("");
  useEffect(() => {
    let before = session.order.peek();
    let timer: ReturnType<typeof setTimeout> | undefined;
    // By the order and not by notices: a ghost moves with the clock, and sends none.
    const stopOrder = session.order.subscribe((after) => {
      const { rank_by } = session.room.peek().settings;
      const line = news(before, after, session.me.peek().id, rank_by, session.opponent.peek());
      before = after;
      if (!line) return;
      callOut(line);
      setText(line);
      clearTimeout(timer);
      timer = setTimeout(setText, SHOWN_MS, "");
    });
    // An announcement may be long, and is shown in a note of its own.
    const stopChat = session.subscribe((notice) => {
      if (notice.type === "chat" && notice.line.role === "announcement") callOut(notice.line.text);
    });
    return () => {
      stopOrder();
      stopChat();
      clearTimeout(timer);
    };
  }, [session]);
  return text;
}
