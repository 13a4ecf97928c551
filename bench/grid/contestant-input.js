export const GROUND = 0
const WALL = 1

/** A map as a game would hold it: `matrix[y][x]` is ground, a wall, or the symbol of a dearer terrain. */
export function contestantInput(map, firstQuery) {
  const symbolOf = (cost) => (cost === 0 ? WALL : cost === 1 ? GROUND : cost)
  const matrix = Array.from({ length: map.rows }, (_, y) =>
    Array.from(map.costs.subarray(y * map.columns, (y + 1) * map.columns), symbolOf),
  )
  const terrains = [...new Set(map.costs)].filter((cost) => cost > 1).map((cost) => ({ symbol: symbolOf(cost), cost }))
  return { map, matrix, terrains, movement: map.movement, firstQuery }
}
