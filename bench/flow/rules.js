import { floodOn } from '../grid/dijkstra.js'

export { contestantInput } from '../grid/contestant-input.js'

const ROUNDING = 1e-9

/** Holds every cell of a field to Dijkstra's cost. Returns the first that is wrong, or `undefined`. */
export function faultOf(map, query, costs) {
  const best = floodOn(map)(query.to)
  if (costs.length !== best.length) return `it has ${costs.length} costs for ${best.length} cells`
  const isRight = (cost, cell) => costs[cell] === cost || Math.abs(costs[cell] / cost - 1) <= ROUNDING
  const wrong = best.findIndex((cost, cell) => !isRight(cost, cell))
  return wrong < 0 ? undefined : `cell ${wrong} costs ${costs[wrong]}, and the optimum is ${best[wrong]}`
}
