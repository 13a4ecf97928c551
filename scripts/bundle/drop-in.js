import PF from 'wayfolk/pathfinding'

const grid = new PF.Grid([
  [0, 1, 0],
  [0, 0, 0],
])
// This keeps every export in the bundle.
globalThis.PF = PF
console.log(PF.Util.pathLength(new PF.AStarFinder().findPath(0, 0, 2, 0, grid)))
