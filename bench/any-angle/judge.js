/** In cells. The reference lengths have six decimals, and agree with a second method to five. */
const LENGTH_TOLERANCE = 1e-5
/** In cells. The peers compute in 32 bits. */
const END_TOLERANCE = 1e-3
const ROUNDING = 1e-9

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)
const lengthOf = (points) => points.slice(1).reduce((sum, point, at) => sum + distance(points[at], point), 0)
const arrives = (points, { from, to }) =>
  points.length > 0 && distance(points[0], from) <= END_TOLERANCE && distance(points.at(-1), to) <= END_TOLERANCE

/** Returns what is wrong with a line on a grid, or `undefined` if it joins the query's ends and passes no wall. */
export function faultOfLine(map, query, points) {
  if (points.length === 0) return 'no route'
  if (!arrives(points, query)) return 'the route has other ends than the query'
  const collision = firstCollision(map, points)
  return collision && `it passes a wall at ${JSON.stringify(collision)}`
}

/** Returns what is wrong with an any-angle route on a grid, or `undefined` if it is valid and the shortest. */
export function faultOf(map, query, { points, claimedCost }) {
  const fault = faultOfLine(map, query, points)
  if (fault !== undefined) return fault
  const length = lengthOf(points)
  if (claimedCost !== undefined && !(Math.abs(claimedCost - length) <= ROUNDING * length)) {
    return `it claims a cost of ${claimedCost}, but is ${length} long`
  }
  if (Math.abs(length - query.cost) > LENGTH_TOLERANCE) return `it is ${length} long, and the optimum is ${query.cost}`
  return undefined
}

/** By what share of the optimum a route is too long, or `undefined` if it does not join the query's ends. */
export function excessOf(query, { points }) {
  if (!arrives(points, query)) return undefined
  const excess = lengthOf(points) - query.cost
  return Math.abs(excess) <= LENGTH_TOLERANCE ? 0 : excess / query.cost
}

/** Each piece of the route must touch a free cell that the one before leads to, which rules out slipping between corners. */
function firstCollision(map, points) {
  let before
  for (const middle of middlesOfPieces(points)) {
    const cells = cellsTouching(middle).filter(({ x, y }) => isFree(map, x, y))
    if (!cells.some((cell) => before?.some((other) => areJoined(map, cell, other)) ?? true)) return middle
    before = cells
  }
  return undefined
}

/** Cuts the route wherever it crosses a line between cells. */
function* middlesOfPieces(points) {
  for (let at = 1; at < points.length; at++) {
    const [a, b] = [points[at - 1], points[at]]
    const cuts = [0, 1, ...crossings(a.x, b.x), ...crossings(a.y, b.y)].sort((s, t) => s - t)
    for (let cut = 1; cut < cuts.length; cut++) {
      if ((cuts[cut] - cuts[cut - 1]) * distance(a, b) <= ROUNDING) continue
      const share = (cuts[cut - 1] + cuts[cut]) / 2
      yield { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }
    }
  }
}

function* crossings(from, to) {
  for (let line = Math.round(Math.min(from, to)) + 0.5; line < Math.max(from, to); line++) {
    yield (line - from) / (to - from)
  }
}

function cellsTouching(point) {
  const near = (value) => [...new Set([Math.round(value - ROUNDING), Math.round(value + ROUNDING)])]
  return near(point.x).flatMap((x) => near(point.y).map((y) => ({ x, y })))
}

export const isFree = ({ columns, rows, costs }, x, y) =>
  x >= 0 && y >= 0 && x < columns && y < rows && costs[y * columns + x] > 0

const areJoined = (map, a, b) => isFree(map, a.x, b.y) || isFree(map, b.x, a.y)
