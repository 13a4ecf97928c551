import { stepCost } from './steps.js'

const ROUNDING = 1e-9

export const isSameCost = (cost, other) => Math.abs(cost - other) <= ROUNDING * other

const isAt = (point, cell) => point?.x === cell.x && point?.y === cell.y

/** Walks an answer cell by cell. Returns what is wrong with it, or `undefined` if it is valid and optimal. */
export function faultOf(map, query, { points, claimedCost }) {
  if (points.length === 0) return 'no route'
  if (!isAt(points[0], query.from) || !isAt(points.at(-1), query.to)) return 'the route has other ends than the query'
  const costOfStep = (x, y, dx, dy) => stepCost(map, x, y, dx, dy)
  let cost = 0
  for (let i = 1; i < points.length; i++) {
    cost += runCost(costOfStep, points[i - 1], points[i])
    if (cost === Infinity) return `no way from ${JSON.stringify(points[i - 1])} to ${JSON.stringify(points[i])}`
  }
  if (claimedCost !== undefined && !isSameCost(claimedCost, cost)) {
    return `it claims a cost of ${claimedCost}, but its steps cost ${cost}`
  }
  const tolerance = (query.tolerance ?? ROUNDING) * query.cost
  return Math.abs(cost - query.cost) <= tolerance ? undefined : `it costs ${cost}, and the optimum is ${query.cost}`
}

/** The cost of a straight or diagonal run of steps. */
export function runCost(costOfStep, from, to) {
  const width = Math.abs(to.x - from.x)
  const height = Math.abs(to.y - from.y)
  if (!Number.isInteger(width) || !Number.isInteger(height)) return Infinity
  if (width !== 0 && height !== 0 && width !== height) return Infinity
  const dx = Math.sign(to.x - from.x)
  const dy = Math.sign(to.y - from.y)
  let cost = 0
  for (let step = 0; step < Math.max(width, height); step++) {
    cost += costOfStep(from.x + step * dx, from.y + step * dy, dx, dy)
  }
  return cost
}
