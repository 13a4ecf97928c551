import { findRoute, prepare } from './library.js'
import { worldOf } from './wayfolk-world.js'

export function setUp(input, { prepared }) {
  const { movement, firstQuery } = input
  const world = worldOf(input)
  const options = { movement }
  if (prepared) prepare(world, options)
  // A world builds its search data on first use, and that belongs to the set-up.
  findRoute(world, firstQuery.from, firstQuery.to, options)
  return {
    [prepared ? 'wayfolk prepared' : 'wayfolk']: {
      find: ({ from, to }) => findRoute(world, from, to, options),
      read: ({ points, cost }) => ({ points, claimedCost: cost }),
    },
  }
}
