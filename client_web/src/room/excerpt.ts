/**
 * At most `rows` of an order. First claim goes to oneself, then to one's opponent in a knockout,
 * one's neighbours, and the leaders.
 */
export function excerpt<T extends { id: string }>(
  order: readonly T[],
  you: string,
  rows: number,
  opponent?: string | null,
): T[] {
  const own = order.findIndex(({ id }) => id === you);
  const neighbours = own < 0 ? [] : [order[own - 1], order[own + 1]];
  const claims = [order[own], order.find(({ id }) => id === opponent), ...neighbours];
  const kept = new Set([...new Set([...claims, ...order])].filter(Boolean).slice(0, rows));
  return order.filter((racer) => kept.has(racer));
}
