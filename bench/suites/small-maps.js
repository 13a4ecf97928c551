import { pathfindingOnSmallMaps, wayfolkOnSmallMaps } from '../contestants/entrants.js'
import { dijkstraOn } from '../grid/dijkstra.js'
import { placerOn } from '../grid/placer.js'
import { isWanted, scrambledRandom } from '../harness/sampling.js'
import { KINDS, SIDE, smallMap } from '../small-maps/kinds.js'
import { SMALL_MAP_RULES } from './rules.js'

/** Each query builds its own world or grid from a matrix, and that is timed with the search. */
export const smallMaps = {
  name: 'small-maps',
  title: 'Small maps, built for each search',
  rules: SMALL_MAP_RULES,
  entrants: [wayfolkOnSmallMaps, pathfindingOnSmallMaps],
  *problems({ mapFilters, quick, seed }) {
    for (const kind of KINDS) {
      const name = `${kind} ${SIDE}×${SIDE}`
      if (!isWanted(name, mapFilters)) continue
      const random = scrambledRandom(seed)
      const maps = Array.from({ length: quick ? 200 : 600 }, () => smallMap(kind, random))
      const queries = maps.map((map, mapIndex) => ({ mapIndex, ...joinedEnds(map, random) }))
      yield { name, map: maps, queries: queries.sort((a, b) => a.cost - b.cost) }
    }
  },
  comparisons: [{ contestant: 'wayfolk', target: { mean: 3 } }],
  limits: [],
}

function joinedEnds(map, random) {
  const { freeCell } = placerOn(map, random)
  const cheapestCost = dijkstraOn(map)
  for (;;) {
    const [from, to] = [freeCell(), freeCell()]
    const cost = cheapestCost(from, to)
    if (cost > 0 && cost < Infinity) return { from, to, cost }
  }
}
