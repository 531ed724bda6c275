/** A game for nothing inside a room: a fresh deal, or one's own game of a race that has ended. */

import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { opening } from "../game/deck";
import { after, type Game } from "../game/game";
import { actionOf } from "../game/replay";
import type { Action } from "../game/rules";
import { getRecord } from "../net/api";
import type { Session } from "../net/session";
import { DEFAULT_SETTINGS, type RaceRecord, type Settings } from "../protocol";
import { dealOf } from "../replay/deals";
import { shuffle } from "../replay/proof";
import { PracticeScreen } from "../replay/review/PracticeTable";
import { Practice } from "../replay/review/practice";
import { pastime } from "../room/pastime";
import { type Deal, RemoteSolver } from "../solver/remote";
import { Page } from "../ui/page/Page";
import { load, save } from "../ui/storage";
import { toast } from "../ui/toast";
import { Waiting } from "../ui/Waiting";

/** A game as this browser remembers it, to take it up again after a race or a reload. */
interface Saved extends Deal {
  /** Which game this is. Only the latest of each kind is kept. */
  readonly id: string;
  readonly actions: readonly Action[];
}

const leave = () => (pastime.value = null);

export function Pastime({ session }: { session: Session }) {
  const race = pastime.value;
  const [game, setGame] = useState<Practice>();
  const { suits, layout } = session.room.value.settings;
  const seat = session.seat.value?.id;
  const isFresh = typeof race !== "number";
  const kind = isFresh ? "practice" : "kept-playing";
  const id = isFresh ? `${suits} ${layout}` : `${session.code} ${race} ${seat}`;

  function takeUp(saved: Saved) {
    const actions = [...saved.actions];
    save(kind, saved);
    const practice = new Practice(saved, played(saved), (action) => {
      actions.push(action);
      save(kind, practice.won ? undefined : { ...saved, actions });
    });
    setGame(practice);
  }
  async function begin() {
    try {
      const deal = isFresh
        ? freshDeal({ ...DEFAULT_SETTINGS, suits, layout })
        : carriedOn(await getRecord(session.code, race), seat);
      takeUp({ id, ...deal });
    } catch (error) {
      toast((error as Error).message);
      leave();
    }
  }
  useEffect(() => {
    const saved = load<Saved | null>(kind, null);
    if (saved?.id === id) takeUp(saved);
    else begin();
  }, []);
  const solver = useMemo(() => game && new RemoteSolver(game.source), [game]);
  useEffect(() => () => solver?.stop(), [solver]);

  if (!game || !solver) {
    return (
      <Page>
        <Waiting />
      </Page>
    );
  }
  return (
    <PracticeScreen
      key={game}
      practice={game}
      solver={solver}
      note={newsOf(session, race)}
      onLeave={leave}
    >
      {isFresh && <button type="button" class="btn small" onClick={begin}>{t`New deal`}</button>}
    </PracticeScreen>
  );
}

/** What the player would want to go back for, or else that they will miss nothing. */
function newsOf(session: Session, race: unknown): string {
  const carriesOn = typeof race === "number";
  // A daily room always has another deal, but a tournament's round may close soon.
  if (session.mayBegin.value && (!carriesOn || session.tournament.value)) {
    return t`Go back to begin your attempt.`;
  }
  if (carriesOn) return t`Your result stands. This counts for nothing.`;
  if (session.ownClock.value) return t`It counts for nothing.`;
  const { phase } = session.room.value;
  if (phase === "racing") return t`The others are still playing.`;
  if (phase === "results") return t`The results are in.`;
  const [you, { host }] = [session.seat.value, session.me.value];
  const hasCompany = session.members.value.some((one) => one !== you && one.connected && !one.bot);
  return host && hasCompany
    ? t`Someone is here. Go back to start.`
    : t`This gives way to the race.`;
}

/** Shuffled here, so it can tell nothing of a race's deal. */
function freshDeal(settings: Settings): Omit<Saved, "id"> {
  const cards = shuffle(crypto.getRandomValues(new Uint32Array(4)).join(), settings.suits);
  return { cards, settings, actions: [] };
}

/** A racer's last deal, as far as they played it. */
function carriedOn(record: RaceRecord, seat?: string): Omit<Saved, "id"> {
  const own = ({ players }: RaceRecord) => players.find(({ id }) => id === seat);
  const deal = dealOf(record, (own(record)?.moved_on.length ?? 0) + 1);
  const actions = own(deal)?.actions.map(actionOf) ?? [];
  return { cards: deal.cards, settings: deal.settings, actions };
}

/** With the way back, for undo. */
function played({ cards, settings, actions }: Saved): Game {
  const start: Game = { board: opening(cards, settings.layout), previous: null };
  return actions.reduce((game, action) => after(game, action, "free", cards) ?? game, start);
}
