import { t } from "@lingui/core/macro";
import { useMemo, useRef } from "preact/hooks";
import { cardName, UNKNOWN } from "../game/cards";
import type { Board } from "../protocol";
import { Cards, feltStyle, type OnGeometry, Places, useGeometry } from "./Felt";
import { arrange } from "./layout";
import { columnName } from "./words";

interface Props {
  board: Board | null;
  label?: string;
  /** Show the board's shape, with every card in the columns face down. */
  concealed?: boolean;
  /** The runs that the race is to. */
  runs?: number;
  onGeometry?: OnGeometry;
}

const conceal = (board: Board): Board => ({
  ...board,
  columns: board.columns.map((column) => ({ ...column, up: column.up.map(() => UNKNOWN) })),
});

/** Someone's board, to look at. It fills its parent, and animates from each board to the next. */
export function BoardView(props: Props) {
  const { board: whole, label = t`Board`, concealed = false, runs, onGeometry } = props;
  const felt = useRef<HTMLDivElement>(null);
  const geometry = useGeometry(felt, onGeometry);
  const board = useMemo(() => (whole && concealed ? conceal(whole) : whole), [whole, concealed]);
  const columns = useMemo(
    () => geometry && board && arrange(geometry, board, null),
    [geometry, board],
  );
  return (
    <div ref={felt} class="felt watched on-felt" style={feltStyle(geometry)}>
      <div class="felt-grid">
        <div class="felt-columns" />
        <div class="felt-runs" />
        <div class="felt-stock" />
      </div>
      {geometry && <Places geometry={geometry} runs={runs} />}
      {/* Concealing starts afresh, so that no face lingers behind a back. */}
      {geometry && board && columns && (
        <Cards key={concealed} board={board} geometry={geometry} columns={columns} />
      )}
      <ul class="sr-only" aria-label={label}>
        {board?.columns.map((column) => (
          <li
            key={column.index}
            data-column={column.index}
            data-down={column.down}
            data-up={column.up.join(" ")}
          >
            {[columnName(column), ...column.up.map(cardName)].join(", ")}
          </li>
        ))}
      </ul>
    </div>
  );
}
