import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { importLibrary } from '../contestants/library.js'
import { DATA_FOLDER } from '../folders.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted } from '../harness/sampling.js'
import { countOnGoals, faultsOfMove } from '../walkers/judge.js'

const { Walkers } = await importLibrary('wayfolk')
const { readScenario } = await importLibrary('wayfolk/formats')
const { loadWorld } = await importLibrary('wayfolk/node')

const MAPS = ['random-32-32-20', 'warehouse-10-20-10-2-1', 'den520d']
const COUNTS = { full: [100, 500, 1000], quick: [100] }
const MOST_STEPS = 2000
const LEAST_SHARE = 0.99

/** Moving AI's multi-agent instances. It has no timed queries, so it runs itself. */
export const walkers = {
  name: 'walkers',
  title: 'Walkers',
  async run({ mapFilters, quick }, onMapStart) {
    const maps = []
    for (const name of MAPS) {
      if (!isWanted(name, mapFilters)) continue
      const world = await loadWorld(join(DATA_FOLDER, 'mapf', `${name}.map`))
      const queries = await readScenario(readFileSync(join(DATA_FOLDER, 'mapf', `${name}-random-1.scen`)))
      for (const count of new Set(COUNTS[quick ? 'quick' : 'full'].map((most) => Math.min(most, queries.length)))) {
        onMapStart(`${count} on ${name}`)
        maps.push({ name, count, ...measure(world, queries.slice(0, count)) })
      }
    }
    if (maps.length === 0) return undefined
    return ownResults(this, maps, figuresOf(maps))
  },
}

function measure(world, queries) {
  const group = new Walkers(world, { movement: 'orthogonal' })
  const goals = queries.map(({ to }) => world.centerOf(to))
  for (const [at, { from }] of queries.entries()) group.add({ position: world.centerOf(from), goal: goals[at] })
  const faults = []
  const times = []
  let mostOnGoals = 0
  while (times.length < MOST_STEPS && mostOnGoals < goals.length) {
    const before = group.positions
    const start = performance.now()
    group.step()
    times.push(performance.now() - start)
    const after = group.positions
    faults.push(...faultsOfMove(before, after, (point) => world.terrainAt(point) !== 'wall'))
    mostOnGoals = Math.max(mostOnGoals, countOnGoals(after, goals))
  }
  const [firstMs, ...later] = times
  return {
    mostOnGoals,
    steps: times.length,
    firstMs,
    laterMs: later.reduce((sum, time) => sum + time, 0) / later.length,
    contestants: [{ name: 'wayfolk', ours: true, faults, faultCount: faults.length }],
  }
}

function figuresOf(maps) {
  const share = Math.min(...maps.map(({ mostOnGoals, count }) => mostOnGoals / count))
  const collisions = maps.reduce((sum, { contestants }) => sum + contestants[0].faultCount, 0)
  return [
    {
      label: `On their goals at one time within ${MOST_STEPS} steps, worst instance`,
      measured: `${(100 * share).toFixed(1)}%`,
      target: `at least ${100 * LEAST_SHARE}%`,
      met: share >= LEAST_SHARE,
    },
    { label: 'Collisions', measured: String(collisions), target: '0', met: collisions === 0 },
  ]
}
