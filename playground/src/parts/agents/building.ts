// A building is a square obstacle. As in a strategy game, it is refused where it would shut a way.
import { findRoute, type Point, type RouteOptions, type World } from 'wayfolk'

/** On each side of a building, at most so many points are tested. */
const MOST_PROBES = 50

/** Returns the obstacle's id. `half` is half its side, and `body` says how the agents move. */
export function addBuilding(world: World, point: Point, half: number, body: RouteOptions): number {
  const cell = world.cellAt(point)
  const isJoined = (from: Point, to: Point, options = body): boolean =>
    findRoute(world, from, to, options).status === 'found'
  if (cell === undefined || !isJoined(point, point, {})) throw new Error('Build on open ground.')
  const center = world.centerOf(cell)
  const { radius = world.cellSize } = body
  const reach = half + radius + world.cellSize / 2
  const probes = squareAround(
    center,
    reach,
    Math.min(MOST_PROBES, Math.ceil((4 * reach) / Math.min(radius, world.cellSize))),
  )

  // Every way that the building cuts crosses the probes twice, so it is enough that those stay joined.
  const lastOfRegions: Point[] = []
  const pairs: [Point, Point][] = []
  for (const probe of probes.filter((probe) => isJoined(probe, probe))) {
    const region = lastOfRegions.findIndex((last) => isJoined(last, probe))
    if (region >= 0) pairs.push([lastOfRegions[region], probe])
    lastOfRegions[region >= 0 ? region : lastOfRegions.length] = probe
  }
  const corners = squareAround({ x: center.x, y: center.y }, half, 1)
  const id = world.addObstacle(corners, { floor: center.floor })
  if (pairs.every(([from, to]) => isJoined(from, to))) return id
  world.removeObstacle(id)
  throw new Error('A building there would shut the last way through. To shut it, draw a wall.')
}

/** Points round a square, so many for each side. */
function squareAround(center: Point, half: number, count: number): Point[] {
  const alongs = Array.from({ length: count }, (_, at) => half * ((2 * at) / count - 1))
  const offsets = [
    ...alongs.map((along) => [along, -half]),
    ...alongs.map((along) => [half, along]),
    ...alongs.map((along) => [-along, half]),
    ...alongs.map((along) => [-half, -along]),
  ]
  return offsets.map(([x, y]) => ({ ...center, x: center.x + x, y: center.y + y }))
}
