/** At most `rows` of an order: the leaders, and one's own place with its neighbours. */
export function excerpt<T extends { id: string }>(
  order: readonly T[],
  you: string,
  rows: number,
): T[] {
  const own = order.findIndex(({ id }) => id === you);
  if (order.length <= rows || own < rows - 1) return order.slice(0, rows);
  const around = order.slice(own - 1, own + 2);
  return [...order.slice(0, rows - around.length), ...around];
}
