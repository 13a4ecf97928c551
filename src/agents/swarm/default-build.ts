/** Sizes the agents for a map, as one would choose a robot for a building. The agents learn nothing of the map by it. */
import { checkPositive, invalidOption } from '../../base/check.js'
import { formatNumber } from '../../base/describe.js'
import type { MeshLocation } from '../../geometry/mesh/locator.js'
import { stretchBetween } from '../../geometry/rim.js'
import type { NavMesh } from '../../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../../nav/mesh/nearest-spots.js'
import type { Build } from './agent/senses.js'
import { GAP_IN_RADII } from './agent/surroundings.js'

/** Bodies are small enough to pass a door half as wide as the corridors with room to spare. */
const RADII_PER_CORRIDOR = 7
/** A bare room is no corridor: a body sized for its whole width could not get near its corners. */
const LEAST_CORRIDORS_ACROSS = 6
/** How often the body is halved for a goal that only a smaller one could reach. */
const MOST_HALVINGS = 3
/** In radii: the disc that must get through for a body to count as small enough. */
const EASY_FIT = 1.5
/** In radii: the least clearance that agents are released with, and how far from the start that may be. */
const TIGHT_FIT = 1.01
const RELEASE_REACH = 8
const SPEED_IN_RADII = 0.5
const FASTEST_IN_RADII = 0.75
const REACH_IN_CORRIDORS = 9
/** In radii. With less, agents could not see across the narrowest passage that they take. */
const LEAST_REACH = 6 * GAP_IN_RADII
const WIDTH_SAMPLES = 2000

export function buildFor(
  navMesh: NavMesh,
  from: MeshLocation,
  to: MeshLocation,
  given: { radius?: number; speed?: number; sight?: number },
): Build {
  const corridor = corridorWidth(navMesh, from)
  const radius =
    given.radius === undefined ? fittingRadius(navMesh, from, to, corridor) : checkPositive(given.radius, 'radius')
  const { speed = SPEED_IN_RADII * radius, sight = Math.max(REACH_IN_CORRIDORS * corridor, LEAST_REACH * radius) } =
    given
  if (checkPositive(speed, 'speed') > FASTEST_IN_RADII * radius)
    throw invalidOption('speed', `at most ${formatNumber(FASTEST_IN_RADII * radius)} for this radius`, speed)
  if (checkPositive(sight, 'sight') < LEAST_REACH * radius)
    throw invalidOption('sight', `at least ${formatNumber(LEAST_REACH * radius)} for this radius`, sight)
  return { radius, speed, reach: sight }
}

/** Where the agents are released: beside the start, and out of any nook that they would take for too narrow to leave. */
export function releaseSpot(navMesh: NavMesh, start: MeshLocation, radius: number): MeshLocation | undefined {
  return easySpot(navMesh, start, radius) ?? fittingSpot(navMesh, start, TIGHT_FIT * radius, RELEASE_REACH * radius)
}

function easySpot(navMesh: NavMesh, end: MeshLocation, radius: number): MeshLocation | undefined {
  return fittingSpot(navMesh, end, EASY_FIT * radius, EASY_FIT * EASY_FIT * radius)
}

/** The nearest spot to a location, in its own part of free space, where a disc fits. */
function fittingSpot(
  navMesh: NavMesh,
  location: MeshLocation,
  radius: number,
  limit: number,
): MeshLocation | undefined {
  const sees = (spot: MeshLocation): boolean => navMesh.walls.index.sees(spot.x, spot.y, location.x, location.y)
  return nearestSpots(navMesh, navMesh.discMeshFor(radius), location, { limit, accepts: sees }).locations[0]
}

/**
 * The lower quartile of the width across the free space, at points spread evenly along the walls that the start's part of
 * it has. In a maze, half of them look down a side passage, which spoils the median. Specks in a photo spoil the quartile, so
 * it is at least half the median. It is rounded to a power of √2, so that a change somewhere in the map seldom moves it.
 */
function corridorWidth({ mesh, walls }: NavMesh, from: MeshLocation): number {
  const { coords, starts, ends } = walls.outline
  const part = mesh.parts[from.triangles[0]]
  const own = [...starts.keys()].filter((wall) => mesh.parts[Math.floor(mesh.wallEdges[wall] / 3)] === part)
  const spacing =
    own.reduce((sum, wall) => sum + Math.sqrt(mesh.squaredLengthOf(mesh.wallEdges[wall])), 0) / WIDTH_SAMPLES
  const widths: number[] = []
  let along = spacing / 2
  for (const wall of own) {
    const [start, end] = [2 * starts[wall], 2 * ends[wall]]
    const { x, y, dx, dy, length } = stretchBetween(coords[start], coords[start + 1], coords[end], coords[end + 1])
    for (; along < length; along += spacing) widths.push(widthAcross(walls, x + along * dx, y + along * dy, -dy, dx))
    along -= length
  }
  widths.sort((a, b) => a - b)
  const usual = Math.max(widths[widths.length >> 2], widths[widths.length >> 1] / 2)
  const spanAlong = (axis: number): number => {
    const values = own.map((wall) => coords[2 * starts[wall] + axis])
    return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b))
  }
  const width = Math.min(usual, Math.max(spanAlong(0), spanAlong(1)) / LEAST_CORRIDORS_ACROSS)
  return 2 ** (Math.round(2 * Math.log2(width)) / 2)
}

function widthAcross({ index }: NavMesh['walls'], x: number, y: number, dx: number, dy: number): number {
  return index.cast(x, y, dx, dy, Infinity) < 0 ? 0 : index.distance
}

function fittingRadius(navMesh: NavMesh, from: MeshLocation, to: MeshLocation, corridor: number): number {
  const usual = corridor / RADII_PER_CORRIDOR
  if (!navMesh.discMeshFor(0).joins(from, to)) return usual
  for (let halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
    const radius = usual / 2 ** halvings
    const [start, goal] = [from, to].map((end) => easySpot(navMesh, end, radius))
    const room = navMesh.discMeshFor(EASY_FIT * radius)
    if (start && goal && room.joins(start, goal)) return radius
  }
  return usual
}
