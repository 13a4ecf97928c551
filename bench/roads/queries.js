import { readFileSync } from 'node:fs'
import { remember } from '../harness/remember.js'
import { seededRandom } from '../harness/sampling.js'
import { cheapestCost } from './dijkstra.js'

const RULES = ['dijkstra.js', 'queries.js'].map((file) => readFileSync(new URL(file, import.meta.url))).join()

/** Random pairs of nodes from short to long. Those that no route joins are left out: only some libraries search then. */
export function randomQueries(city, count, seed) {
  return remember([JSON.stringify([RULES, count, seed]), city.xs, city.ys, city.ends], () => {
    const random = seededRandom(seed)
    const anyNode = () => Math.floor(random() * city.xs.length)
    const queries = []
    while (queries.length < count) {
      const [from, to] = [anyNode(), anyNode()]
      const cost = cheapestCost(city, from, to)
      if (cost < Infinity) queries.push({ from, to, cost })
    }
    return queries.sort((a, b) => a.cost - b.cost)
  })
}
