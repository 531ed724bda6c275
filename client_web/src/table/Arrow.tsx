import type { Hint } from "../protocol";
import { columnX, type Geometry, type Pose } from "./layout";
import "./arrow.css";

interface Props {
  move: Pick<Hint, "from" | "count" | "to">;
  geometry: Geometry;
  columns: readonly (readonly Pose[])[];
}

/** From the cards that a move takes to where they go. */
export function Arrow({ move, geometry, columns }: Props) {
  const { cardWidth, cardHeight } = geometry;
  const start = columns[move.from ?? -1]?.at(-(move.count ?? 1));
  if (!start || move.to === null) return null;
  const end = columns[move.to]?.at(-1) ?? { x: columnX(geometry, move.to), y: geometry.columns.y };
  const [x0, y0] = [start.x + cardWidth / 2, start.y + cardHeight * 0.55];
  const [x1, y1] = [end.x + cardWidth / 2, end.y + cardHeight * 0.62];
  const sag = Math.max(y0, y1) + Math.min(cardHeight, Math.abs(x1 - x0) / 3);
  const [bendX, size] = [(x0 + x1) / 2, cardWidth * 0.26];
  const barb = (turn: number) => {
    const angle = Math.atan2(sag - y1, bendX - x1) + turn;
    return `${x1 + size * Math.cos(angle)} ${y1 + size * Math.sin(angle)}`;
  };
  const stroke = (
    <g>
      <path class="shaft" d={`M${x0} ${y0}Q${bendX} ${sag} ${x1} ${y1}`} />
      <path d={`M${barb(0.55)}L${x1} ${y1} ${barb(-0.55)}`} />
    </g>
  );
  return (
    <svg class="hint-arrow" aria-hidden="true">
      {stroke}
      {stroke}
    </svg>
  );
}
