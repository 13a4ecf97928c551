import { findRoute, prepare, reachFrom, World } from '../contestants/library.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { isWanted, pick, scrambledRandom, spread } from '../harness/sampling.js'
import { costFaults, takeTurns } from '../harness/take-turns.js'
import { formatNumber } from '../report/format.js'

const LATTICES = [
  { name: 'hexagons 512×512', size: { columns: 512, rows: 512 }, options: { hex: 'odd-rows' } },
  { name: 'voxels 64×64×64', size: { columns: 64, rows: 64, layers: 64 }, options: {} },
]
const WALL_SHARE = 0.25
const QUERIES = 201
const CHECKED_QUERIES = 4

/** Queries on hexagons and voxels among scattered walls. */
export const lattices = {
  name: 'lattices',
  title: 'Hexagons and voxels',
  run(settings, onMapStart) {
    const maps = LATTICES.filter(({ name }) => isWanted(name, settings.mapFilters)).map((lattice) => {
      onMapStart(lattice.name)
      return { name: lattice.name, contestants: measure(lattice, settings) }
    })
    const figures = maps.flatMap((map) =>
      map.contestants.map(({ name, queryUs }) => ({
        label: `A query of ${name} on ${map.name}`,
        measured: `${formatNumber(queryUs)} µs`,
        target: 'none',
      })),
    )
    return maps.length === 0 ? undefined : ownResults(this, maps, figures)
  },
}

function worldOf({ size, options }, seed) {
  const random = scrambledRandom(seed)
  // The first row is free, so that the first cell is in the large component.
  return World.fromCallback(size, ({ row }) => (row > 0 && random() < WALL_SHARE ? 'wall' : 'ground'), options)
}

function measure(lattice, settings) {
  const worlds = { wayfolk: worldOf(lattice, settings.seed) }
  if (!settings.noPrepare) {
    worlds['wayfolk prepared'] = worldOf(lattice, settings.seed)
    prepare(worlds['wayfolk prepared'])
  }
  const reference = worldOf(lattice, settings.seed)
  const queries = queriesOn(reference, scrambledRandom(settings.seed + 1))
  const checked = spread(queries, CHECKED_QUERIES).map((query) => ({
    ...query,
    cost: findRoute(reference, query.from, query.to, { algorithm: 'dijkstra' }).cost,
  }))
  const finders = Object.values(worlds).map(
    (world) =>
      ({ from, to }) =>
        findRoute(world, from, to),
  )
  const wrong = finders.map((find) => costFaults(find, checked))
  return takeTurns(finders, queries, settings).map((result, at) => ({
    ...result,
    ...ourResult(Object.keys(worlds)[at], [...result.faults, ...wrong[at]]),
  }))
}

/** Random ends among the cells that can be reached from the first, from near to far apart. */
function queriesOn(world, random) {
  const { spots } = reachFrom(world, world.centerOf({ column: 0, row: 0 }))
  const distance = ({ from, to }) => Math.hypot(to.x - from.x, to.y - from.y, (to.z ?? 0) - (from.z ?? 0))
  const end = () => pick(spots, random).position
  return Array.from({ length: QUERIES }, () => ({ from: end(), to: end() })).sort((a, b) => distance(a) - distance(b))
}
