/** "Show hidden cards": its switch, and the stock. The table draws the face-down cards itself. */

import { t } from "@lingui/core/macro";
import type { Signal } from "@preact/signals";
import { cardName } from "../game/cards";
import { COLUMNS, faceDownCards, stockCards } from "../game/deck";
import type { Board } from "../protocol";
import { faceUrl, LARGEST_INDEX } from "../table/art";
import type { Geometry } from "../table/layout";
import { fourColours } from "../table/options";
import { list } from "../ui/format";
import { Icon } from "../ui/Icon";
import "./Hidden.css";

export function HiddenToggle({ shown }: { shown: Signal<boolean> }) {
  return (
    <button
      type="button"
      class="btn small hidden-toggle"
      aria-pressed={shown.value}
      onClick={() => {
        shown.value = !shown.value;
      }}
    >
      <Icon name="eye" /> <span>{t`Show hidden cards`}</span>
    </button>
  );
}

/** A style for a row of ten, each in line with its column of the felt above or below. */
const inLine = (geometry: Geometry | null) =>
  geometry
    ? {
        "--left": `${geometry.left}px`,
        "--pitch": `${geometry.pitch}px`,
        "--card": `${geometry.cardWidth}px`,
      }
    : {};

/** For a board whose moves are told in words. */
export function ColumnNumbers({ geometry }: { geometry: Geometry | null }) {
  return (
    <p class="column-numbers by-column muted num" style={inLine(geometry)} aria-hidden="true">
      {Array.from({ length: COLUMNS }, (_, index) => (
        <span key={index}>{index + 1}</span>
      ))}
    </p>
  );
}

interface StockProps {
  cards: readonly string[];
  board: Board;
  geometry: Geometry | null;
}

/** A row for each deal to come, the next on top, and each card under the column that gets it. */
export function Stock({ cards, board, geometry }: StockProps) {
  const stock = stockCards(cards, board);
  const look = { index: LARGEST_INDEX, fourColours: fourColours.value };
  return (
    <div class="open-stock" style={inLine(geometry)}>
      {stock.length > 0 && (
        <ol class="plain" aria-label={t`The deals to come`}>
          {Array.from({ length: Math.ceil(stock.length / COLUMNS) }, (_, deal) => (
            <li key={stock.length - deal * COLUMNS} class="by-column">
              {stock.slice(deal * COLUMNS, (deal + 1) * COLUMNS).map((card, column) => (
                <img key={column} src={faceUrl(card, look)} alt={cardName(card)} />
              ))}
            </li>
          ))}
        </ol>
      )}
      <ul class="sr-only" aria-label={t`Face-down cards`}>
        {board.columns.map((column) => {
          const [number, names] = [
            column.index + 1,
            list(faceDownCards(cards, column).map(cardName)),
          ];
          return names && <li key={number}>{t`Column ${number}: ${names}`}</li>;
        })}
      </ul>
    </div>
  );
}
