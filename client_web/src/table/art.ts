/**
 * The cards, drawn on a 100 by 140 grid. Rank and suit share the top strip, which is all that shows
 * in a column. The ranks are strokes rather than text, so that they look the same on every device.
 */

import { rank, suit } from "../game/cards";

interface Look {
  /** The size of rank and suit, 1 being usual. A larger index has one big suit for its pips. */
  readonly index: number;
  readonly fourColours: boolean;
}

/** How much of a card, in card widths, must show for its index to be read. */
export const strip = (index: number): number => 0.1 + 0.23 * index;

/** At this size, a 10 and its suit fill the width. */
export const LARGEST_INDEX = 1.65;

const PAPER = "#fffdf6";
const INK = "#1b1b2f";
const RED = "#c9202f";
const GOLD = "#e2ae45";
const SKIN = "#fbe9cf";
const WINE = "#7c2140";
const TWO_COLOURS: Record<string, string> = { S: INK, H: RED, D: RED, C: INK };
const FOUR_COLOURS: Record<string, string> = { ...TWO_COLOURS, D: "#1560c9", C: "#12773c" };

/** Ace to king, each 20 high. */
const GLYPHS = [
  "M0 20 7 0l7 20M2.5 14h9",
  "M1 5C1-1.7 12-1.7 12 5.5 12 11 1 14 1 20h11.5",
  "M1 0h11L5.5 8c9-1 9.3 12.3.7 12.3Q2.2 20.3.6 17",
  "M10 20V0L0 14.5h13.5",
  "M11.5 0h-9l-1 9.2c4.5-3.5 11-1.7 11 4.5C12.5 21 3 22 .7 17",
  "M9 0C5 2.5.5 8 .5 14a6 6.2 0 1 0 12 0 6 6.2 0 1 0-12 0",
  "M.5 0h12l-8 20",
  "M6.5 9a5 4.6 0 0 1 0-9.2 5 4.6 0 0 1 0 9.2 6 5.6 0 0 0 0 11.2A6 5.6 0 0 0 6.5 9",
  "M4 20c4-2.5 8.5-8 8.5-14a6 6.2 0 1 0-12 0 6 6.2 0 1 0 12 0",
  "M-.5 2.5 2.5 0v20M8.5 6a5.2 6.2 0 0 1 10.4 0v8a5.2 6.2 0 0 1-10.4 0z",
  "M5 0h6v14.5C11 22 1 22 .8 15.5",
  "M0 7a7 7.2 0 0 1 14 0v6a7 7.2 0 0 1-14 0zm8 7 7 7",
  "M1 0v20M12.5 0 1 12.5m4.3-4.2L13 20",
];

/** Each about 20 across, centred on the origin. */
const SUITS: Record<string, string> = {
  S: "M0-10.5c3 5 9.5 8 9.5 13S3 8.5.9 4.5Q1 8.6 3.8 10.3h-7.6Q-1 8.6-.9 4.5C-3 8.5-9.5 7.5-9.5 2.5S-3-5.5 0-10.5",
  H: "M0 10C-3 5-10 1.5-10-4.2S-2-11.5 0-5c2-6.5 10-4.9 10 .8S3 5 0 10",
  D: "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5",
  C: "M-2.6-1.7a4.8 4.8 0 1 1 5.2 0 4.8 4.8 0 1 1-1.7 5.6Q1 8.6 3.8 10.3h-7.6Q-1 8.6-.9 3.9a4.8 4.8 0 1 1-1.7-5.6",
};

/** For the two to the ten: the rows, from 0 to 6, with a pip at each side and with one between. */
const PIPS = ["|15", "|036", "06|", "06|3", "036|", "036|1", "036|15", "0246|3", "0246|15"];

const fill = (d: string, colour: string) => `<path d="${d}" fill="${colour}"/>`;

const line = (d: string, colour: string, width: number) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

