/** Where every card of a board lies, in pixels from the felt's top left corner. No DOM. */

import { continues } from "../game/cards";
import type { SeenColumn } from "../game/deck";
import { COLUMNS } from "../game/rules";
import type { Board, Column } from "../protocol";
import { LARGEST_INDEX, strip } from "./art";

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The areas that the style sheet has set aside. */
export type Frame = Readonly<Record<"columns" | "runs" | "stock", Rect>>;

/** A card's top left corner, its size relative to a card in a column, and its layer. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
  readonly z: number;
}

export interface Geometry extends Frame {
  readonly cardWidth: number;
  readonly cardHeight: number;
  /** From one column's left edge to the next one's. */
  readonly pitch: number;
  /** The first column's left edge. */
  readonly left: number;
  /** The size of the cards' index. It grows as they shrink, to stay readable. */
  readonly index: number;
  /** How much of a card must show for it to be read. */
  readonly readable: number;
}

const ASPECT = 1.4;
/** Between these widths a card has the usual index. Outside them, the index keeps its pixels. */
const [SMALL_CARD, BIG_CARD] = [64, 100];
/** A column's area is at least this many cards high, or a wide window would leave no room. */
const MIN_CARDS_HIGH = 4.3;
const FAN_LAYER = 100;

export function measure(frame: Frame, largeIndex: boolean): Geometry {
  const { x, width, height } = frame.columns;
  const fitted = Math.min(
    (width / COLUMNS) * (width < 500 ? 0.95 : 0.9),
    height / MIN_CARDS_HIGH / ASPECT,
  );
  const cardWidth = Math.max(1, Math.floor(fitted));
  const pitch = Math.min(width / COLUMNS, cardWidth * 1.25);
  const usual = Math.min(Math.max(cardWidth, SMALL_CARD), BIG_CARD) / cardWidth;
  // In steps, since each size of each face is drawn once and kept.
  const index = Math.min(LARGEST_INDEX, Math.round(usual * (largeIndex ? 15 : 10)) / 10);
  return {
    ...frame,
    cardWidth,
    cardHeight: cardWidth * ASPECT,
    pitch,
    left: x + (width - pitch * (COLUMNS - 1) - cardWidth) / 2,
    index,
    readable: cardWidth * strip(index),
  };
}

export const columnX = ({ left, pitch }: Geometry, index: number): number =>
  Math.round(left + pitch * index);

/** The distance from each card of a column to the next, squeezed as far as it must be to fit. */
export function steps(geometry: Geometry, { down, up, beneath }: SeenColumn): number[] {
  const { cardWidth, cardHeight, readable, index, columns } = geometry;
  const room = Math.max(0, columns.height - cardHeight);
  // A run's first and last cards tell all that is between them.
  const inner = (card: string, n: number) =>
    continues(card, up[n - 1]) && continues(up[n + 1] ?? "", card);
  const spaced = (hidden: number, inRun: number, other: number) => [
    ...Array<number>(down).fill(beneath ? other : hidden),
    ...up.slice(0, -1).map((card, n) => (inner(card, n) ? inRun : other)),
  ];
  // More than this would show the tips of the pips.
  const roomy = Math.max(readable * 1.1, Math.min(room / 20, readable * (index > 1 ? 1.28 : 1.15)));
  const [thin, sliver] = [cardWidth * 0.06, cardWidth * 0.1];
  const sum = (list: number[]) => list.reduce((total, step) => total + step, 0);

  let looser = spaced(Math.max(cardWidth * 0.15, roomy * (index > 1 ? 0.5 : 0.35)), roomy, roomy);
  if (sum(looser) <= room) return looser;
  for (const tighter of [spaced(thin, readable, readable), spaced(thin, sliver, readable)]) {
    if (sum(tighter) <= room) {
      const slack = (room - sum(tighter)) / (sum(looser) - sum(tighter));
      return tighter.map((step, n) => step + slack * ((looser[n] ?? step) - step));
    }
    looser = tighter;
  }
  const shrink = room / sum(looser);
  return looser.map((step) => step * shrink);
}

