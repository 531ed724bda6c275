/** At most `rows` of an order: oneself first, then one's neighbours, then the leaders. */
export function excerpt<T extends { id: string }>(
  order: readonly T[],
  you: string,
  rows: number,
): T[] {
  const own = order.findIndex(({ id }) => id === you);
  const neighbours = own < 0 ? [] : [order[own - 1], order[own + 1]];
  const kept = new Set(
    [...new Set([order[own], ...neighbours, ...order])].filter(Boolean).slice(0, rows),
  );
  return order.filter((racer) => kept.has(racer));
}
