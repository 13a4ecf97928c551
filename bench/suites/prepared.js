import { isDeepStrictEqual } from 'node:util'
import { findRoute, importLibrary, prepare } from '../contestants/library.js'
import { graphOf } from '../contestants/wayfolk-roads.js'
import { worldOf } from '../contestants/wayfolk-world.js'
import { contestantInput } from '../grid/contestant-input.js'
import { readScenarios } from '../grid/moving-ai.js'
import { withTerrainPatches } from '../grid/terrain-patches.js'
import { ownResults } from '../harness/own-results.js'
import { spread } from '../harness/sampling.js'
import { median } from '../harness/statistics.js'
import { millisecondsOf } from '../harness/timing.js'
import { readCities } from '../roads/cities.js'
import { randomQueries } from '../roads/queries.js'

const { readPrepared, writePrepared } = await importLibrary('wayfolk/formats')

const SEED = 1
const COMPARED_ROUTES = 10
/** Loading is short enough to be repeated. Preparing is timed once. */
const LOADS = 3

const GRID_CASES = [
  { kind: 'Eight neighbors', options: {} },
  { kind: 'Three terrain costs', options: {}, hasPatches: true },
  { kind: 'Any angle', options: { movement: 'any-angle' } },
]

/** Times `readPrepared` against `prepare`, each on a new map. It has no timed queries, so it runs itself. */
export const prepared = {
  name: 'prepared',
  title: 'Loading prepared data',
  async run(settings, onMapStart) {
    const maps = []
    for (const problem of problemsOf(settings)) {
      onMapStart(problem.name)
      maps.push(measure(problem))
    }
    return maps.length === 0 ? undefined : ownResults(this, maps, [])
  },
}

function* problemsOf(settings) {
  for (const { name, map, queries } of readScenarios(settings)) {
    for (const { kind, options, hasPatches } of GRID_CASES) {
      const input = contestantInput(hasPatches ? withTerrainPatches(map, SEED) : map)
      yield { name, kind, options, make: () => worldOf(input), queries: spread(queries, COMPARED_ROUTES) }
    }
  }
  for (const { name, city } of readCities(settings)) {
    const queries = randomQueries(city, COMPARED_ROUTES, SEED)
    yield { name, kind: 'Roads', options: {}, make: () => graphOf(city), queries }
  }
}

function measure({ name, kind, options, make, queries }) {
  const original = make()
  const prepareMs = timed(() => prepare(original, options))
  const bytes = writePrepared(original, options)
  let loaded
  const loads = Array.from({ length: LOADS }, () => {
    loaded = make()
    return timed(() => readPrepared(loaded, bytes))
  })
  const differs = ({ from, to }) =>
    !isDeepStrictEqual(findRoute(loaded, from, to, options), findRoute(original, from, to, options))
  const faults = queries.filter(differs).map((query) => `${kind}: loading changes the route ${JSON.stringify(query)}.`)
  const contestants = [{ name: 'wayfolk', ours: true, faults, faultCount: faults.length }]
  return { name, kind, prepareMs, loadMs: median(loads), megabytes: bytes.length / 2 ** 20, contestants }
}

function timed(work) {
  globalThis.gc?.()
  return millisecondsOf(work)
}
