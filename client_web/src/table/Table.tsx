import { t } from "@lingui/core/macro";
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Play } from "../game/play";
import { isStranded, legalMoves, type Refusal, STRANDED, whyNotDeal } from "../game/rules";
import type { Board, Hint } from "../protocol";
import { announce } from "../ui/announce";
import { Columns } from "./Columns";
import { Cards, feltStyle, type OnGeometry, Places, useGeometry } from "./Felt";
import { Hand } from "./hand";
import { onKey } from "./keys";
import { arrange } from "./layout";
import { Note } from "./Note";
import { hasPlayed } from "./options";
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

  const unasked = board && remark(board, play);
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

  const advice = hint ? labelsHints && hintLabel(hint) : unasked;
  const note = refusal?.message ?? (dismissed === (hint ?? unasked) ? null : advice);
  return (
    <section
      ref={felt}
      class="felt played on-felt"
      aria-label={t`Table`}
      data-pending={play.pending.value}
      style={feltStyle(geometry)}
    >
      {geometry && <Places geometry={geometry} runs={play.settings.value.target_runs} />}
      {geometry && board && columns && (
        <>
          <Cards key={play.race.value} {...{ board, geometry, columns, onScene }} />
          {fanned !== null && <div class="scrim" />}
          <Columns {...{ hand, board, geometry, columns, refusal }} />
          {note && (
            <Note
              key={note}
              text={note}
              refused={!!refusal}
              onDismiss={dismiss}
              {...{ geometry, columns }}
            />
          )}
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

/** What is worth saying unasked: how to start, and that play cannot go forward. */
function remark(board: Board, play: Play): string | null {
  if (!play.playing.value || board.runs >= play.settings.value.target_runs) return null;
  if (board.moves === 0 && !hasPlayed.value) {
    return t`Drag a card onto one a rank higher, or just tap it. Build king to ace in one suit.`;
  }
  if (isStranded(board)) return STRANDED;
  // A card that is still turning over may yet offer a move.
  if (play.pending.value > 0 || !whyNotDeal(board) || legalMoves(board).length > 0) return null;
  return t`This is a dead end: no move or deal is left. Undo, or resign.`;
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