const disc = (x: number, y: number, r: number, colour: string) =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="${colour}"/>`;

const at = (x: number, y: number, scale: number, body: string) =>
  `<g transform="translate(${x} ${y})scale(${scale})">${body}</g>`;

const url = (body: string) =>
  `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" stroke-linecap="round" stroke-linejoin="round">${body}</svg>`,
  )}`;

/** An orb web around the origin: twelve spokes, and a sagging ring at each radius. */
function web(...radii: number[]): string {
  const point = (r: number, turn: number) =>
    [Math.sin, Math.cos].map((f) => (r * f((turn * Math.PI) / 6)).toFixed(1)).join(" ");
  let d = "";
  for (let n = 0; n < 12; n++) {
    d += `M0 0L${point(Math.max(...radii) + 4, n)}`;
    for (const r of radii) d += `M${point(r, n)}Q${point(r * 0.86, n + 0.5)} ${point(r, n + 1)}`;
  }
  return d;
}

/** A bust 95 high, centred on its width. */
function court(value: number, colour: string, pip: string): string {
  const robe =
    fill("M-36 95q-3 0-3-3c1-19 15-26 30-29H9c15 3 29 10 30 29q0 3-3 3z", colour) +
    line("M-21 68q5 16 2 23M21 68q-5 16-2 23", GOLD, 3.5) +
    fill("M-7 54H7l3 10Q0 75-10 64z", SKIN) +
    at(0, 85, 0.62, fill(pip, PAPER));
  const face =
    fill("M-14 30h28v12c0 11-7 18-14 18s-14-7-14-18z", SKIN) +
    line("M-9 41q3 2.5 6 0M3 41q3 2.5 6 0M0 44v4", INK, 1.3);
  const lips = fill("M-4 53q4-2 8 0-4 4-8 0", RED);
  const halo = disc(0, 44, 38, `${GOLD}38`);
  if (value === 11) {
    return (
      halo +
      fill("M-16 28h32q1 14 5 24-21 10-42 0 4-10 5-24", "#a3622f") +
      robe +
      face +
      line("M-3.5 53q4 2.5 7.5-.5", INK, 1.3) +
      fill("M6 24C9 9 22 3 35 5 31 17 21 24 6 24", GOLD) +
      fill("M-17 35C-33 21 2 7 19 24l-3 9q-16-4-33 2", colour) +
      line("M-16 34q16-6 31-2", GOLD, 3)
    );
  }
  if (value === 12) {
    return (
      halo +
      fill("M0 21c-25 0-17 28-28 44q28 16 56 0C17 49 25 21 0 21", "#5a2d2a") +
      robe +
      face +
      lips +
      fill("M0 29q-4 9-15 11V25h30v15Q4 38 0 29", "#5a2d2a") +
      fill("m-14 28-4-13q7 7 11 4l7-9 7 9q4 3 11-4l-4 13q-14-5-28 0", GOLD) +
      disc(0, 7, 2.6, colour) +
      disc(-19, 12, 2, colour) +
      disc(19, 12, 2, colour)
    );
  }
  return (
    halo +
    fill("M-16 28h32q1 16 7 28-23 12-46 0 6-12 7-28", "#a9adbd") +
    robe +
    face +
    fill("M-14 44q-3 21 14 32 17-11 14-32-4 9-14 5-10 4-14-5", "#d5d8e2") +
    line("M-3.5 55h7", INK, 1.3) +
    fill("m-17 33-5-23 12 10L0 3l10 17 12-10-5 23z", GOLD) +
    disc(0, 25, 3, colour) +
    disc(-10, 27, 1.8, colour) +
    disc(10, 27, 1.8, colour)
  );
}

function pips(value: number, pip: string): string {
  if (value === 1) return at(50, 84, 1, line(web(28, 37), GOLD, 0.8)) + at(50, 83, 2.3, pip);
  const [sides = "", middle = ""] = PIPS[value - 2]?.split("|") ?? [];
  const column = (x: number, rows: string) =>
    [...rows].map((row) => at(x, 49 + 12 * Number(row), value < 7 ? 1.08 : 0.95, pip)).join("");
  return column(25, sides) + column(50, middle) + column(75, sides);
}

function drawFace(card: string, { index, fourColours }: Look): string {
  const colour = (fourColours ? FOUR_COLOURS : TWO_COLOURS)[suit(card)] ?? INK;
  const shape = SUITS[suit(card)] ?? "";
  const pip = fill(shape, colour);
  const value = rank(card);
  const y = 6.5 + 1.5 * index;
  const large = index > 1;
  // The body starts below the widest strip that a column shows.
  const top = large ? strip(index) * 125 : 34.5;
  let body: string;
  if (value > 10) body = at(50, top, (135 - top) / 95, court(value, colour, shape));
  else body = large ? at(50, top / 2 + 67, 3.1, pip) : pips(value, pip);
  return (
    fill("M0 0h100v140H0z", PAPER) +
    at(y + 2, y, index, line(GLYPHS[value - 1] ?? "", colour, 3.4)) +
    at(93 - 11 * index, y + 10 * index, 1.05 * index, pip) +
    body
  );
}

const faces = new Map<string, string>();

export function faceUrl(card: string, look: Look = { index: 1, fourColours: false }): string {
  const key = `${card} ${look.index} ${look.fourColours}`;
  const face = faces.get(key) ?? url(drawFace(card, look));
  faces.set(key, face);
  return face;
}

const LEGS = "M2-3 8-8l1-7M2-2l10-2 4-5M2 0l10 3 4 6M2 1l6 7v8";

export const BACK_URL = url(
  fill("M0 0h100v140H0z", WINE) +
    at(50, 70, 1, line(web(30, 40, 51, 63, 76, 90), `${GOLD}99`, 0.8)) +
    `<rect width="100" height="140" rx="8" fill="none" stroke="#f3e6cb" stroke-width="6"/>` +
    at(
      50,
      70,
      1,
      disc(0, 0, 22.5, GOLD) +
        disc(0, 0, 21.3, "#54142b") +
        line(LEGS, GOLD, 1.5) +
        `<g transform="scale(-1 1)">${line(LEGS, GOLD, 1.5)}</g>` +
        disc(0, -4, 3.2, GOLD) +
        at(0, 4.5, 0.56, fill(SUITS.S ?? "", GOLD)),
    ),
);

/** A watermark for the felt. */
export const WEB_URL = url(at(50, 70, 1, line(web(6, 11, 17, 24, 33, 44), "#fff", 0.14)));
