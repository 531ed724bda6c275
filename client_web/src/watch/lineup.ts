import { MAX_WATCHED } from "../protocol";
import { isIn } from "./standing";

/**
 * Whose boards to show, the large one first: the chosen racer, or else the best who is still in.
 * Those still in come before those who are done, whose boards no longer move.
 */
export function lineup(
  order: readonly { id: string; state: string }[],
  chosen: string | null,
): string[] {
  const ids = [...order.filter(isIn), ...order.filter((racer) => !isIn(racer))].map(({ id }) => id);
  const large = ids.filter((id) => id === chosen);
  return [...new Set([...large, ...ids])].slice(0, MAX_WATCHED);
}
