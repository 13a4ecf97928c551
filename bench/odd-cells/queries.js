import { readFileSync } from 'node:fs'
import { remember } from '../harness/remember.js'
import { pick, scrambledRandom, spread } from '../harness/sampling.js'
import { cheapestCostOn, componentsOf } from './reference.js'
import { STEPS } from './scene-graph.js'

const FEWEST_QUERIES = 201
const MOST_QUERIES = 600
const CHECKED_QUERIES = 6
const CHECKED_ODD_CELLS = 12

const RULES = ['queries.js', 'reference.js', 'scene-graph.js', '../grid/steps.js', '../harness/sampling.js']
  .map((file) => readFileSync(new URL(file, import.meta.url)))
  .join()

/**
 * The queries to time, and those to check, which have Dijkstra's cost. All have a route, since a refusal takes no
 * search and would flatter the variant.
 */
export function queriesOf({ map, ...additions }, graph, scenario, seed) {
  return remember([JSON.stringify([RULES, map.columns, additions, scenario, seed]), map.costs], () => {
    const random = scrambledRandom(seed)
    const { labels, components } = componentsOf(graph)
    const labelOf = (point) => labels[graph.nodeOf(point)]
    const isJoined = ({ from, to }) => graph.contains(from) && graph.contains(to) && labelOf(from) === labelOf(to)
    const onAnyFloor = (point) =>
      additions.floors > 1 ? { ...point, floor: String(Math.floor(random() * additions.floors)) } : point
    const joined = scenario.map(({ from, to }) => ({ from, to: onAnyFloor(to) })).filter(isJoined)
    const drawn = drawQueries(FEWEST_QUERIES - joined.length, graph, labels, components, random)
    const timed = [...spread(joined, MOST_QUERIES), ...drawn]
    const cheapestCost = cheapestCostOn(graph)
    const checked = [...spread(timed, CHECKED_QUERIES), ...queriesAtOddCells(additions).filter(isJoined)]
    return { timed, checked: checked.map((query) => ({ ...query, cost: cheapestCost(query.from, query.to) })) }
  })
}

/** Random pairs in one component, for a scene that has parted most of the scenario's ends. */
function drawQueries(count, graph, labels, components, random) {
  const starts = count > 0 ? components.filter((nodes) => nodes.length > 1).flat() : []
  return Array.from({ length: Math.min(count, starts.length) }, () => {
    const start = pick(starts, random)
    return { from: graph.pointOf(start), to: graph.pointOf(pick(components[labels[start]], random)) }
  })
}

/** Few of a scenario's routes meet a single odd cell, so these lead right across some, and along links. */
function queriesAtOddCells({ links, thinWalls, painted, edits }) {
  const cells = [thinWalls.map(({ from }) => from), painted, edits].flatMap((all) => spread(all, CHECKED_ODD_CELLS))
  const across = cells.flatMap(({ x, y }) =>
    STEPS.map(({ dx, dy }) => ({ from: { x: x - dx, y: y - dy }, to: { x: x + dx, y: y + dy } })),
  )
  return [...across, ...spread(links, CHECKED_ODD_CELLS).map(({ from, to }) => ({ from, to }))]
}
