/** Best first, with the places that the server's ranks give: equal ranks share one. */
export function placed<T extends { rank: number }>(racers: Iterable<T>): (T & { place: number })[] {
  const order = [...racers].sort((a, b) => a.rank - b.rank);
  let place = 0;
  return order.map((racer, n) => {
    if (order[n - 1]?.rank !== racer.rank) place = n + 1;
    return { ...racer, place };
  });
}
