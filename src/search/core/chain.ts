/**
 * Dijkstra's algorithm over some shortcuts, of which any may follow any other, so that it needs no queue. `rests` holds
 * what each costs with the way straight on to a goal, and is lowered to that of the best chain. `between` gives the
 * cost of taking one and going to the start of another. Chains that cost `limit` or more are not looked for.
 * Returns the shortcut that follows each, or -1.
 */
export function chainShortcuts(
  rests: number[],
  between: (before: number, onward: number) => number,
  limit = Infinity,
): number[] {
  const next = rests.map(() => -1)
  for (const open = rests.map((_, at) => at); open.length > 1; ) {
    let nearest = 0
    for (let at = 1; at < open.length; at++) if (rests[open[at]] < rests[open[nearest]]) nearest = at
    const onward = open[nearest]
    if (rests[onward] >= limit) break
    open[nearest] = open[open.length - 1]
    open.pop()
    for (const before of open) {
      const rest = between(before, onward) + rests[onward]
      if (rest >= rests[before]) continue
      rests[before] = rest
      next[before] = onward
    }
  }
  return next
}
