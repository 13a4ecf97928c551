import { findRoute, prepare } from '../contestants/library.js'
import { worldOf } from '../contestants/wayfolk-world.js'
import { contestantInput } from '../grid/contestant-input.js'
import { dijkstraOn } from '../grid/dijkstra.js'
import { readScenarios } from '../grid/moving-ai.js'
import { placerOn } from '../grid/placer.js'
import { multipleFigure } from '../harness/multiples.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { scrambledRandom, shuffled, spread } from '../harness/sampling.js'
import { mean, median } from '../harness/statistics.js'
import { describeFault } from '../harness/summarize.js'

const BLOCKED_CELLS = 200
const AT_MOST = 2
const QUERIES = 300
const CHECKED_QUERIES = 5
/** Each turn times all queries without blocked cells, and then with. The first ones only let the code compile. */
const TURNS = { full: 9, quick: 3 }
const WARM_UP_TURNS = 3

/** A query with blocked cells against the same query without. Each timed query has cells that no other has had. */
export const blocked = {
  name: 'blocked',
  title: 'Blocked cells',
  run(settings, onMapStart) {
    const maps = readScenarios(settings).map((scenario) => {
      onMapStart(scenario.name)
      return measureMap(scenario, settings)
    })
    if (maps.length === 0) return undefined
    const figures = maps[0].contestants.map(({ name }, at) =>
      multipleFigure(
        `A query of ${name} with ${BLOCKED_CELLS} blocked cells, against one without`,
        maps.map((map) => ({ map: map.name, ratio: map.contestants[at].ratio })),
        AT_MOST,
      ),
    )
    return ownResults(this, maps, figures, { seed: settings.seed })
  },
}

function measureMap({ name, map, queries }, { seed, quick, noPrepare }) {
  const { cellWhere } = placerOn(map, scrambledRandom(seed))
  const draw = (count) =>
    shuffled(spread(queries, count), seed).map(({ from, to }) => {
      // A blocked goal would be refused at once.
      const isFree = ({ x, y }) =>
        map.costs[y * map.columns + x] > 0 && ![from, to].some((end) => end.x === x && end.y === y)
      return { from, to, blocked: Array.from({ length: BLOCKED_CELLS }, () => cellWhere(isFree)) }
    })
  const checked = draw(CHECKED_QUERIES).map((query) => ({ ...query, cost: costWithWalls(map, query) }))
  const turns = Array.from({ length: WARM_UP_TURNS + TURNS[quick ? 'quick' : 'full'] }, () => draw(QUERIES))
  const world = worldOf(contestantInput(map))
  const contestants = [measure('wayfolk', world, turns, checked)]
  if (!noPrepare) {
    prepare(world)
    contestants.push(measure('wayfolk prepared', world, turns, checked))
  }
  const cutOff = mean(turns[0].map(({ from, to, blocked }) => +(findRoute(world, from, to, { blocked }).cost === null)))
  return { name, contestants, cutOff }
}

function measure(contestant, world, turns, checked) {
  const timed = turns
    .map((queries) => ({
      plainUs: microsecondsEach(queries, ({ from, to }) => findRoute(world, from, to)),
      blockedUs: microsecondsEach(queries, ({ from, to, blocked }) => findRoute(world, from, to, { blocked })),
    }))
    .slice(WARM_UP_TURNS)
  const faults = checked.flatMap(({ from, to, blocked, cost }) => {
    const found = findRoute(world, from, to, { blocked }).cost ?? Infinity
    const isRight = found === cost || Math.abs(found - cost) < 1e-6
    return isRight ? [] : describeFault({ from, to }, `it costs ${found}, and the optimum is ${cost}`)
  })
  return {
    ...ourResult(contestant, faults),
    plainUs: median(timed.map(({ plainUs }) => plainUs)),
    blockedUs: median(timed.map(({ blockedUs }) => blockedUs)),
    ratio: median(timed.map(({ plainUs, blockedUs }) => blockedUs / plainUs)),
  }
}

/** In processor time, which other programs on the machine change less than the clock's. */
function microsecondsEach(queries, find) {
  const before = process.cpuUsage()
  for (const query of queries) find(query)
  const { user, system } = process.cpuUsage(before)
  return (user + system) / queries.length
}

function costWithWalls(map, { from, to, blocked }) {
  const costs = map.costs.slice()
  for (const { x, y } of blocked) costs[y * map.columns + x] = 0
  return dijkstraOn({ ...map, costs })(from, to)
}
