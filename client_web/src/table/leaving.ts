/** The ways to give a position up. None can be taken back, so each asks first if there is a loss. */

import { t } from "@lingui/core/macro";
import type { Play } from "../game/play";
import { isDeadEnd, runIsClose } from "../game/prospects";
import { confirm } from "../ui/Dialog";
import type { Hand } from "./hand";

/** Asks. A yes counts only while the deal that it was about is on the table. */
async function agrees(play: Play, question: Parameters<typeof confirm>[0]): Promise<boolean> {
  const [race, deal] = [play.race.value, play.deal.value];
  return (await confirm(question)) && race === play.race.value && deal === play.deal.value;
}

export async function moveOn(hand: Hand): Promise<void> {
  const { play } = hand;
  const board = play.board.value;
  if (!board || hand.justMovedOn) return;
  const asks = runIsClose(board) && !isDeadEnd(board) && !play.whyNot({ type: "next" });
  const question = {
    title: t`Leave this deal?`,
    body: t`A run is close. You keep the runs that are complete, but you cannot come back.`,
    action: t`Next deal`,
  };
  if (!asks || (await agrees(play, question))) hand.act({ type: "next" });
}

export async function restart(hand: Pick<Hand, "play" | "act">): Promise<void> {
  const { play } = hand;
  const question = {
    title: t`Restart this deal?`,
    body: t`All its cards go back to where they began, completed runs too. This cannot be undone.`,
    action: t`Restart`,
  };
  if (play.whyNot({ type: "restart" }) || (await agrees(play, question))) {
    hand.act({ type: "restart" });
  }
}

/** `concedes` is whether that gives the race to the opponent, as it does in a knockout. */
export async function resign(play: Play, concedes?: boolean): Promise<void> {
  const body = concedes
    ? t`Resigning concedes this race to your opponent, whatever position you reached.`
    : t`You cannot play on afterwards. The best position that you reached still counts.`;
  const question = { title: t`Resign this race?`, body, action: t`Resign` };
  const race = play.race.value;
  if (play.playing.value && (await confirm(question)) && race === play.race.value) play.resign();
}
