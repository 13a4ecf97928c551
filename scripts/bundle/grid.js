import * as grid from 'wayfolk/grid'

// This keeps every export in the bundle.
globalThis.grid = grid
const world = grid.World.fromRows(['.....', '.###.', '.....'])
console.log(grid.findRoute(world, { x: 0, y: 0 }, { x: 4, y: 2 }).length)
