import { t } from "@lingui/core/macro";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { useMedia, useTick } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { wording } from "../ui/wording";
import { Boards } from "./Boards";
import { Feed } from "./Feed";
import { Lead } from "./Lead";
import { isCasting, reveal, showsBoards } from "./sight";
import { continued, gaining, headline, type Story } from "./story";
import { FEW, Track } from "./Track";
import "./Watch.css";

const [LANES, NARROW_LANES] = [8, 5];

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
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={ref} class="watch on-felt" tabIndex={0}>
      <Race key={session.room.value.race} session={session} />
    </div>
  );
}

function Race({ session }: { session: Session }) {
  const story = useStory(session);
  const feed = <Feed session={session} story={story} />;
  return (
    <>
      <Notice session={session} />
      {showsBoards(session) ? (
        <Boards session={session}>{feed}</Boards>
      ) : (
        <div class="watch-progress">
          <Field session={session} story={story} />
          <Lead session={session} story={story} />
          {feed}
        </div>
      )}
    </>
  );
}

function useStory(session: Session): Story {
  const [story, setStory] = useState<Story>(() => ({
    // On own clocks, whoever is first just now did not take the lead from anyone.
    since: session.ownClock.value ? Infinity : session.raceMs(),
    trails: new Map(),
    leads: [],
  }));
  useEffect(
    () =>
      session.order.subscribe((order) =>
        setStory((old) => continued(old, order, session.rules.peek())),
      ),
    [session],
  );
  return story;
}

/** The race without cards. */
function Field({ session, story }: { session: Session; story: Story }) {
  useTick(1000);
  const narrow = useMedia("(max-width: 700px)");
  const order = session.order.value.filter(({ start }) => start !== null);
  const lanes = narrow ? NARROW_LANES : LANES;
  // A pack of one would take as much room as their lane.
  const racers = order.filter(
    ({ id }, n) => n < lanes || order.length === lanes + 1 || id === session.me.value.id,
  );
  return (
    <section class="watch-field" aria-label={t`Progress`} style={{ "--lanes": racers.length }}>
      <header>
        <h2>{headline(order)}</h2>
        <p class="muted">{gaining(story, order, session.raceMs())}</p>
      </header>
      <Track
        session={session}
        shape={narrow || racers.length <= FEW ? "rail" : "wide"}
        racers={racers}
        pack={order.filter((racer) => !racers.includes(racer))}
      />
    </section>
  );
}

/** Why boards are not shown, or for a caster what showing them risks. */
function Notice({ session }: { session: Session }) {
  const { key, message, only } = session.sight.value;
  const [shown, name] = [showsBoards(session), only && session.nameOf(only)];
  if (isCasting(session)) {
    return (
      <div class="watch-notice note warn">
        <p>
          <b>{shown ? t`The cards are showing.` : t`The cards are concealed.`}</b>{" "}
          {t`A live stream shows them to the racers too, and a delay does not help: buried cards stay where they are.`}
        </p>
        <button type="button" class="btn small" onClick={() => reveal(session, !shown)}>
          <Icon name={shown ? "lock" : "eye"} />
          {shown ? t`Conceal cards` : t`Show cards`}
        </button>
      </div>
    );
  }
  return key ? (
    <p class="watch-notice muted small">
      <Icon name="lock" />
      {name
        ? t`Only ${name}’s board is shown, since any other would help them.`
        : wording({ code: "forbidden", key, message })}
    </p>
  ) : null;
}
