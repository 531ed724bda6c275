import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { runCount } from "../game/counts";
import { announce } from "../ui/announce";
import type { Hand } from "./hand";
import { moveOn } from "./leaving";
import { sound } from "./sound";

const CHEER_MS = 1000;

/** A rush's cleared table: a moment's cheer, and then the next deal. */
export function Cleared({ hand }: { hand: Hand }) {
  const { play } = hand;
  const mayMoveOn = !play.whyNot({ type: "next" });
  const cheer = t`Table cleared!`;
  useEffect(() => {
    sound("win");
    announce(cheer);
  }, []);
  useEffect(() => {
    if (!mayMoveOn) return;
    const timer = setTimeout(() => moveOn(hand), CHEER_MS);
    return () => clearTimeout(timer);
  }, [hand, mayMoveOn]);
  return (
    <p class="cleared num" aria-hidden="true">
      <strong>{cheer}</strong>
      {runCount(play.total.value)}
    </p>
  );
}
