import { findRoute, prepare } from './library.js'
import { worldOf } from './wayfolk-world.js'

export function setUp(input, { prepared, freshEachPass }) {
  const { movement, firstQuery } = input
  const options = { movement }
  let world
  function makeWorld() {
    world = worldOf(input)
    if (prepared) prepare(world, options)
    // A world builds its search data on first use, and that belongs to the set-up.
    findRoute(world, firstQuery.from, firstQuery.to, options)
  }
  makeWorld()
  return {
    [prepared ? 'wayfolk prepared' : 'wayfolk']: {
      beforePass: freshEachPass ? makeWorld : undefined,
      find: ({ from, to }) => findRoute(world, from, to, options),
      read: ({ points, cost }) => ({ points, claimedCost: cost }),
    },
  }
}
