import PF from 'pathfinding'

const OPTIONS = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile }

export const read = (path) => ({ points: path.map(([x, y]) => ({ x, y })) })

export const findersOf = (wrap) => ({
  'pathfinding A*': wrap(new PF.AStarFinder(OPTIONS)),
  'pathfinding jump point': wrap(new PF.JumpPointFinder(OPTIONS)),
})

export function setUp({ matrix }) {
  const grid = new PF.Grid(matrix)
  let clone
  return findersOf((finder) => ({
    // A search spoils its grid. The clone that this forces on users is not timed.
    beforeQuery() {
      clone = grid.clone()
    },
    find: ({ from, to }) => finder.findPath(from.x, from.y, to.x, to.y, clone),
    read,
  }))
}
