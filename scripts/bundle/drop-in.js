import PF from 'wayfolk/pathfinding'

const grid = new PF.Grid([
  [0, 1, 0],
  [0, 0, 0],
])
// As the package is used whole, all of it stays in the bundle.
globalThis.PF = PF
console.log(PF.Util.pathLength(new PF.AStarFinder().findPath(0, 0, 2, 0, grid)))
