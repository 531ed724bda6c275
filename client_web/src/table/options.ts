/** How this browser likes its cards. They hold wherever a board is shown. */

import { preference } from "../ui/storage";

export const largeIndex = preference("large-index", false);
export const fourColours = preference("four-colours", false);
export const muted = preference("muted", false);

/** Whether this browser has made a move before, and so needs no telling how. */
export const hasPlayed = preference("has-played", false);