/** Whether some face-up card of a column shows too little to be read. */
export const isSqueezed = (geometry: Geometry, column: Column): boolean =>
  steps(geometry, column)
    .slice(column.down)
    .some((step) => step < geometry.readable * 0.85);

/** A column's cards, bottom card first. */
export function stack(geometry: Geometry, column: Column): Pose[] {
  if (column.up.length === 0) return [];
  const x = columnX(geometry, column.index);
  let y = geometry.columns.y;
  return [0, ...steps(geometry, column)].map((step, depth) => {
    y += step;
    return { x, y: Math.round(y), scale: 1, z: depth + 1 };
  });
}

/** A column with every face-up card readable, running on over its neighbours if it must. */
export function fan(geometry: Geometry, { index, down, up }: Column): Pose[] {
  const { columns, cardHeight, readable } = geometry;
  const room = columns.height - cardHeight;
  const lanes = Math.ceil(up.length / (Math.floor(room / readable) + 1));
  const perLane = Math.ceil(up.length / lanes);
  const step = Math.min(room / Math.max(1, perLane - 1), readable * 1.15);
  const first = Math.min(index, COLUMNS - lanes);
  return Array.from({ length: down + up.length }, (_, depth) => {
    const n = Math.max(0, depth - down);
    const x = columnX(geometry, first + Math.floor(n / perLane));
    return { x, y: Math.round(columns.y + step * (n % perLane)), scale: 1, z: FAN_LAYER + depth };
  });
}

export const arrange = (geometry: Geometry, board: Board, fanned: number | null): Pose[][] =>
  board.columns.map((column) => (column.index === fanned ? fan : stack)(geometry, column));

/** The pose of pile `n` of `piles` that overlap across an area, from its left. */
function pile(geometry: Geometry, area: Rect, n: number, piles: number, widest: number): Pose {
  const scale = area.height / geometry.cardHeight;
  const width = geometry.cardWidth * scale;
  const step = Math.min((area.width - width) / (piles - 1), width * widest);
  return { x: Math.round(area.x + step * n), y: area.y, scale, z: n * 13 + 1 };
}

export const runPose = (geometry: Geometry, run: number): Pose =>
  pile(geometry, geometry.runs, run, 8, 0.5);

/** The stock has a pile for each deal. The last to be dealt, pile 0, lies at the right. */
export function stockPose(geometry: Geometry, deal: number): Pose {
  const { stock, cardWidth } = geometry;
  const pose = pile(geometry, stock, deal, 6, 0.3);
  return { ...pose, x: Math.round(2 * stock.x + stock.width - cardWidth * pose.scale - pose.x) };
}

/** Where a label of this size covers least: no top card if it can, and then as few cards as may be. */
export function clearing(
  geometry: Geometry,
  columns: readonly (readonly Pose[])[],
  width: number,
  height: number,
): Rect {
  const { columns: area, cardWidth, cardHeight } = geometry;
  const covered = ({ x, y }: Rect, card?: Pose, bottom = (card?.y ?? 0) + cardHeight) =>
    card
      ? Math.max(0, Math.min(x + width, card.x + cardWidth) - Math.max(x, card.x)) *
        Math.max(0, Math.min(y + height, bottom) - Math.max(y, card.y))
      : 0;
  const cost = (label: Rect) =>
    columns.reduce((sum, cards) => {
      const top = cards.at(-1);
      return sum + 1000 * covered(label, top) + covered(label, cards[0], top?.y);
    }, 0);
  const places: Rect[] = [];
  // From the bottom and the middle outwards, so that those win a tie.
  for (let y = area.y + area.height - height; y >= 0 || places.length === 0; y -= 8) {
    for (const across of [0.5, 0.25, 0.75, 0, 1]) {
      places.push({ x: area.x + (area.width - width) * across, y, width, height });
    }
  }
  return places.reduce((best, place) => (cost(place) < cost(best) ? place : best));
}
