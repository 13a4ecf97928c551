import { mean, median } from '../harness/statistics.js'
import { editSpots, setBlock } from '../minds/edits.js'
import { Mind } from './library.js'
import { worldOf } from './wayfolk-world.js'

const REBUILDS = 3

let given
let world
let mind

export function setUp(input) {
  const { firstQuery } = input
  given = input
  world = worldOf(input)
  mind = new Mind(world)
  // Districts are built as trips need them. The peer builds the whole map at once, so all of them belong to the set-up.
  void mind.districts
  mind.choose(firstQuery.from, firstQuery.to)
  return { 'mind.plan': { find: ({ from, to }) => mind.plan(from, to), read: ({ points }) => ({ points }) } }
}

/**
 * Each block is put up and taken down again. After each edit, a mind that knows of it makes a choice on the spot.
 * Edits run compiled code, so they are compared with a build that does too.
 */
export function moreFigures() {
  const nodes = mind.focalPoints.length
  const timeEdit = (spot, terrain) =>
    millisecondsOf(() => {
      setBlock(world, spot, terrain)
      new Mind(world).choose(spot.beside, spot.beside)
    })
  const spots = editSpots(given.map)
  const timeAll = (some) => some.flatMap((spot) => [timeEdit(spot, 'wall'), timeEdit(spot, 'ground')])
  timeAll(spots.warmUp)
  const editMs = mean(timeAll(spots.timed))
  return {
    nodes,
    editMs,
    rebuildMs: median(Array.from({ length: REBUILDS }, () => millisecondsOf(() => setUp(given)))),
  }
}

function millisecondsOf(work) {
  const start = performance.now()
  work()
  return performance.now() - start
}
