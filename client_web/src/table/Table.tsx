import { t } from "@lingui/core/macro";
import { computed } from "@preact/signals";
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Play } from "../game/play";
import type { Refusal } from "../game/rules";
import type { Board, Hint } from "../protocol";
import { announce } from "../ui/announce";
import { Cleared } from "./Cleared";
import { Columns } from "./Columns";
import { Cards, feltStyle, type OnGeometry, Places, useGeometry } from "./Felt";
import { Hand } from "./hand";
import { onKey } from "./keys";
import { arrange } from "./layout";
import { moveOn } from "./leaving";
import { Note } from "./Note";
import { DEAD_END, remark } from "./remark";
import { Keys, Options } from "./Sheets";
import type { Scene } from "./scene";
import { sound } from "./sound";
import { Tray } from "./Tray";
import { hintInFull, hintLabel, news } from "./words";
import "./table.css";

const REFUSAL_MS = 3000;

interface Props {
  play: Play;
  /** Whether resigning gives the race to the opponent, as it does in a knockout. */
  concedes?: boolean;
  /** False where the parent has a place of its own for a hint's words. */
  labelsHints?: boolean;
  onGeometry?: OnGeometry;
}

/** The table that one plays on. It fills its parent. */
export function Table({ play, concedes, labelsHints = true, onGeometry }: Props) {
  const felt = useRef<HTMLElement>(null);
  const [sheet, setSheet] = useState<"options" | "keys" | null>(null);
  const [dismissed, setDismissed] = useState<unknown>(null);
  const hand = useMemo(() => new Hand(play), [play]);

  const geometry = useGeometry(felt, onGeometry);
  useLayoutEffect(() => {
    hand.geometry = geometry;
    hand.clear();
  }, [hand, geometry]);

  const board = play.board.value;
  const hint = play.hint.value;
  const refusal = useRefusal(play);
  const fanned = hand.fanned.value;
  const columns = useMemo(
    () => geometry && board && arrange(geometry, board, fanned),
    [geometry, board, fanned],
  );
  const onScene = useCallback((scene: Scene) => (hand.scene = scene), [hand]);

  const unasked = useMemo(() => computed(() => remark(play)), [play]).value;
  useEffect(() => setDismissed(null), [unasked]);
  const deal = play.deal.value;
  useLayoutEffect(() => hand.face(deal), [hand, deal]);
  const dismiss = useCallback(() => {
    hand.clear();
    setDismissed(hint ?? unasked);
  }, [hand, hint, unasked]);
  const askHint = useCallback(() => {
    hand.clear();
    if (play.hint.value) setDismissed(null);
    play.refusal.value = null;
    play.askHint();
  }, [hand, play]);

  useLayoutEffect(() => {
    const commands = { dismiss, hint: askHint, showKeys: () => setSheet("keys") };
    const listener = (event: KeyboardEvent) => onKey(event, hand, commands);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, [hand, dismiss, askHint]);
  useCommentary(hand, board, hint);
  useEffect(() => {
    if (unasked) announce(unasked);
  }, [unasked]);

  const advice = hint ? labelsHints && hintLabel(hint) : unasked;
  const note = refusal?.message ?? (dismissed === (hint ?? unasked) ? null : advice);
  const offersNext = !refusal && (hint ? hint.action === "next" : note === DEAD_END);
  const cleared = play.settings.value.rush && play.playing.value && board?.runs === play.goal.value;
  return (
    <section
      ref={felt}
      class={play.leaving.value ? "felt played on-felt leaving" : "felt played on-felt"}
      aria-label={t`Table`}
      data-pending={play.pending.value}
      style={feltStyle(geometry)}
    >
      {geometry && <Places geometry={geometry} runs={play.goal.value} />}
      {geometry && board && columns && (
        <>
          <Cards key={`${play.race.value} ${deal}`} {...{ board, geometry, columns, onScene }} />
          {fanned !== null && <div class="scrim" />}
          <Columns {...{ hand, board, geometry, columns, refusal }} />
          {note && (
            <Note
              key={note}
              text={note}
              refused={!!refusal}
              onDismiss={dismiss}
              {...{ geometry, columns }}
            >
              {offersNext && (
                <button type="button" class="btn primary" onClick={() => moveOn(hand)}>
                  {t`Next deal`}
                </button>
              )}
            </Note>
          )}
          {cleared && <Cleared key={deal} hand={hand} />}
        </>
      )}
      <div class="felt-grid">
        <div class="felt-columns" />
        <Tray
          hand={hand}
          concedes={concedes}
          onHint={askHint}
          onOptions={() => setSheet("options")}
        />
      </div>
      {sheet === "options" && (
        <Options onClose={() => setSheet(null)} onKeys={() => setSheet("keys")} />
      )}
      {sheet === "keys" && <Keys onClose={() => setSheet(null)} />}
    </section>
  );
}

/** The latest refusal, for as long as it is worth reading. */
function useRefusal(play: Play): Refusal | null {
  const refusal = play.refusal.value;
  useEffect(() => {
    if (!refusal) return;
    sound("refused");
    announce(refusal.message);
    const timer = setTimeout(() => {
      if (play.refusal.value === refusal) play.refusal.value = null;
    }, REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [play, refusal]);
  return refusal;
}

/** Says and sounds what the player did not do themselves: turned cards, runs and hints. */
function useCommentary(hand: Hand, board: Board | null, hint: Hint | null): void {
  const last = useRef(board);
  useLayoutEffect(() => {
    const before = last.current;
    last.current = board;
    if (!before || !board) return;
    if (board.moves < before.moves) hand.clear();
    if (board.runs > before.runs) sound("run");
    const text = news(before, board);
    if (text) announce(text);
  }, [hand, board]);
  useEffect(() => {
    if (hint && last.current) announce(hintInFull(last.current, hint));
  }, [hint]);
}
