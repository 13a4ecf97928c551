/** What a visitor notices along a run: the doors on each side, and in the wall ahead. */

import type { Handedness } from '../geometry/compass.js'
import { dot, moved, offset } from '../geometry/vectors.js'
import { otherSide } from '../mind/districts.js'
import type { Area, Passage } from '../mind/layout/areas/area.js'
import { rightward, sideOf } from './bearings.js'
import { type Building, isRoomLike, isSameWay, outwardOf, waysOut } from './building.js'
import type { Run } from './runs.js'
import type { GuideSide, StepData } from './step.js'
import type { GuideTrail, TrailCrossing } from './trail.js'

/** In meters: what is no farther on than this is beside the visitor, and not yet to come. */
const ABEAM = 0.4
/** In meters: whether a door this near to that limit is counted depends on where just the visitor stands. */
const DOUBT = 1.2
/** In meters: a door farther to the side is across an open floor, where people miss some. */
const ACROSS_A_ROOM = 3
/** In meters: a door this far from the trail is not passed at all. */
const FARTHEST_ASIDE = 6
/** More doors than this are hard to count. */
const MOST_COUNTED = 3
/** In meters along the trail: from where else a door is looked for, since a column may hide it. */
const GLANCES = [0, -2, 2]
/** In meters: how far in front of a door it is looked at, as its own wall hides it from the side. */
const IN_FRONT = 0.5
/** In meters: doors ahead that are about as far off seem to be in one wall. */
const SAME_WALL = 1.5
/** In meters: a door that is nearer to the visitor's line than all others by this much is the one straight ahead. */
const MORE_IN_LINE = 0.7
/** Of more doors in the wall ahead, only those near the visitor's line are counted. */
const MOST_IN_A_GLANCE = 4

export interface Sight {
  readonly passage: Passage
  readonly beyond: Area
  /** The way that it leads. */
  readonly side: GuideSide
  /** In world units from the run's start: how far on it is, and how far to the right. */
  readonly ahead: number
  readonly right: number
  /** How far along the trail it is passed. */
  readonly along: number
}

/** In the order in which they come. `exit` is listed even if it is hidden. */
export function sightsOn(
  building: Building,
  trail: GuideTrail,
  run: Run,
  hand: Handedness,
  exit?: TrailCrossing,
): Sight[] {
  const { meter } = building
  const { start, end, heading } = run
  // The trail rounds its corners, so a visitor's line is that through its middle.
  const middle = trail.pointAt((start + end) / 2)
  const origin = moved(middle, heading, dot(offset(middle, trail.pointAt(start)), heading))
  const walls = building.wallsAt(middle)
  const areas = new Set(trail.areasBetween(start, end).flatMap((area) => building.roomOf(area)))
  const wanted = exit?.passage
  if (exit !== undefined) areas.add(exit.from)
  const sightOf = (passage: Passage, area: Area): Sight[] => {
    const beyond = otherSide(passage, area)
    const isWanted = passage === wanted
    if (!building.isDoor(passage) && (wanted === undefined || building.isDoor(wanted))) return []
    const outward = outwardOf(passage, area)
    const { position } = passage.point
    const away = offset(origin, position)
    const ahead = dot(away, heading)
    const along = trail.alongNearest(position, start, end)
    const side = sideOf(heading, outward, hand)
    const front = moved(position, outward, -passage.depth / 2 - IN_FRONT * meter)
    const isSeen = (glance: number): boolean => {
      // The wall ahead cannot be seen from the sill of one of its doors.
      const eye = trail.pointAt(Math.max(start, Math.min(along + glance * meter, end - IN_FRONT * meter)))
      return walls.sees(eye.x, eye.y, front.x, front.y)
    }
    const isOnTrail = trail.crossings.some((crossing) => isSameWay(passage, crossing.passage))
    if (!isWanted && (isOnTrail || ahead < (ABEAM - DOUBT) * meter || !GLANCES.some(isSeen))) return []
    return [{ passage, beyond, side, ahead, right: rightward(heading, away, hand), along }]
  }
  const ways = [
    ...waysOut(areas).filter(({ passage }) => !isSameWay(passage, wanted)),
    ...(exit ? [{ passage: exit.passage, area: exit.from }] : []),
  ]
  const sights = ways.flatMap(({ passage, area }) => sightOf(passage, area))
  // Down a side corridor one can see the doors of another.
  const asideOf = ({ along, passage }: Sight): number =>
    rightward(heading, offset(trail.pointAt(along), passage.point.position), hand)
  const isOnItsSide = (sight: Sight): boolean => {
    const aside = sight.side === 'right' ? asideOf(sight) : -asideOf(sight)
    // From the sill of one door, the next in the same wall is in line with the trail.
    return aside > -ABEAM * meter && aside < FARTHEST_ASIDE * meter
  }
  return sights
    .filter((sight) => sight.passage === wanted || !isBeside(sight) || isOnItsSide(sight))
    .sort((a, b) => a.ahead - b.ahead)
}

/** Which door one of some sights is: on its side as they come, or from the left in the wall ahead. */
export function countOf(
  building: Building,
  sights: readonly Sight[],
  wanted: Sight,
): Pick<StepData, 'count' | 'among' | 'after'> {
  const { meter } = building
  const alike = sights.filter(({ side, passage }) => side === wanted.side && building.areAlike(passage, wanted.passage))
  if (isBeside(wanted)) {
    const before = alike.slice(0, alike.indexOf(wanted))
    const count = before.filter(({ ahead }) => ahead >= ABEAM * meter).length + 1
    const isInDoubt = before.some(({ ahead }) => ahead < (ABEAM + DOUBT) * meter)
    const isHard = count > MOST_COUNTED || Math.abs(wanted.right) > ACROSS_A_ROOM * meter || isInDoubt
    const anchor = isHard ? before.findLastIndex((sight) => isSignpost(building, sights, sight)) : -1
    return anchor < 0
      ? { count }
      : { count: before.length - anchor, after: building.labelOf(before[anchor].beyond).name }
  }
  const wall = alike
    .filter(({ ahead }) => Math.abs(ahead - wanted.ahead) < SAME_WALL * meter)
    .sort((a, b) => a.right - b.right)
  const rivals = wall.filter(({ right }) => Math.abs(right) < Math.abs(wanted.right) + MORE_IN_LINE * meter)
  const row = rivals.length > 1 && wall.length <= MOST_IN_A_GLANCE ? wall : rivals
  return { count: row.indexOf(wanted) + 1, ...(row.length > 1 && { among: row.length }) }
}

export function isBeside({ side }: Sight): boolean {
  return side === 'left' || side === 'right'
}

/** Whether it is the door of a room with a name, and that room's only one in sight. */
export function isSignpost(building: Building, sights: readonly Sight[], sight: Sight): boolean {
  const { beyond } = sight
  const isOnly = sights.every((other) => other === sight || other.beyond !== beyond)
  return (
    isBeside(sight) &&
    building.isDoor(sight.passage) &&
    isOnly &&
    isRoomLike(beyond) &&
    building.labelOf(beyond).name !== undefined
  )
}

/** The same sights as from beside one of them. */
export function sightsFrom(
  landmark: Sight,
  sights: readonly Sight[],
  wanted: Sight | undefined,
  meter: number,
): Sight[] {
  const isLeft = (sight: Sight): boolean =>
    sight !== landmark && sight.ahead - landmark.ahead >= (ABEAM - DOUBT) * meter
  return sights
    .filter((sight) => sight === wanted || isLeft(sight))
    .map((sight) => ({ ...sight, ahead: sight.ahead - landmark.ahead }))
}
