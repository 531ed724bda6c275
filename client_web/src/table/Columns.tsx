/**
 * The columns as they are touched, focused and heard: an unseen button over each face-up card, at
 * the place where the card will come to rest. The marks are drawn on these too.
 */

import { t } from "@lingui/core/macro";
import { useCallback, useMemo } from "preact/hooks";
import { cardName } from "../game/cards";
import { type Group, type Refusal, suited, targets } from "../game/rules";
import type { Board } from "../protocol";
import { Arrow } from "./Arrow";
import { box } from "./Felt";
import type { Hand } from "./hand";
import { columnX, type Geometry, type Pose } from "./layout";
import { Pointer } from "./pointer";
import { columnName } from "./words";
import "./columns.css";

interface Props {
  hand: Hand;
  board: Board;
  geometry: Geometry;
  columns: readonly (readonly Pose[])[];
  refusal: Refusal | null;
}

export function Columns({ hand, board, geometry, columns, refusal }: Props) {
  const pointer = useMemo(() => new Pointer(hand), [hand]);
  const root = useCallback(
    (spots: HTMLElement | null) => {
      hand.spots = spots;
    },
    [hand],
  );
  const { cardWidth, cardHeight, pitch, columns: area } = geometry;
  const margin = (pitch - cardWidth) / 2;
  const [picked, over, cursor] = [hand.picked.value, hand.over.value, hand.cursor.value];
  const hint = hand.play.hint.value;
  const fits = picked ? targets(board, picked) : [];

  function mark({ from, count }: Group): string {
    if (picked?.from === from && picked.count === count) return over === null ? "picked" : "";
    if (count === 1 && fits.includes(from)) return over === from ? "target over" : "target";
    if (count === 1 && refusal?.columns.includes(from)) return "refused";
    const hinted = hint?.from === from ? hint.count === count : hint?.to === from && count === 1;
    return hinted && !picked ? "hinted" : "";
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these serve the buttons inside
    <div
      ref={root}
      class={over === null ? "spots" : "spots dragging"}
      style={{ "--margin": `${margin}px` }}
      onPointerDown={pointer.down}
      onMouseDown={(event) => {
        // The keyboard's cursor is not shown to those who use a mouse, but the keys must come back from the chat.
        event.preventDefault();
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      }}
      onContextMenu={(event) => event.preventDefault()}
      onPointerMove={pointer.move}
      onPointerUp={pointer.up}
      onPointerCancel={pointer.cancel}
      onLostPointerCapture={pointer.cancel}
    >
      {board.columns.map((column) => {
        const { index: from, down, up } = column;
        const x = columnX(geometry, from);
        const poses = up.length > 0 ? (columns[from] ?? []).slice(down) : [{ x, y: area.y }];
        const movable = suited(up);
        return (
          // biome-ignore lint/a11y/useSemanticElements: a column is no form, so it is no fieldset
          <div
            key={from}
            role="group"
            class={hand.fanned.value === from ? "column fanned" : "column"}
            aria-label={columnName(column)}
            data-column={from}
            data-key={(from + 1) % 10}
            data-down={down}
            data-up={up.join(" ")}
            style={box({ ...area, x: x - margin, width: pitch })}
          >
            {poses.map((pose, n) => {
              const group = { from, count: poses.length - n };
              const lane = poses.slice(n).filter((other) => other.x === pose.x);
              const card = up[n];
              const current =
                cursor.from === from && Math.min(cursor.count, poses.length) === group.count;
              const height = (lane[1]?.y ?? pose.y + cardHeight) - pose.y;
              return (
                // Keyed from the top, so that the focus stays on a column whose cards change.
                <button
                  key={group.count}
                  type="button"
                  class={`spot ${group.count <= movable ? "movable" : ""} ${mark(group)}`}
                  tabIndex={current ? 0 : -1}
                  aria-label={card ? cardName(card) : t`empty`}
                  aria-pressed={
                    picked?.from === from && picked.count === group.count ? true : undefined
                  }
                  data-count={group.count}
                  style={{
                    ...box({ x: pose.x - x, y: pose.y - area.y, width: pitch, height }),
                    "--reach": `${(lane.at(-1)?.y ?? pose.y) + cardHeight - pose.y}px`,
                  }}
                  onFocus={() => {
                    hand.cursor.value = group;
                  }}
                  onClick={(event) => {
                    // A pointer's click has been dealt with already; this is Enter or a screen reader.
                    if (event.detail > 0) return;
                    if (picked && picked.from !== from) hand.drop(from);
                    else hand.tap(group);
                  }}
                />
              );
            })}
          </div>
        );
      })}
      {hint && !picked && <Arrow move={hint} geometry={geometry} columns={columns} />}
    </div>
  );
}
