import { at, worldOf } from './ascii.js'

const areNeighbors = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1

/** Winding passages one cell wide, with the odd loop. `starts` and `targets` are indices of `cells`, and leave two cells vacant. */
export function randomPuzzle(random, size, most, loopChance = 0.05) {
  const side = 2 + Math.ceil(1.5 * Math.sqrt(size))
  const cells = [at(side >> 1, side >> 1)]
  while (cells.length < size) {
    const { x, y } = random.chance(0.6) ? cells.at(-1) : random.pick(cells)
    const cell = random.pick([at(x + 1, y), at(x - 1, y), at(x, y + 1), at(x, y - 1)])
    const isTaken = cells.some((other) => other.x === cell.x && other.y === cell.y)
    if (isTaken || Math.min(cell.x, cell.y) < 0 || Math.max(cell.x, cell.y) >= side) continue
    if (cells.filter((other) => areNeighbors(other, cell)).length === 1 || random.chance(loopChance)) cells.push(cell)
  }
  const draw = () => {
    const left = [...cells.keys()]
    return Array.from({ length: Math.min(most, size - 2) }, () => left.splice(random.between(0, left.length - 1), 1)[0])
  }
  const rows = Array.from({ length: side }, () => Array(side).fill('#'))
  for (const { x, y } of cells) rows[y][x] = '.'
  const [starts, targets] = [draw(), draw()]
  return {
    starts,
    targets,
    neighbors: cells.map((cell) => [...cells.keys()].filter((other) => areNeighbors(cell, cells[other]))),
    trips: starts.map((start, pebble) => ({ position: cells[start], goal: cells[targets[pebble]] })),
    newWorld: () => worldOf(rows.map((row) => row.join('')).join('/')),
  }
}

/** By a search over all joint positions. A target below 0 is any cell. */
export function hasSolution({ neighbors, starts, targets }) {
  const keyOf = (cells) => cells.reduce((key, cell) => key * neighbors.length + cell, 0)
  const reached = new Map([[keyOf(starts), starts]])
  for (const cells of reached.values()) {
    if (targets.every((target, pebble) => target < 0 || target === cells[pebble])) return true
    for (const [pebble, cell] of cells.entries())
      for (const next of neighbors[cell]) {
        const after = cells.with(pebble, next)
        if (!cells.includes(next) && !reached.has(keyOf(after))) reached.set(keyOf(after), after)
      }
  }
  return false
}
