import * as current from './library.js'
import { worldOf } from './wayfolk-world.js'

let library = current

/** `baseline` is the URL of an earlier build, which then stands in for the current one. */
export async function load({ baseline }) {
  if (baseline) library = await import(baseline)
}

export function setUp(input, { prepared, freshEachPass, baseline }) {
  const { findRoute, prepare } = library
  const name = baseline ? 'baseline' : 'wayfolk'
  const { movement, firstQuery } = input
  const options = { movement }
  let world
  function makeWorld() {
    world = worldOf(input, library)
    if (prepared) prepare(world, options)
    // A world builds its search data on first use, and that belongs to the set-up.
    findRoute(world, firstQuery.from, firstQuery.to, options)
  }
  makeWorld()
  return {
    [prepared ? `${name} prepared` : name]: {
      beforePass: freshEachPass ? makeWorld : undefined,
      find: ({ from, to }) => findRoute(world, from, to, options),
      read: ({ points, cost }) => ({ points, claimedCost: cost }),
    },
  }
}
