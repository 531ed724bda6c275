import { t } from "@lingui/core/macro";
import { useMemo, useRef } from "preact/hooks";
import { cardName } from "../game/cards";
import type { Board } from "../protocol";
import { Cards, feltStyle, type OnGeometry, Places, useGeometry } from "./Felt";
import { arrange } from "./layout";
import { columnName } from "./words";

interface Props {
  board: Board | null;
  label?: string;
  /** The runs that the race is to. */
  runs?: number;
  onGeometry?: OnGeometry;
}

/** Someone's board, to look at. It fills its parent, and animates from each board to the next. */
export function BoardView(props: Props) {
  const { board, label = t`Board`, runs, onGeometry } = props;
  const felt = useRef<HTMLDivElement>(null);
  const geometry = useGeometry(felt, onGeometry);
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
      {geometry && board && columns && (
        <Cards board={board} geometry={geometry} columns={columns} />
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
