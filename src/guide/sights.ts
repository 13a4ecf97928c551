/** What a visitor notices along a run: the doors and turnings on each side, and in the wall ahead. */
import type { Point } from '../geometry/point.js'
import { dot, moved, offset } from '../geometry/vectors.js'
import { otherSide } from '../mind/districts.js'
import type { Area, Passage } from '../mind/layout/areas/area.js'
import { type Handedness, rightward, sideOf } from './bearings.js'
import { type Building, isWithinRoom, outwardOf } from './building.js'
import type { Run } from './runs.js'
import type { GuideSide } from './step.js'
import type { Trail } from './trail.js'

/** In meters: what is no farther on than this is beside the visitor, and not yet to come. */
const ABEAM = 0.4
/** In meters: how far in front of a door it is looked at, as its own wall hides it from the side. */
const IN_FRONT = 0.5

export interface Sight {
  readonly passage: Passage
  readonly beyond: Area
  readonly isDoor: boolean
  /** The way that it leads. */
  readonly side: GuideSide
  /** In world units from the run's start: how far on it is, and how far to the right. */
  readonly ahead: number
  readonly right: number
  /** How far along the trail it is passed. */
  readonly along: number
}

/** In the order in which they come. `wanted` is listed even if it is hidden. */
export function sightsOn(building: Building, trail: Trail, run: Run, hand: Handedness, wanted?: Passage): Sight[] {
  const { meter } = building
  const { start, end, heading } = run
  const origin = trail.pointAt(start)
  const walls = building.wallsAt(origin)
  const areas = new Set(trail.areasBetween(start, end).flatMap((area) => building.roomOf(area)))
  const exit = trail.crossings.find(({ passage }) => passage === wanted)
  if (exit !== undefined) areas.add(exit.from)
  const sightOf = (passage: Passage, area: Area): Sight[] => {
    const beyond = otherSide(passage, area)
    const isWanted = passage === wanted && area === exit?.from
    if (!isWanted && (isWithinRoom(passage) || passage === wanted || (areas.has(beyond) && !building.isDoor(passage))))
      return []
    const outward = outwardOf(passage, area)
    const { position } = passage.point
    const away = offset(origin, position)
    const ahead = dot(away, heading)
    const along = trail.alongNearest(position, start, end)
    const [eye, front] = [trail.pointAt(along), moved(position, outward, -passage.depth / 2 - IN_FRONT * meter)]
    if (!isWanted && (ahead < ABEAM * meter || !walls.sees(eye.x, eye.y, front.x, front.y))) return []
    const side = sideOf(heading, outward, hand)
    return [
      { passage, beyond, isDoor: building.isDoor(passage), side, ahead, right: rightward(heading, away, hand), along },
    ]
  }
  return [...areas]
    .flatMap((area) => area.passages.flatMap((passage) => sightOf(passage, area)))
    .sort((a, b) => a.ahead - b.ahead)
}

/** Which of its kind one of some sights is: on its side as they come, or from the left in the wall ahead. */
export function countOf(sights: readonly Sight[], wanted: Sight, meter: number): { count: number; among?: number } {
  const alike = sights.filter(({ side, isDoor }) => side === wanted.side && isDoor === wanted.isDoor)
  if (wanted.side === 'left' || wanted.side === 'right') return { count: alike.indexOf(wanted) + 1 }
  const row = alike
    .filter(({ ahead }) => Math.abs(ahead - wanted.ahead) < SAME_WALL * meter)
    .sort((a, b) => a.right - b.right)
  return { count: row.indexOf(wanted) + 1, ...(row.length > 1 && { among: row.length }) }
}

/** In meters: doors ahead that are about as far off seem to be in one wall. */
const SAME_WALL = 1.5

/** Whether a wall or a door ends the way, a few steps on from a point. */
export function endsAhead(building: Building, point: Point, heading: Point): boolean {
  return building.wallsAt(point).cast(point.x, point.y, heading.x, heading.y, WALL_AHEAD * building.meter) >= 0
}

/** In meters. */
const WALL_AHEAD = 2.8
