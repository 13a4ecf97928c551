import { findRoute, World } from 'wayfolk/grid'

const world = World.fromRows(['.....', '.###.', '.....'])
console.log(findRoute(world, { x: 0, y: 0 }, { x: 4, y: 2 }).length)
