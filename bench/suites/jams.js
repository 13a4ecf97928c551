import { importLibrary } from '../contestants/library.js'
import { judge } from '../crowd/promises.js'
import { randomScene } from '../crowd/random-scenes.js'
import { times } from '../crowd/scenes.js'
import { aboutFace, roundAWall, surround } from '../crowd/set-pieces.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted, scrambledRandom } from '../harness/sampling.js'
import { median } from '../harness/statistics.js'
import { formatNumber } from '../report/format.js'

const library = await importLibrary('wayfolk')

const SCENES = { full: 2000, quick: 20 }
const SEEDS = { full: 10, quick: 1 }
const PROMISES = {
  stranded: 'someone with a way does not arrive',
  falseArrivals: 'an arrival is false',
  silent: 'a state or an event is untrue',
  throughWalls: 'an edit puts a body beyond a wall',
}
/** Each is judged by its worst seed. */
const SET_PIECES = [
  { name: 'Units a second round the end of a wall', measure: roundAWall, least: 22 },
  { name: 'Of 30 attackers, in range of a boss', measure: (...given) => surround(...given).inRange, least: 16 },
  { name: 'Seconds for a 10×10 block to turn about', measure: aboutFace, most: 45 },
]

/** Whether all who can get there do. It times nothing, so it runs itself. */
export const jams = {
  name: 'jams',
  title: 'Jams',
  run({ quick, mapFilters, seed }, onMapStart) {
    const size = quick ? 'quick' : 'full'
    const maps = [
      ...SET_PIECES.map((piece) => [piece.name, () => play(piece, SEEDS[size])]),
      ['Random scenes', () => ({ scenes: playRandom(SCENES[size], seed) })],
    ]
      .filter(([name]) => isWanted(name, mapFilters))
      .map(([name, measure]) => {
        onMapStart(name)
        return { name, contestants: [], ...measure() }
      })
    return maps.length === 0 ? undefined : ownResults(this, maps, maps.flatMap(figuresOf), { seed })
  },
}

function play({ measure, least, most }, seeds) {
  const values = times(seeds, (at) => measure(library, at + 1))
  return { least, most, range: [Math.min(...values), median(values), Math.max(...values)] }
}

function playRandom(count, firstSeed) {
  const runs = times(count, (at) => {
    const seed = firstSeed + at
    const scene = randomScene(library, scrambledRandom(seed))
    return { seed, layout: scene.name, ...judge(library, scene, seed) }
  })
  const failing = (promise) => runs.filter(({ faults }) => faults[promise].length > 0).map(({ seed }) => seed)
  const layouts = [...new Set(runs.map(({ layout }) => layout))].sort().map((name) => {
    const own = runs.filter(({ layout }) => layout === name)
    const seconds = own.map((run) => run.seconds)
    const agents = own.reduce((sum, run) => sum + run.agents, 0)
    return { name, scenes: own.length, agents, median: median(seconds), longest: Math.max(...seconds) }
  })
  return { count, layouts, failed: Object.fromEntries(Object.keys(PROMISES).map((key) => [key, failing(key)])) }
}

function figuresOf({ name, scenes, range, least, most }) {
  if (scenes !== undefined)
    return Object.entries(PROMISES).map(([promise, text]) => ({
      label: `Random scenes in which ${text}`,
      measured: `${scenes.failed[promise].length} of ${formatNumber(scenes.count)}`,
      target: 'none',
      met: scenes.failed[promise].length === 0,
    }))
  const worst = least === undefined ? range[2] : range[0]
  const met = least === undefined ? worst <= most : worst >= least
  return [{ label: `${name}, worst seed`, measured: formatNumber(worst), target: String(least ?? most), met }]
}
