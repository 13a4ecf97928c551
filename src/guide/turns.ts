/** How a visitor knows where to turn: the way ends, or it is such a turning, or it comes just after a named door. */
import { distanceBetween, type Point } from '../geometry/point.js'
import { cross, dot, leftOf, moved, offset } from '../geometry/vectors.js'
import { type Building, outwardOf, type RoomExit, waysOut } from './building.js'
import { type Run, SLIGHT, STRAIGHT_ON, squaredTo } from './runs.js'
import { isSignpost, type Sight } from './sights.js'
import type { StepData } from './step.js'
import type { GuideTrail } from './trail.js'

/** In meters: how near to a turn its turning or its landmark is, and the wall that ends the way. */
const AT_THE_TURN = 3
const WALL_AHEAD = 2.8
/** In meters: where beside a turn a visitor looks for the way to go on. */
const SIDESTEPS = [-2, -1, 1, 2]
/** In meters: how often a visitor looks to the side, and how deep and wide a turning is. */
const GLANCE = 0.2
const SHORTEST_TURNING = 4
const NARROWEST_TURNING = 0.6
const WIDEST_TURNING = 4.5
/** In a door's widths: how far from its middle a look goes through it. */
const DOOR_FRAME = 0.6

/** `before` and its `sights` begin at the last step. */
export function cueOf(
  building: Building,
  trail: GuideTrail,
  before: Run,
  run: Run,
  sights: readonly Sight[],
): Partial<StepData> {
  const { meter } = building
  const corner = trail.pointAt(run.start)
  const cosine = dot(before.heading, run.heading)
  if (cosine < -STRAIGHT_ON) return { sharp: true }
  const slight = cosine > SLIGHT ? { slight: true } : {}
  const areas = trail
    .areasBetween(before.start, run.start + AT_THE_TURN * meter)
    .flatMap((area) => building.roomOf(area))
  const doors = waysOut(new Set(areas)).filter(({ passage }) => building.isDoor(passage))
  if (endsAhead(building, corner, before.heading, doors)) return { ...slight, atEnd: true }
  const count = cosine > SLIGHT ? undefined : turningsUpTo(building, trail, before, run, doors)
  if (count !== undefined) return { count, through: 'opening' }
  const justPassed = sights.findLast(
    (sight) =>
      isSignpost(building, sights, sight) &&
      sight.along < run.start - meter / 2 &&
      distanceBetween(sight.passage.point.position, corner) < AT_THE_TURN * meter,
  )
  return { ...slight, ...building.labelOf(justPassed?.beyond) }
}

/** Whether a wall or a door ends the way a few steps on, and it does not go on a little to one side either. */
function endsAhead(building: Building, corner: Point, heading: Point, doors: readonly RoomExit[]): boolean {
  const { meter } = building
  const walls = building.wallsAt(corner)
  const isStopped = (from: Point, reach: number): boolean =>
    walls.cast(from.x, from.y, heading.x, heading.y, reach) >= 0 ||
    doors.some((door) => isInTheWay(door, from, heading, reach))
  return (
    isStopped(corner, WALL_AHEAD * meter) &&
    SIDESTEPS.map((aside) => moved(corner, leftOf(heading), aside * meter)).every(
      (spot) => !walls.sees(corner.x, corner.y, spot.x, spot.y) || isStopped(spot, 2 * WALL_AHEAD * meter),
    )
  )
}

/**
 * Which turning on its side the turn is, if they are plain to count. They are found by looking sideways, since a layout has
 * no passage where a corridor meets itself.
 */
function turningsUpTo(
  building: Building,
  trail: GuideTrail,
  before: Run,
  run: Run,
  doors: readonly RoomExit[],
): number | undefined {
  const { meter } = building
  const { start, end, heading } = before
  const aside = squaredTo(heading, run.heading)
  const [origin, corner] = [trail.pointAt(start), trail.pointAt(end)]
  const walls = building.wallsAt(origin)
  // The trail rounds its corners, so the look is taken from the line through its middle.
  const middle = trail.pointAt((start + end) / 2)
  const [first, last] = [origin, corner].map((point) => dot(offset(middle, point), heading))
  const gaps: { from: number; to: number }[] = []
  let wasOpen = false
  for (let gone = first - meter; gone < last + AT_THE_TURN * meter; gone += GLANCE * meter) {
    const eye = moved(middle, heading, gone)
    const isOpen: boolean =
      walls.isFree(eye.x, eye.y) &&
      walls.cast(eye.x, eye.y, aside.x, aside.y, SHORTEST_TURNING * meter) < 0 &&
      !doors.some((door) => isInTheWay(door, eye, aside, SHORTEST_TURNING * meter))
    if (isOpen && wasOpen) gaps[gaps.length - 1].to = gone
    else if (isOpen && gone < last + meter) gaps.push({ from: gone, to: gone })
    else if (gone > last + meter) break
    wasOpen = isOpen
  }
  const turnings = gaps.filter(({ from, to }) => to - from >= NARROWEST_TURNING * meter)
  const own = turnings.at(-1)
  if (own === undefined || own.to < last - meter || turnings.some(({ from, to }) => to - from > WIDEST_TURNING * meter))
    return undefined
  // One that the visitor already stands beside may or may not be counted.
  return turnings.length > 1 && turnings[0].from < first + meter ? undefined : turnings.length
}

/** Whether a door lies across a line of sight. */
function isInTheWay({ passage, area }: RoomExit, eye: Point, direction: Point, reach: number): boolean {
  const { point } = passage
  const away = offset(eye, point.position)
  const ahead = dot(away, direction)
  const isInLine = ahead > -point.width && ahead < reach && Math.abs(cross(direction, away)) <= DOOR_FRAME * point.width
  return isInLine && dot(outwardOf(passage, area), direction) > SLIGHT
}
