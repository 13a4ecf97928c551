import { PACKAGES } from './drop-in.js'

/** The same program for both packages: a new grid for each connector, whose boxes are blocked cell by cell. */
export function setUp(diagrams, { library, finders }) {
  const PF = PACKAGES[library]
  const { Never, OnlyWhenNoObstacles } = PF.DiagonalMovement
  const finderOf = (kind) => ({
    find({ mapIndex, from, to }) {
      const { columns, rows, boxes, movement } = diagrams[mapIndex]
      const grid = new PF.Grid(columns, rows)
      for (const { left, top, width, height } of boxes) {
        for (let x = left; x < left + width; x++)
          for (let y = top; y < top + height; y++) grid.setWalkableAt(x, y, false)
      }
      const options =
        movement === 'orthogonal'
          ? { diagonalMovement: Never }
          : { diagonalMovement: OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile }
      return new PF[kind](options).findPath(from.x, from.y, to.x, to.y, grid)
    },
    read: (path) => ({ points: path.map(([x, y]) => ({ x, y })) }),
  })
  return Object.fromEntries(Object.entries(finders).map(([name, kind]) => [name, finderOf(kind)]))
}
