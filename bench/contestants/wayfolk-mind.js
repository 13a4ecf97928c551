import { mean } from '../harness/statistics.js'
import { editSpots, setBlock } from '../minds/edits.js'
import { Mind } from './library.js'
import { worldOf } from './wayfolk-world.js'

let map
let world
let mind

export function setUp(input) {
  const { firstQuery } = input
  map = input.map
  world = worldOf(input)
  mind = new Mind(world)
  // The focal points are found on first use, and that belongs to the set-up.
  mind.choose(firstQuery.from, firstQuery.to)
  return {
    'mind.choose': {
      // Where the districts show no way, a mind falls back on an exact search, and that time counts.
      find: ({ from, to }) => mind.choose(from, to) ?? mind.plan(from, to),
      read: ({ passages, points }) => ({ passages, points }),
    },
    'mind.plan': { find: ({ from, to }) => mind.plan(from, to), read: ({ points }) => ({ points }) },
  }
}

/** Each block is put up and taken down again. After each edit, a mind that knows of it makes a choice on the spot. */
export function moreFigures() {
  const nodes = mind.focalPoints.length
  const timeEdit = (spot, terrain) => {
    const start = performance.now()
    setBlock(world, spot, terrain)
    new Mind(world).choose(spot.beside, spot.beside)
    return performance.now() - start
  }
  const spots = editSpots(map)
  const timeAll = (some) => some.flatMap((spot) => [timeEdit(spot, 'wall'), timeEdit(spot, 'ground')])
  timeAll(spots.warmUp)
  return { nodes, editMs: mean(timeAll(spots.timed)) }
}
