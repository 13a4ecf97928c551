/** What is wrong with one move of all walkers on a grid of 4 neighbors. Positions are x and y of each, in one order. */
export function faultsOfMove(before, after, isOpen) {
  const keyOf = (positions, at) => `${positions[at]},${positions[at + 1]}`
  const faults = []
  const cameFrom = new Map()
  for (let at = 0; at < after.length; at += 2) {
    const [from, to] = [keyOf(before, at), keyOf(after, at)]
    const length = Math.abs(after[at] - before[at]) + Math.abs(after[at + 1] - before[at + 1])
    if (length !== 0 && length !== 1) faults.push(`a jump from ${from} to ${to}`)
    if (!isOpen({ x: after[at], y: after[at + 1] })) faults.push(`a walker in the wall at ${to}`)
    if (cameFrom.has(to)) faults.push(`two walkers on ${to}`)
    if (cameFrom.get(from) === to) faults.push(`a swap between ${from} and ${to}`)
    cameFrom.set(to, from)
  }
  return faults
}

export function countOnGoals(positions, goals) {
  return goals.filter(({ x, y }, at) => positions[2 * at] === x && positions[2 * at + 1] === y).length
}
