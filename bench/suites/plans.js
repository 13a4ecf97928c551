import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { findRoute, importLibrary, World } from '../contestants/library.js'
import { DATA_FOLDER } from '../folders.js'
import { floodOn } from '../grid/dijkstra.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { isWanted, pick, scrambledRandom, spread } from '../harness/sampling.js'
import { costFaults, takeTurns } from '../harness/take-turns.js'
import { componentsOf } from '../odd-cells/reference.js'
import { sceneOf } from '../odd-cells/scene.js'
import { graphOf } from '../odd-cells/scene-graph.js'
import { formatNumber } from '../report/format.js'

const { loadWorld } = await importLibrary('wayfolk/node')

const PLANS = ['hotel_L2', 'office']
const NAME = PLANS.join(' and ')
const QUERIES = 201
const CHECKED_QUERIES = 6
const STAIRS_COST = 20
const TARGET_MS = 20

const fileOf = (plan) => join(DATA_FOLDER, 'plans', `${plan}.png`)

/** Routes from one real floor plan to another, over a flight of stairs. */
export const plans = {
  name: 'plans',
  title: 'Two floor plans',
  async run(settings, onMapStart) {
    if (!isWanted(NAME, settings.mapFilters) || !PLANS.map(fileOf).every(existsSync)) return undefined
    onMapStart(NAME)
    const random = scrambledRandom(settings.seed)
    const [lower, upper] = [await readFloor(PLANS[0], random), await readFloor(PLANS[1], random)]
    const world = World.fromFloors({ [PLANS[0]]: lower.world, [PLANS[1]]: upper.world })
    world.addLink({ kind: 'stairs', from: lower.stairs, to: upper.stairs, cost: STAIRS_COST })
    const queries = lower.ends
      .map((from, at) => [from, upper.ends[at]])
      .map(([from, to]) => ({ from: from.point, to: to.point, cost: from.cost + STAIRS_COST + to.cost }))
      .sort((a, b) => a.cost - b.cost)
    const find = ({ from, to }) => findRoute(world, from, to)
    const wrong = costFaults(find, spread(queries, CHECKED_QUERIES))
    const [result] = takeTurns([find], queries, settings)
    const contestants = [{ ...result, ...ourResult('wayfolk', [...result.faults, ...wrong]) }]
    const milliseconds = result.queryUs / 1000
    const figure = {
      label: 'A route from one plan to the other, once warm',
      measured: `${formatNumber(milliseconds)} ms`,
      target: `under ${TARGET_MS} ms`,
      met: milliseconds < TARGET_MS,
    }
    return ownResults(this, [{ name: NAME, contestants }], [figure])
  },
}

/** A plan with stairs and ends at random in its largest component. Each end has Dijkstra's cost to the stairs. */
async function readFloor(floor, random) {
  const world = (await loadWorld(fileOf(floor), { plan: true })).inCells()
  // Both floors stay in pixels, as the reference costs are: `fromFloors` would stretch one whose guessed scale differs.
  world.metersPerUnit = 1
  const { columns, rows } = world.size
  const centerOf = (cell) => world.centerOf({ column: cell % columns, row: Math.floor(cell / columns) })
  const costs = new Uint8Array(columns * rows).map((_, cell) => (world.terrainAt(centerOf(cell)) === 'wall' ? 0 : 1))
  const map = { columns, rows, costs, movement: 'diagonal' }
  const graph = graphOf(sceneOf(map))
  const largest = componentsOf(graph).components.reduce((a, b) => (b.length > a.length ? b : a))
  const stairs = pick(largest, random)
  const toStairs = floodOn(map)(graph.pointOf(stairs))
  const pointOf = (cell) => ({ ...centerOf(cell), floor })
  const cells = Array.from({ length: QUERIES }, () => pick(largest, random))
  return { world, stairs: pointOf(stairs), ends: cells.map((cell) => ({ point: pointOf(cell), cost: toStairs[cell] })) }
}
