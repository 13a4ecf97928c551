/** Sizes the agents for a map, as one would choose a robot for a building. The agents learn nothing of the map by it. */
import { checkPositive, invalidOption } from '../../base/check.js'
import { formatNumber } from '../../base/describe.js'
import { log2, pow } from '../../base/math.js'
import { boundsOfPoints, clamped } from '../../geometry/bounds.js'
import { nextEdge } from '../../geometry/mesh/triangulation.js'
import type { Point } from '../../geometry/point.js'
import { stretchBetween } from '../../geometry/rim.js'
import type { MeshLocation, NavMesh } from '../../nav/mesh/nav-mesh.js'
import { nearestSpots } from '../../nav/mesh/nearest-spots.js'
import { tangentGraphOf } from '../../nav/mesh/tangent-graph.js'
import { gapBetween } from './agent/marker.js'
import type { Build } from './agent/senses.js'
import { GAP_IN_RADII } from './agent/thoroughness.js'

/** Bodies are small enough to pass a door half as wide as the corridors with room to spare. */
const RADII_PER_CORRIDOR = 7
/** A bare room is no corridor: a body sized for its whole width could not get near its corners. */
const LEAST_CORRIDORS_ACROSS = 6
/** As a share of the floor. Passages that hold less, such as the slits between the lines of a stair, are no corridors. */
const SLITS_SHARE = 0.03
/** How often a body that suits even the slits is halved for a goal that only a smaller one could reach. */
const MOST_HALVINGS = 3
/** In radii: the disc that must get through for a body to count as small enough. */
const EASY_FIT = 1.5
/** In radii: how far from the start agents may be released. */
const RELEASE_REACH = 8
const SPEED_IN_RADII = 0.5
const FASTEST_IN_RADII = 0.75
const REACH_IN_CORRIDORS = 9
/** In radii. With less, agents could not see across the narrowest passage that they take. */
const LEAST_REACH = 6 * GAP_IN_RADII
/** In radii. Beyond it, a look would need more readings than it takes to tell a gap from a wall. */
const MOST_USUAL_REACH = 504
const WIDTH_SAMPLES = 2000

/** In world units: the usual width of the free space along its walls, with the slits and without. */
interface PassageWidths {
  readonly withSlits: number
  readonly corridor: number
}

/** Whether a disc can go from one point to another. */
type JoinTest = (radius: number, from: Point, to: Point) => boolean

export function buildFor(
  navMesh: NavMesh,
  from: MeshLocation,
  to: MeshLocation,
  given: { radius?: number; speed?: number; sight?: number },
  joins: JoinTest,
): Build {
  const widths = widthsRound(navMesh, from)
  const radius =
    given.radius === undefined ? fittingRadius(navMesh, from, to, widths, joins) : checkPositive(given.radius, 'radius')
  const usualSight = clamped(REACH_IN_CORRIDORS * widths.corridor, LEAST_REACH * radius, MOST_USUAL_REACH * radius)
  const { speed = SPEED_IN_RADII * radius, sight = usualSight } = given
  if (checkPositive(speed, 'speed') > FASTEST_IN_RADII * radius)
    throw invalidOption('speed', `at most ${formatNumber(FASTEST_IN_RADII * radius)} for this radius`, speed)
  if (checkPositive(sight, 'sight') < LEAST_REACH * radius)
    throw invalidOption('sight', `at least ${formatNumber(LEAST_REACH * radius)} for this radius`, sight)
  return { radius, speed, reach: sight }
}

/** Where the agents are released: beside the start, and out of any nook that they would take for too narrow to leave. */
export function releaseSpot(
  navMesh: NavMesh,
  start: MeshLocation,
  radius: number,
  joins: (from: Point, to: Point) => boolean,
): MeshLocation | undefined {
  const tight = fittingSpot(navMesh, start, radius, RELEASE_REACH * radius)
  const easy = easySpot(navMesh, start, radius)
  return tight && easy && (gapBetween(tight, easy) === 0 || joins(tight, easy)) ? easy : tight
}

