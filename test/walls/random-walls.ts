import { World } from '../../src/index.js'

const FRAMES = [
  {},
  { cellSize: 0.05, origin: { x: -12.3, y: 7.7 }, yAxis: 'up' },
  { cellSize: 32 },
  { cellSize: 3, origin: { x: 500_000, y: 4_000_000 } },
  { axes: { column: { x: 2, y: 1 }, row: { x: -2, y: 1 } } },
  { axes: { column: { x: 0.3, y: 1.1 }, row: { x: 0.9, y: 0.1 } } },
]
const HEX_LAYOUTS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns']

/** A small world of cells in any frame, often with thin walls. */
export function randomCells(random, { hex = random.chance(0.35) ? random.pick(HEX_LAYOUTS) : undefined } = {}) {
  const size = { columns: random.between(1, 8), rows: random.between(1, 8) }
  const density = random.pick([0, 0.15, 0.4])
  const valueAt = () => (random.chance(density) ? 'wall' : 'ground')
  const world = World.fromCallback(size, valueAt, { ...random.pick(FRAMES), hex: hex || undefined })
  const [floor] = world.state.floors
  const { grid, boundaries, frame } = floor
  const cells = [...grid.terrain.keys()].filter((cell) => grid.contains(grid.columnOf(cell), grid.rowOf(cell)))
  for (let count = random.pick([0, 1, 1, 2]) * cells.length * 0.4; count > 0; count--) {
    const cell = random.pick(cells)
    const next = boundaries.neighborOf(cell, random.between(0, frame.lattice.sides.length - 1))
    if (next >= 0) boundaries.set(cell, next, random.pick(['wall', 'wall', 'wall', 'one-way']))
  }
  const isFree = (cell) => cell >= 0 && floor.terrains.costs[grid.terrain[cell]] < Infinity
  /** A point in a cell or just off the map. */
  const anyPoint = () => frame.fromGrid(random.next() * (size.columns + 1) - 1, random.next() * (size.rows + 1) - 1)
  /** A cell's center, the middle of a side, or a corner. */
  const specialPoint = () => {
    const { sides, centerOf } = frame.lattice
    const side = random.between(0, sides.length - 1)
    const [one, other] = [sides[side], sides[(side + 1) % sides.length]]
    const toCorner = 2 / sides.length
    const [a, b] = random.pick([
      [0, 0],
      [0.5, 0],
      [toCorner, toCorner],
      [toCorner, toCorner],
    ])
    const { x, y } = centerOf(grid.cellOf(random.pick(cells)))
    return frame.fromGrid(x + a * one.x + b * other.x, y + a * one.y + b * other.y)
  }
  return { world, floor, size, cells, isFree, anyPoint, specialPoint }
}

/**
 * Whether a point can go straight between two positions on squares, given in halves of a cell from the map's corner.
 * It knows no outline: it follows every cell that the point can be in, and changes cells only across open sides.
 */
export function canGoOnSquares({ floor, isFree }, from, to) {
  const { grid, boundaries } = floor
  // At this many even steps the segment is sampled at every crossing of a side, and between any two.
  const steps = 2 * (Math.abs(to.x - from.x) || 1) * (Math.abs(to.y - from.y) || 1)
  const linesAt = (axis, step) => {
    const cells = (from[axis] * steps + (to[axis] - from[axis]) * step) / (2 * steps)
    return Number.isInteger(cells) ? [cells - 1, cells] : [Math.floor(cells)]
  }
  let reached = new Set()
  for (let step = 0; step <= steps; step++) {
    const touched = linesAt('x', step)
      .flatMap((column) => linesAt('y', step).map((row) => grid.indexOfCell({ column, row })))
      .filter(isFree)
    reached = new Set(touched.filter((cell) => step === 0 || reached.has(cell)))
    for (const cell of reached) {
      for (const [side, offset] of [-grid.stride, 1, grid.stride, -1].entries()) {
        if (touched.includes(cell + offset) && !boundaries.isWall(cell, side)) reached.add(cell + offset)
      }
    }
  }
  return reached.size > 0
}
