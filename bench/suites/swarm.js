import { importLibrary } from '../contestants/library.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted } from '../harness/sampling.js'
import { mean, median } from '../harness/statistics.js'
import { figuresOf } from '../swarm/figures.js'
import { CORNERS, PICTURES, perfectMaze, readPicture, turnedMaze } from '../swarm/problems.js'
import { seamstressSavings } from '../swarm/seamstress.js'
import { wallEdgesOf } from '../swarm/wall-judge.js'
import { watch } from '../swarm/watch.js'

const { Swarm } = await importLibrary('wayfolk')

const AGENTS = 10
const RUNS = { full: { picture: 10, turned: 1000, perfect: 50 }, quick: { picture: 1, turned: 40, perfect: 3 } }

const seeds = (count) => Array.from({ length: count }, (_, at) => at + 1)

/** It has no queries and no peers, so it runs itself. */
export const swarm = {
  name: 'swarm',
  title: 'Swarm',
  async run({ quick, passes, mapFilters }, onMapStart) {
    const runs = quick ? RUNS.quick : RUNS.full
    const parts = [
      ...PICTURES.map(([folder, name]) => [name, () => inPicture(folder, name, runs.picture, passes)]),
      ['Turned mazes', () => inTurnedMazes(runs.turned)],
      ['Perfect 32×32 mazes', () => inPerfectMazes(runs.perfect)],
    ]
    const maps = []
    for (const [name, measure] of parts) {
      if (!isWanted(name, mapFilters)) continue
      onMapStart(name)
      maps.push({ name, ...(await measure()) })
    }
    if (maps.length === 0) return undefined
    return ownResults(this, maps, figuresOf(maps), { passes })
  },
}

async function inPicture(folder, name, count, passes) {
  const { load, ends } = await readPicture(folder, name)
  const world = await load()
  const edges = wallEdgesOf(world)
  const runs = seeds(count).map((seed) => watch(new Swarm(world, { ...ends, seed }), edges))
  // A seed repeats its run, so the first is timed again without the checks. Its steps bound one that would not end.
  const timings = []
  for (let pass = 0; pass < passes; pass++) {
    const start = performance.now()
    const timed = new Swarm(await load(), { ...ends, seed: 1 })
    const released = performance.now()
    timed.step(runs[0].steps)
    const end = performance.now()
    timings.push({ whole: (end - start) / 1000, stepping: (end - released) / 1000 })
  }
  const seconds = median(timings.map(({ whole }) => whole))
  const agentStepsPerSecond = runs[0].agentSteps / median(timings.map(({ stepping }) => stepping))
  const swarm = new Swarm(world, ends)
  const seamstress = swarm.tolerance > 0 ? seamstressSavings(swarm, passes) : undefined
  return { part: 'picture', ...summarize(runs), seconds, agentStepsPerSecond, seamstress }
}

function inTurnedMazes(count) {
  const runs = seeds(count).map((seed) => {
    const world = turnedMaze(seed)
    return watch(new Swarm(world, { ...CORNERS, seed }), wallEdgesOf(world))
  })
  return { part: 'turned', ...summarize(runs) }
}

function inPerfectMazes(count) {
  const mazes = seeds(count).map((seed) => {
    const world = perfectMaze(seed)
    const edges = wallEdgesOf(world)
    const run = (agents, runSeed) => watch(new Swarm(world, { ...CORNERS, agents, seed: runSeed }), edges)
    return { together: run(AGENTS, seed), apart: seeds(AGENTS).map((agent) => run(1, AGENTS * seed + agent)) }
  })
  const alone = mazes.flatMap(({ apart }) => apart)
  const summary = summarize(
    mazes.map(({ together }) => together),
    alone,
  )
  if (summary.contestants[0].faultCount > 0) return { part: 'perfect', ...summary }
  const teamwork = {
    first: summary.firstArrival,
    last: summary.lastArrival,
    alone: mean(alone.map(({ lastArrival }) => lastArrival)),
    lastApart: mean(mazes.map(({ apart }) => Math.max(...apart.map(({ lastArrival }) => lastArrival)))),
  }
  return { part: 'perfect', ...summary, teamwork }
}

/** `runs` are those of ten agents, by seed. Runs of one agent count only for faults and steps. */
function summarize(runs, alone = []) {
  const arrived = runs.filter(({ allArrived }) => allArrived)
  const faults = [
    ...runs.flatMap((run, at) => run.faults.map((fault) => `seed ${at + 1}: ${fault}`)),
    ...alone.flatMap((run, at) => run.faults.map((fault) => `seed ${Math.floor(at / AGENTS) + 1}, alone: ${fault}`)),
  ]
  const total = (field) => [...runs, ...alone].reduce((sum, run) => sum + run[field], 0)
  const meanOf = (field) => (arrived.length > 0 ? mean(arrived.map((run) => run[field])) : undefined)
  return {
    runs: runs.length,
    arrivedRuns: arrived.length,
    firstArrival: meanOf('firstArrival'),
    lastArrival: meanOf('lastArrival'),
    agentSteps: total('agentSteps'),
    wallSteps: total('wallSteps'),
    contestants: [{ name: 'wayfolk', ours: true, faults, faultCount: faults.length }],
  }
}