/** Whether a body can get to a spot within `limit` of the goal, and see it from there. */
export function canApproach(
  navMesh: NavMesh,
  goal: Point,
  radius: number,
  limit: number,
  getsTo: (spot: Point) => boolean,
): boolean {
  const accepts = (spot: Point): boolean => navMesh.walls.sees(spot.x, spot.y, goal.x, goal.y) && getsTo(spot)
  return nearestSpots(navMesh, radius, goal, { limit, accepts }).locations.length > 0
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
  const sees = (spot: MeshLocation): boolean => navMesh.walls.sees(spot.x, spot.y, location.x, location.y)
  return nearestSpots(navMesh, radius, location, { limit, accepts: sees }).locations[0]
}

/**
 * The lower quartile of the width across the free space, at points spread evenly along the walls that the start's part of
 * it has. In a maze, half of them look down a side passage, which spoils the median. Specks in a photo spoil the quartile, so
 * it is at least half the median. It is rounded to a power of √2, so that a change somewhere in the map seldom moves it.
 */
function widthsRound(navMesh: NavMesh, from: MeshLocation): PassageWidths {
  const { mesh, walls } = navMesh
  const pointAt = (edge: number): [number, number] => [
    mesh.coords[2 * mesh.origins[edge]],
    mesh.coords[2 * mesh.origins[edge] + 1],
  ]
  const own = regionRound(navMesh, from)
    .flatMap((triangle) => [4 * triangle, 4 * triangle + 1, 4 * triangle + 2].filter((edge) => mesh.isFace(edge)))
    .map((edge) => stretchBetween(...pointAt(edge), ...pointAt(nextEdge(edge))))
  const spacing = own.reduce((sum, { length }) => sum + length, 0) / WIDTH_SAMPLES
  const widths: number[] = []
  let along = spacing / 2
  for (const { x, y, dx, dy, length } of own) {
    for (; along < length; along += spacing)
      widths.push(walls.cast(x + along * dx, y + along * dy, -dy, dx, Infinity) < 0 ? 0 : walls.distance)
    along -= length
  }
  widths.sort((a, b) => a - b)
  const usual = Math.max(widths[widths.length >> 2], widths[widths.length >> 1] / 2)
  const { left, top, right, bottom } = boundsOfPoints(own)
  const widest = Math.max(right - left, bottom - top) / LEAST_CORRIDORS_ACROSS
  const rounded = (width: number): number => pow(2, Math.round(2 * log2(Math.min(width, widest))) / 2)
  return { withSlits: rounded(usual), corridor: rounded(Math.max(usual, widestSlit(widths))) }
}

/** Each of the sorted widths stands for a strip of floor as long as itself. */
function widestSlit(widths: readonly number[]): number {
  let floorLeft = SLITS_SHARE * widths.reduce((sum, width) => sum + width, 0)
  let at = 0
  for (; floorLeft > widths[at]; at++) floorLeft -= widths[at]
  return widths[at]
}

/** The triangles that hang together with a location's, in a mesh that is all loaded. */
export function regionRound(navMesh: NavMesh, location: MeshLocation): number[] {
  const { triangleLimit, origins } = navMesh.mesh
  const [{ regions }, [own]] = [tangentGraphOf(navMesh, 0), navMesh.trianglesOf(location)]
  const all = Array.from({ length: triangleLimit }, (_, triangle) => triangle)
  return all.filter((triangle) => origins[4 * triangle] >= 0 && !regions.areApart(own, triangle, Infinity))
}

function fittingRadius(
  navMesh: NavMesh,
  from: MeshLocation,
  to: MeshLocation,
  { corridor, withSlits }: PassageWidths,
  joins: JoinTest,
): number {
  const usual = corridor / RADII_PER_CORRIDOR
  if (!joins(0, from, to)) return usual
  const least = withSlits / RADII_PER_CORRIDOR / pow(2, MOST_HALVINGS)
  for (let radius = usual; radius > least / 2; radius /= 2) {
    const [start, goal] = [from, to].map((end) => easySpot(navMesh, end, radius))
    if (start && goal && joins(EASY_FIT * radius, start, goal)) return radius
  }
  return usual
}
