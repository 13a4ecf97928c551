import { importLibrary } from '../contestants/library.js'
import { bottleneck, corridor, door, gate, MEASURED_SPEEDS } from '../crowd/experiments.js'
import { times } from '../crowd/scenes.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted, seededRandom } from '../harness/sampling.js'
import { mean } from '../harness/statistics.js'

const library = await importLibrary('wayfolk')

/** `measured` is in people a second, and `tolerance` a share of it. */
const PASSAGES = [
  { name: '3 m bottleneck', experiment: bottleneck, measured: 7.18, tolerance: 0.1, seeds: 100 },
  { name: '0.5 m gate', experiment: gate, measured: 1.16, tolerance: 0.2, seeds: 100 },
]
const CORRIDOR = '1.8 m corridor'
/** In meters a second, as a root mean square. */
const MOST_SPEED_ERROR = 0.15
const QUICK_SEEDS = 3
const DOORS = 'doors of 0.8 to 5 m'
const DOOR_WIDTHS = [0.8, 1, 1.2, 1.6, 2, 2.5, 3, 4, 5]
const QUICK_DOOR_WIDTHS = [0.8, 1.6]
/** Each door is passed in all these ways. */
const DOOR_SCENES = [
  { depth: 0.1, spread: 0, step: 0.05 },
  { depth: 0.1, spread: 4, step: 1 / 60 },
  { depth: 1, spread: 0, step: 1 / 30 },
  { depth: 1, spread: 4, step: 0.1 },
]
/** In people a meter a second. */
const LEAST_DOOR_FLOW = 2.1
const MOST_DOOR_FLOW = 2.55

/** It times nothing, so it runs itself. */
export const pedestrians = {
  name: 'pedestrians',
  title: 'Pedestrians',
  run({ quick, mapFilters }, onMapStart) {
    const maps = [
      ...PASSAGES.map((passage) => [passage.name, () => pass(passage, quick ? QUICK_SEEDS : passage.seeds)]),
      [CORRIDOR, walkCorridor],
      [DOORS, () => passDoors(quick ? QUICK_DOOR_WIDTHS : DOOR_WIDTHS)],
    ]
      .filter(([name]) => isWanted(name, mapFilters))
      .map(([name, measure]) => {
        onMapStart(name)
        return { name, contestants: [], ...measure() }
      })
    if (maps.length === 0) return undefined
    return ownResults(this, maps, maps.flatMap(figuresOf))
  },
}

function pass({ experiment, measured, tolerance }, seeds) {
  const runs = times(seeds, (at) => experiment(library, seededRandom(at + 1)))
  const flows = runs.filter(({ hasStalled }) => !hasStalled).map(({ flow }) => flow)
  const flow = { mean: mean(flows), least: Math.min(...flows), most: Math.max(...flows) }
  const longestPause = Math.max(...runs.map((run) => run.longestPause))
  return { measured, tolerance, seeds, flow, stalls: seeds - flows.length, longestPause }
}

/** A door at which the crowd stalls has no flow. */
function passDoors(widths) {
  const doors = widths.map((width) => {
    const flows = DOOR_SCENES.map((scene, at) => door(library, seededRandom(at + 1), { ...scene, width })).map(
      ({ flow, hasStalled }) => (hasStalled ? 0 : flow / width),
    )
    return { width, mean: mean(flows), least: Math.min(...flows), most: Math.max(...flows) }
  })
  return { doors }
}

function walkCorridor() {
  const speeds = MEASURED_SPEEDS.map(([filled, measured]) => ({
    filled,
    measured,
    ...corridor(library, seededRandom(1), filled),
  }))
  return { speeds, error: Math.sqrt(mean(speeds.map(({ speed, measured }) => (speed - measured) ** 2))) }
}

function figuresOf({ name, flow, measured, tolerance, stalls, seeds, error, doors }) {
  const figure = (label, measured, target, met) => ({ label: `${label}, ${name}`, measured, target, met })
  if (doors !== undefined) {
    const least = Math.min(...doors.map(({ least }) => least))
    const most = Math.max(...doors.map(({ most }) => most))
    return [
      figure(
        'Least people a meter a second',
        least.toFixed(2),
        `at least ${LEAST_DOOR_FLOW}`,
        least >= LEAST_DOOR_FLOW,
      ),
      figure('Most people a meter a second', most.toFixed(2), `at most ${MOST_DOOR_FLOW}`, most <= MOST_DOOR_FLOW),
    ]
  }
  if (flow === undefined)
    return [
      figure(
        'Error of speed against density',
        `${error.toFixed(2)} m/s`,
        `at most ${MOST_SPEED_ERROR} m/s`,
        error <= MOST_SPEED_ERROR,
      ),
    ]
  return [
    figure(
      'People a second',
      flow.mean.toFixed(2),
      `${measured} ± ${100 * tolerance}%`,
      Math.abs(flow.mean / measured - 1) <= tolerance,
    ),
    figure('Stalls', `${stalls} in ${seeds} seeds`, 'none', stalls === 0),
  ]
}
