import { type Action, COLUMNS } from "../../game/rules";
import type { Board } from "../../protocol";
import { Arrow } from "../../table/Arrow";
import { box } from "../../table/Felt";
import { arrange, type Geometry, stockPose } from "../../table/layout";
import type { LastWinFinding } from "./review";

interface Props {
  lastWin: LastWinFinding;
  board: Board;
  geometry: Geometry;
}

/** Lies over a board, and draws the move that keeps the win and any that is known to lose it. */
export function Drawn({ lastWin: { at, line, proven }, board, geometry }: Props) {
  const columns = arrange(geometry, board, null);
  function draw(action: Action | undefined) {
    if (action?.type === "move") return <Arrow move={action} {...{ geometry, columns }} />;
    const { x, y, scale } = stockPose(geometry, Math.ceil(board.stock / COLUMNS) - 1);
    const [width, height] = [geometry.cardWidth * scale, geometry.cardHeight * scale];
    return action && <i class="deal-ring" style={box({ x, y, width, height })} />;
  }
  return (
    <>
      {proven && <div class="drawn made">{draw(at.next)}</div>}
      <div class="drawn winning">{draw(line.actions[0])}</div>
    </>
  );
}
