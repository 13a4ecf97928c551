import { building, chasing, ordering, thinking } from '../crowd/under-edits.js'
import { readScenarios } from '../grid/moving-ai.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { frameStatistics } from '../harness/statistics.js'
import { formatNumber, times } from '../report/format.js'

/** Two game maps, a city and rooms. */
const MAPS = ['den520d', 'Aftershock', 'Paris_1_512', '16room_000']
const FRAMES = { full: 450, quick: 120 }
const MOST_TIMES_QUIET = 8
const MOST_FRAMES_TO_OBEY = 2
const MOST_MS_FOR_MINDS = 8

/** The frames of a crowd while buildings go up, orders are given and goals move. */
export const crowdEdits = {
  name: 'crowd-edits',
  title: 'Crowds under edits',
  run({ mapFilters, seed, quick }, onMapStart) {
    const scenarios = readScenarios({ mapFilters, mostMaps: Infinity }).filter(({ name }) => MAPS.includes(name))
    if (scenarios.length === 0) return undefined
    // A game compiles this code in its first seconds.
    for (const scene of [building, thinking]) scene(scenarios[0], seed + 1, FRAMES.quick)
    const maps = scenarios.map((scenario) => {
      onMapStart(scenario.name)
      return measure(scenario, seed, FRAMES[quick ? 'quick' : 'full'])
    })
    return ownResults(this, maps, figuresOf(maps), { seed })
  },
}

function measure(scenario, seed, frames) {
  const [units, orders] = [building, ordering].map((scene) => scene(scenario, seed, frames))
  const [chase, muddyChase] = [false, true].map((hasMud) => chasing(scenario, seed, frames, hasMud))
  const minds = thinking(scenario, seed, frames)
  const runs = {
    units,
    orders,
    chase,
    muddyChase,
    mindsSettingOut: minds.settingOut,
    minds: minds.edits,
    mindChase: minds.chase,
  }
  const faults = Object.values(runs).flatMap((run) => run.faults ?? [])
  return {
    name: scenario.name,
    frames: Object.fromEntries(Object.entries(runs).map(([scene, run]) => [scene, frameStatistics(run.times)])),
    quietMs: units.quietMs,
    longestWait: Math.max(...orders.waits),
    contestants: [ourResult('wayfolk', faults)],
  }
}

function figuresOf(maps) {
  const worst = (label, measureOf, most, format) => {
    const value = Math.max(...maps.map(measureOf))
    return { label: `${label}, worst map`, measured: format(value), target: format(most), met: value <= most }
  }
  const inMs = (value) => `${formatNumber(value)} ms`
  return [
    worst(
      '1,000 units while building: 99th percentile against quiet',
      ({ frames, quietMs }) => frames.units.p99 / quietMs,
      MOST_TIMES_QUIET,
      times,
    ),
    worst(
      'Most frames until an order is obeyed among 2,000',
      ({ longestWait }) => longestWait,
      MOST_FRAMES_TO_OBEY,
      String,
    ),
    worst('100 minds while building: 99th percentile', ({ frames }) => frames.minds.p99, MOST_MS_FOR_MINDS, inMs),
    worst('Ten of 100 minds chasing: 99th percentile', ({ frames }) => frames.mindChase.p99, MOST_MS_FOR_MINDS, inMs),
  ]
}
