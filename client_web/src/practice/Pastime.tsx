/** A game for nothing inside a room: a fresh deal, or one's own game of a race that has ended. */

import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { opening } from "../game/deck";
import { after, type Game } from "../game/game";
import { actionOf } from "../game/replay";
import { getRecord } from "../net/api";
import type { Session } from "../net/session";
import { DEFAULT_SETTINGS, type RaceRecord, type Settings } from "../protocol";
import { dealOf } from "../replay/deals";
import { shuffle } from "../replay/proof";
import { PracticeScreen } from "../replay/review/PracticeTable";
import { Practice } from "../replay/review/practice";
import { pastime } from "../room/pastime";
import { RemoteSolver } from "../solver/remote";
import { Page } from "../ui/Page";
import { toast } from "../ui/toast";
import { Waiting } from "../ui/Waiting";

/** The games that were begun on this page, to be taken up again after a race or a look at the room. */
const begun = new Map<string, Practice>();

const leave = () => (pastime.value = null);

export function Pastime({ session }: { session: Session }) {
  const race = pastime.value;
  const [, redraw] = useState({});
  const key = `${session.code} ${race}`;
  const game = begun.get(key);
  const isFresh = typeof race !== "number";

  async function begin() {
    try {
      const { suits, layout } = session.room.value.settings;
      const practice = isFresh
        ? freshDeal({ ...DEFAULT_SETTINGS, suits, layout })
        : carriedOn(await getRecord(session.code, race), session.seat.value?.id);
      begun.set(key, practice);
      redraw({});
    } catch (error) {
      toast((error as Error).message);
      leave();
    }
  }
  useEffect(() => void (game || begin()), [key]);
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
  if (typeof race === "number") return t`Your result stands. This counts for nothing.`;
  if (session.mayBegin.value) return t`Go back to begin your attempt.`;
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
function freshDeal(settings: Settings): Practice {
  const cards = shuffle(crypto.getRandomValues(new Uint32Array(4)).join(), settings.suits);
  return new Practice(
    { cards, settings },
    { board: opening(cards, settings.layout), previous: null },
  );
}

/** A racer's last deal where they left it, with the way back for undo. */
function carriedOn(record: RaceRecord, seat?: string): Practice {
  const own = ({ players }: RaceRecord) => players.find(({ id }) => id === seat);
  const deal = dealOf(record, (own(record)?.moved_on.length ?? 0) + 1);
  let game: Game = { board: opening(deal.cards, deal.settings.layout), previous: null };
  for (const action of own(deal)?.actions ?? []) {
    game = after(game, actionOf(action), "free", deal.cards) ?? game;
  }
  return new Practice(deal, game);
}
