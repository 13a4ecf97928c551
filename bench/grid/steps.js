// A map is { columns, rows, costs, movement }. `costs` holds a whole number for each cell, row by row; 0 is a wall.

const costAt = (map, x, y) => (x < 0 || y < 0 || x >= map.columns || y >= map.rows ? 0 : map.costs[y * map.columns + x])

/** The cost of a step to a neighboring cell, or Infinity where the rules forbid it. */
export function stepCost(map, x, y, dx, dy) {
  const here = costAt(map, x, y)
  const there = costAt(map, x + dx, y + dy)
  if (here === 0 || there === 0) return Infinity
  if (dx === 0 || dy === 0) return (here + there) / 2
  if (map.movement === 'orthogonal' || costAt(map, x + dx, y) === 0 || costAt(map, x, y + dy) === 0) return Infinity
  return (Math.SQRT2 * (here + there)) / 2
}
