import { stepCost } from './steps.js'

const DX = [1, 0, -1, 0, 1, 1, -1, -1]
const DY = [0, 1, 0, -1, 1, -1, 1, -1]
const LENGTHS = DX.map((dx, direction) => Math.hypot(dx, DY[direction]))

/** Dijkstra's algorithm, as a function of two points. No step costs less than 1, so buckets can stand in for a heap. */
export function dijkstraOn(map) {
  const flood = floodOn(map)
  return (from, to) => flood(from, to)[to.y * map.columns + to.x]
}

/** The same, giving every cell's cost in an array that the next call reuses. Without `to` it covers the whole map. */
export function floodOn(map) {
  const { columns, costs } = map
  const offsets = DX.map((dx, direction) => DY[direction] * columns + dx)
  const exits = costs.map((_, cell) => exitBits(map, cell % columns, Math.floor(cell / columns)))
  const best = new Float64Array(costs.length)

  return (from, to) => {
    const start = from.y * columns + from.x
    const bound = () => (to ? best[to.y * columns + to.x] : Infinity)
    const buckets = [[start]]
    best.fill(Infinity)
    best[start] = 0
    for (let bucket = 0; bucket < buckets.length && bucket < bound(); bucket++) {
      for (const cell of buckets[bucket]) {
        for (let direction = 0, bits = exits[cell]; bits !== 0; direction++, bits >>= 1) {
          if ((bits & 1) === 0) continue
          const next = cell + offsets[direction]
          const cost = best[cell] + (LENGTHS[direction] * (costs[cell] + costs[next])) / 2
          if (cost >= best[next]) continue
          const nextBucket = Math.floor(cost)
          while (buckets.length <= nextBucket) buckets.push([])
          if (best[next] >= nextBucket + 1) buckets[nextBucket].push(next)
          best[next] = cost
        }
      }
      buckets[bucket] = undefined
    }
    return best
  }
}

function exitBits(map, x, y) {
  let bits = 0
  for (let direction = 0; direction < DX.length; direction++) {
    if (stepCost(map, x, y, DX[direction], DY[direction]) < Infinity) bits |= 1 << direction
  }
  return bits
}
