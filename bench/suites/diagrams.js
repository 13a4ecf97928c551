import { diagram } from '../diagrams/diagram.js'
import { dijkstraOn } from '../grid/dijkstra.js'
import { isWanted, scrambledRandom } from '../harness/sampling.js'
import { dropIn } from './drop-in.js'
import { DIAGRAM_RULES } from './rules.js'

const module = new URL('../contestants/drop-in-diagrams.js', import.meta.url).href

const SIZES = [
  [20, 15],
  [60, 40],
  [160, 110],
]

/** Each query makes its own grid, and that is timed with the search. */
export const diagrams = {
  name: 'diagrams',
  title: 'Drop-in, a new grid for each connector',
  rules: DIAGRAM_RULES,
  entrants: dropIn.entrants.map((entrant) => ({ ...entrant, module, slow: false })),
  *problems({ mapFilters, quick, seed }) {
    for (const movement of ['orthogonal', 'diagonal']) {
      for (const size of SIZES) {
        const name = `${movement} ${size.join('×')}`
        if (!isWanted(name, mapFilters)) continue
        const random = scrambledRandom(seed)
        const [maps, queries] = [[], []]
        while (maps.length < (quick ? 200 : 600)) {
          const { map, from, to } = diagram(size, movement, random)
          const isFree = [from, to].every(({ x, y }) => map.costs[y * map.columns + x] > 0)
          const cost = isFree ? dijkstraOn(map)(from, to) : Infinity
          if (cost > 0 && cost < Infinity) queries.push({ mapIndex: maps.push(map) - 1, from, to, cost })
        }
        yield { name, map: maps, queries: queries.sort((a, b) => a.cost - b.cost) }
      }
    }
  },
  comparisons: [{ contestant: 'wayfolk/pathfinding', target: { mean: 1, worst: 1 } }],
  limits: [],
}
