import { findRoute, World } from 'wayfolk'

const world = World.fromRows(['.....', '.###.', '.....'])
console.log(findRoute(world, { x: 0, y: 0 }, { x: 4, y: 2 }, { movement: 'any-angle' }).length)
