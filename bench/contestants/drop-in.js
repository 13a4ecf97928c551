import { importLibrary } from './library.js'

export const PACKAGES = {
  pathfinding: (await import('pathfinding')).default,
  'wayfolk/pathfinding': (await importLibrary('wayfolk/pathfinding')).default,
}

/** The same program for both packages. The clone is timed, since the real one cannot do without it. */
export function setUp({ matrix, firstQuery }, { library, finders }) {
  const PF = PACKAGES[library]
  const options = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile }
  const grid = new PF.Grid(matrix)
  const finderOf = (kind) => {
    const finder = new PF[kind](options)
    const find = ({ from, to }) => finder.findPath(from.x, from.y, to.x, to.y, grid.clone())
    // What is built on first use belongs to the set-up.
    find(firstQuery)
    return { find, read: (path) => ({ points: path.map(([x, y]) => ({ x, y })) }) }
  }
  return Object.fromEntries(Object.entries(finders).map(([name, kind]) => [name, finderOf(kind)]))
}
