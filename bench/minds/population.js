import { Mind } from '../contestants/library.js'
import { worldOf } from '../contestants/wayfolk-world.js'
import { contestantInput } from '../grid/contestant-input.js'
import { liveBytes } from '../harness/live-bytes.js'
import { editSpots, setBlock } from './edits.js'

const MINDS = 10_000
const EDITS = 10
/** Of the queries, which are sorted by length. A mind keeps nothing of a choice, so long ones would only take time. */
const SHORT_SHARE = 0.05

/**
 * The megabytes that a world and its minds take. The minds are made in groups with an edit after each, so that all
 * believe in a world that is no more, and each has chosen a way.
 */
export function populationOn({ name, map, queries }) {
  const spots = editSpots(map).timed.slice(0, EDITS)
  const before = liveBytes()
  const world = worldOf(contestantInput(map))
  const minds = []
  for (const spot of spots) {
    for (let made = 0; made < MINDS / spots.length; made++) minds.push(new Mind(world, { seed: minds.length }))
    setBlock(world, spot, 'wall')
  }
  minds.forEach((mind, at) => {
    const { from, to } = queries[at % Math.ceil(SHORT_SHARE * queries.length)]
    mind.choose(from, to)
  })
  const megabytes = (liveBytes() - before) / 1e6
  // Read after the measurement, so that the minds are still alive during it.
  return { name, minds: minds.length, megabytes }
}
