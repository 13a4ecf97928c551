import { timeEdits } from '../any-angle/under-edits.js'
import { timeVariants, VARIANTS } from '../any-angle/variants.js'
import { readScenarios } from '../grid/moving-ai.js'
import { multipleFigure } from '../harness/multiples.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { shortTripFigures } from '../harness/short-trip.js'
import { frameStatistics, geometricMean } from '../harness/statistics.js'
import { times } from '../report/format.js'

/** Four game maps, a city and rooms. */
const MAPS = ['AR0011SR', 'Aftershock', 'brc202d', 'den520d', 'Paris_1_512', '16room_000']
const ROUNDS = { full: 400, quick: 100 }
const TIMES_AS_FAST_AS_RECAST = 1.5
const MOST_TIMES_STILL = 5

/** Any-angle routes while buildings come and go, and with a body, a range, a link or mud. */
export const anyAngleEdits = {
  name: 'any-angle-edits',
  title: 'Any angle under edits',
  run(settings, onMapStart) {
    const scenarios = readScenarios({ ...settings, mostMaps: Infinity }).filter(({ name }) => MAPS.includes(name))
    if (scenarios.length === 0) return undefined
    const maps = scenarios.map((scenario) => {
      onMapStart(scenario.name)
      const edits = timeEdits(scenario, settings.seed, ROUNDS[settings.quick ? 'quick' : 'full'])
      const variants = timeVariants(scenario, settings)
      return {
        name: scenario.name,
        rounds: Object.fromEntries(Object.entries(edits.times).map(([name, list]) => [name, frameStatistics(list)])),
        variants,
        contestants: [ourResult('wayfolk', [...edits.faults, ...variants.flatMap(({ faults }) => faults)])],
      }
    })
    return ownResults(this, maps, figuresOf(maps), { seed: settings.seed })
  },
}

function figuresOf(maps) {
  const ratios = (ratioOf) => maps.map((map) => ({ map: map.name, ratio: ratioOf(map) }))
  const gains = maps.map(({ rounds }) => rounds.recast.mean / rounds.edited.mean)
  const variantFigures = (isPrepared) =>
    VARIANTS.map(({ title, atMost }) =>
      multipleFigure(
        `${title}${isPrepared ? ', prepared' : ''}, against a point`,
        ratios(({ variants }) => variants.find((one) => one.title === title && one.isPrepared === isPrepared).ratio),
        atMost,
      ),
    )
  return [
    {
      label: "An edit and a route, times as fast as recast-navigation's tile cache",
      measured: `${times(geometricMean(gains))}, at worst ${times(Math.min(...gains))}`,
      target: times(TIMES_AS_FAST_AS_RECAST),
      met: geometricMean(gains) >= TIMES_AS_FAST_AS_RECAST,
    },
    multipleFigure(
      'An edit and a route, against a route on the still map',
      ratios(({ rounds }) => rounds.edited.mean / rounds.still.mean),
      MOST_TIMES_STILL,
    ),
    ...[false, true].flatMap(variantFigures),
    ...shortTripFigures('any-angle', 'route'),
  ]
}
