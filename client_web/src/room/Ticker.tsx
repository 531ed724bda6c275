import { useEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { sound } from "../table/sound";
import { announce } from "../ui/announce";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { goal } from "./describe";
import { news } from "./news";

const SHOWN_MS = 5000;

/** One line beside the clock, never over the cards: the link's state, else news, else the goal. */
export function Ticker({ session }: { session: Session }) {
  const latest = useNews(session);
  const { settings, chosen } = session.room.value;
  const pending = session.play.pending.value;
  if (!session.online.value) {
    return (
      <p key="offline" class="ticker offline" role="alert">
        <span>
          <Icon name="offline" /> Offline. Reconnecting…{" "}
          {pending > 0 && `${plural(pending, "move")} to send.`}
        </span>
      </p>
    );
  }
  return (
    <p key={latest} class={latest ? "ticker fresh" : "ticker"}>
      <span>{latest || `${goal(settings)}${chosen ? " · chosen\u00a0deal" : ""}`}</span>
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
      const line =
        notice.type === "chat" && notice.line.role === "announcement"
          ? notice.line.text
          : notice.type === "progress" &&
            news(before, after, session.me.peek().id, session.opponent.peek());
      before = after;
      if (!line) return;
      setText(line);
      announce(line);
      sound("notice");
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
