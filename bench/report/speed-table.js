import { geometricMean } from '../harness/statistics.js'
import { formatNumber, table, times } from './format.js'

const CONTESTANTS = ['wayfolk', 'wayfolk prepared']

const cell = (microseconds, ratios, words) =>
  `${formatNumber(geometricMean(microseconds))} µs (${times(geometricMean(ratios))} ${words})`

const resultsOf = (maps, contestant) =>
  maps.flatMap(({ contestants }) => contestants.filter(({ name }) => name === contestant))

/** Against the named peer, or else against the one that the suite's own comparison takes on each map. */
function againstPeer({ peer, contestants = CONTESTANTS } = {}) {
  return ({ maps, comparisons }) =>
    contestants.map((name) => {
      const ratios = peer
        ? resultsOf(maps, peer).map(({ timesSlowerThan }) => timesSlowerThan[name])
        : comparisons
            .find(({ contestant, measure }) => contestant === name && !measure)
            .ratios.map(({ ratio }) => ratio)
      return cell(
        resultsOf(maps, name).map(({ microseconds }) => microseconds),
        ratios,
        'as fast',
      )
    })
}

/** Against wayfolk itself on the plain map. `time` is the key under which the suite keeps a query's microseconds. */
function againstPlain(time, variant) {
  return ({ maps }) =>
    CONTESTANTS.map((name) => {
      const results = resultsOf(
        maps.filter((map) => map.variant === variant),
        name,
      )
      if (results.length === 0) return ''
      return cell(
        results.map((result) => result[time]),
        results.map(({ ratio }) => ratio),
        'as long',
      )
    })
}

function againstTileCache({ maps }) {
  const microseconds = maps.map(({ rounds }) => 1000 * rounds.edited.mean)
  return [
    cell(
      microseconds,
      maps.map(({ rounds }) => rounds.recast.mean / rounds.edited.mean),
      'as fast',
    ),
  ]
}

/** The kind of world, the job, the suite, what it is compared with, and the row's figures. */
const ROWS = [
  ['Plain', 'Eight neighbors', 'eight', 'The fastest optimal of pathfinding, easystarjs, ngraph.path', againstPeer()],
  ['Plain', 'Four neighbors', 'four', 'l1-path-finder, which always prepares', againstPeer()],
  [
    'Plain',
    'Any angle',
    'any-angle',
    'recast-navigation, which always prepares and is not exact',
    againstPeer({ peer: 'recast-navigation' }),
  ],
  ['Plain', 'City roads', 'roads', 'ngraph.path', againstPeer()],
  [
    'Plain',
    'The drop-in: a `clone` and a search',
    'drop-in',
    'pathfinding',
    againstPeer({ contestants: ['wayfolk/pathfinding'] }),
  ],
  ['Lived-in', 'Three terrain costs', 'terrain', 'The faster of easystarjs and ngraph.path', againstPeer()],
  [
    'Lived-in',
    '100 doors, 300 thin walls, 30 patches of mud',
    'odd-cells',
    'The plain map',
    againstPlain('queryUs', 'doors'),
  ],
  ['Lived-in', 'Five floors with stairs', 'odd-cells', 'The plain map', againstPlain('queryUs', 'floors')],
  ['Changing', 'Ten cells edited since `prepare`', 'odd-cells', 'The plain map', againstPlain('queryUs', 'edits')],
  ['Changing', '200 other cells `blocked` in each query', 'blocked', 'The plain map', againstPlain('blockedUs')],
  [
    'Changing',
    'Any angle, with an edit before each route',
    'any-angle-edits',
    "recast-navigation's tile cache",
    againstTileCache,
  ],
]

/** The README's table: the time of a route in plain, lived-in and changing worlds. */
export function speedTable({ suites }) {
  const rows = ROWS.flatMap(([world, job, suiteName, against, figuresOf]) => {
    const suite = suites.find(({ name }) => name === suiteName)
    if (suite === undefined) return []
    const [atOnce, prepared = ''] = figuresOf(suite)
    return [[world, job, against, atOnce, prepared]]
  })
  return table(['World', 'Job', 'Compared with', 'At once', 'After `prepare`'], rows, 3)
}
