import { t } from "@lingui/core/macro";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import { wording } from "../ui/wording";
import { Boards } from "./Boards";
import { Feed } from "./Feed";
import { Lanes } from "./Lanes";
import "./Watch.css";

/** Tells the style sheet the size and shape of the view. OBS 30 has no container queries. */
function describe(view: HTMLElement): void {
  const { offsetWidth: width, offsetHeight: height } = view;
  view.style.setProperty("--w", `${width / 100}px`);
  view.style.setProperty("--h", `${height / 100}px`);
  const shape = width < 560 ? "narrow" : height >= width ? "upright" : width < 720 ? "low" : "wide";
  view.dataset.shape = shape;
  // The large board is then under 600 pixels across.
  view.toggleAttribute("data-tight", width < (shape === "wide" ? 940 : 624));
}

/** A running race, for anyone who is not playing in it. It fills its parent. */
export function Watch({ session }: { session: Session }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = ref.current;
    if (!view) return;
    describe(view);
    const observer = new ResizeObserver(() => describe(view));
    observer.observe(view);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={ref} class="watch on-felt">
      <Race key={session.room.value.race} session={session} />
    </div>
  );
}

function Race({ session }: { session: Session }) {
  const [revealed, reveal] = useState(false);
  if (session.sight.value.key) return <Restricted session={session} />;
  if (session.me.value.caster && session.room.value.settings.watch !== "live") {
    return (
      <>
        <div class="watch-notice note warn">
          <p>
            <b>{revealed ? t`The cards are showing.` : t`The cards are concealed.`}</b>{" "}
            {t`A live stream shows them to the racers too, and a delay does not help: buried cards stay where they are.`}
          </p>
          <button type="button" class="btn small" onClick={() => reveal(!revealed)}>
            <Icon name={revealed ? "lock" : "eye"} />
            {revealed ? t`Conceal cards` : t`Show cards`}
          </button>
        </div>
        <Boards session={session} concealed={!revealed} />
      </>
    );
  }
  return <Boards session={session} concealed={false} />;
}

/** The lanes in place of the boards, or the one board that gives nothing away. */
function Restricted({ session }: { session: Session }) {
  const { key, message, only } = session.sight.value;
  const name = only && session.nameOf(only);
  return (
    <>
      <p class="watch-notice muted small">
        <Icon name="lock" />
        {name
          ? t`Only ${name}’s board is shown, since any other would help them.`
          : wording({ code: "forbidden", key, message })}
      </p>
      {only ? (
        <Boards session={session} concealed={false} />
      ) : (
        <div class="watch-progress">
          <Lanes session={session} />
          <Feed session={session} />
        </div>
      )}
    </>
  );
}
