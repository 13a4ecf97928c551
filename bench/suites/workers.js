import { isDeepStrictEqual } from 'node:util'
import { findRoute, importLibrary } from '../contestants/library.js'
import { worldOf } from '../contestants/wayfolk-world.js'
import { contestantInput } from '../grid/contestant-input.js'
import { readScenarios } from '../grid/moving-ai.js'
import { withTerrainPatches } from '../grid/terrain-patches.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted, spread } from '../harness/sampling.js'
import { geometricMean, median } from '../harness/statistics.js'

const { RoutePool } = await importLibrary('wayfolk/workers')

const SEED = 1
/** From quick queries to slow ones, since the cost of a message weighs most on the quick. */
const CASES = [
  { name: 'brc202d', kind: 'eight neighbors', options: {} },
  { name: 'Paris_1_512', kind: 'eight neighbors', options: {} },
  { name: 'Aftershock', kind: 'any angle', options: { movement: 'any-angle' } },
  { name: 'AR0011SR', kind: 'three terrain costs', options: {}, hasPatches: true },
]
/** A batch holds as many queries as the main thread answers in about this many milliseconds. */
const BATCH_TIME = { full: 800, quick: 200 }
const PASSES = { full: 3, quick: 1 }
const TRIAL_QUERIES = 100
const TARGET = 1.7

/** Times one batch on the main thread, in one worker and in two. It has no peers, so it runs itself. */
export const workers = {
  name: 'workers',
  title: 'Workers',
  async run({ mapFilters, quick }, onMapStart) {
    const maps = []
    for (const problem of CASES.filter(({ name }) => isWanted(name, mapFilters))) {
      onMapStart(problem.name)
      maps.push(await measure(problem, quick ? 'quick' : 'full'))
    }
    return maps.length === 0 ? undefined : ownResults(this, maps, figuresOf(maps))
  },
}

async function measure({ name, kind, options, hasPatches }, depth) {
  const [{ map, queries }] = readScenarios({ mapFilters: [name.toLowerCase()], mostMaps: Infinity })
  const world = worldOf(contestantInput(hasPatches ? withTerrainPatches(map, SEED) : map))
  const alone = (batch) => batch.map(({ from, to }) => findRoute(world, from, to, options))
  const batch = await batchOf(queries, alone, BATCH_TIME[depth])
  const expected = alone(batch).map(withoutCount)
  const [one, two] = [1, 2].map((count) => new RoutePool(world, { workers: count }))
  const ways = {
    main: () => alone(batch),
    one: () => one.findRoutes(batch, options),
    two: () => two.findRoutes(batch, options),
  }
  const times = { main: [], one: [], two: [] }
  const faults = []
  // The first pass warms the workers up and is checked. It does not count.
  for (let pass = 0; pass <= PASSES[depth]; pass++) {
    for (const [way, answer] of Object.entries(ways)) {
      const { result, milliseconds } = await timed(answer)
      if (pass > 0) times[way].push(milliseconds)
      else if (!isDeepStrictEqual(result.map(withoutCount), expected))
        faults.push(`The routes of "${way}" are not those of findRoute.`)
    }
  }
  await Promise.all([one.close(), two.close()])
  const milliseconds = Object.fromEntries(Object.entries(times).map(([way, all]) => [way, median(all)]))
  const contestants = [{ name: 'wayfolk', ours: true, faults, faultCount: faults.length }]
  return { name, kind, queries: batch.length, milliseconds, contestants }
}

/** At any angle, how many nodes a search expands depends on the queries that came before it. */
const withoutCount = (route) => ({ ...route, expanded: undefined })

/** Queries of all lengths, from short to long, repeated if the scenario has too few. */
async function batchOf(queries, alone, batchTime) {
  const trial = spread(queries, TRIAL_QUERIES)
  let milliseconds = Infinity
  for (const start = performance.now(); performance.now() - start < batchTime; ) {
    milliseconds = Math.min(milliseconds, (await timed(() => alone(trial))).milliseconds)
  }
  const length = Math.ceil((trial.length * batchTime) / milliseconds)
  return Array.from({ length }, (_, at) => {
    const { from, to } = queries[Math.floor((at * queries.length) / length)]
    return { from, to }
  })
}

async function timed(work) {
  globalThis.gc?.()
  const start = performance.now()
  const result = await work()
  return { result, milliseconds: performance.now() - start }
}

function figuresOf(maps) {
  return Object.entries({ main: 'the main thread', one: 'one worker' }).map(([way, rival]) => {
    const gains = maps.map(({ milliseconds }) => milliseconds[way] / milliseconds.two)
    const mean = geometricMean(gains)
    return {
      label: `Two workers against ${rival}, on a large batch`,
      measured: `${mean.toFixed(2)}× (worst map ${Math.min(...gains).toFixed(2)}×)`,
      target: `${TARGET}×`,
      met: mean >= TARGET,
    }
  })
}
