/** Where a walk leaves its first room and enters its last. What it does inside those two is not worth telling. */
import { square } from '../base/math.js'
import type { Area } from '../mind/layout/areas/area.js'
import { type Building, isRoomLike, waysOut } from './building.js'
import type { GuideTrail, TrailCrossing } from './trail.js'

/** In square meters: the most that several areas behind one door cover, such as the flights of a stairwell, to pass for a room. */
const LARGEST_POCKET = 40
/** In meters from its door. A landing has that door and two flights. */
const DEEPEST_STAIRWELL = 8
const MOST_WAYS_OF_LANDING = 3

export interface Thresholds {
  /** By a door, or by an opening from a room that has a name. */
  readonly exit: TrailCrossing | undefined
  /** The doors after that. */
  readonly doors: readonly TrailCrossing[]
  /** Whether the last door of all leads into the room that the walk ends in. */
  readonly endsBehindDoor: boolean
}

/** How a walk begins and ends. */
export interface WalkEnds {
  readonly isFromNamedRoom: boolean
  readonly isFromStairs: boolean
  readonly isToStairs: boolean
}

export function thresholdsOf(building: Building, trail: GuideTrail, ends: WalkEnds): Thresholds {
  const { meter } = building
  const { ways } = trail
  const before = (door: TrailCrossing): Area[] => ways.slice(0, ways.indexOf(door) + 1).map(({ from }) => from)
  const after = (door: TrailCrossing): Area[] => ways.slice(ways.indexOf(door)).map(({ into }) => into)
  const isOneRoom = (areas: readonly Area[]): boolean =>
    areas.every(isRoomLike) && (areas.length === 1 || isSmall(building, areas))
  // The mouth of each flight looks like a door. The real one is the outermost.
  const isStairwell = (areas: readonly Area[], length: number): boolean =>
    length < DEEPEST_STAIRWELL * meter && isPocket(building, areas)
  let doors = ways.filter(({ passage }) => building.isDoor(passage))
  if (ends.isFromStairs)
    doors = doors.slice(
      Math.max(
        0,
        doors.findLastIndex((door) => isStairwell(before(door), door.along)),
      ),
    )
  if (ends.isToStairs)
    doors = doors.slice(
      0,
      doors.findIndex((door) => isStairwell(after(door), trail.length - door.along)) + 1 || undefined,
    )
  const opening = ends.isFromNamedRoom && ways[0]?.from.kind === 'room' ? ways[0] : undefined
  const exit = doors.length > 0 && isOneRoom(before(doors[0])) ? doors[0] : opening
  const endsBehindDoor = doors.length > 0 && isOneRoom(after(doors[doors.length - 1]))
  return { exit, doors: doors.filter((door) => door !== exit), endsBehindDoor }
}

/** Whether some areas can be the flights and landings of one stairwell. */
export function isPocket(building: Building, areas: readonly Area[]): boolean {
  return (
    isSmall(building, areas) &&
    areas.every((area) => isRoomLike(area) && waysOut([area]).length <= MOST_WAYS_OF_LANDING)
  )
}

function isSmall({ meter }: Building, areas: readonly Area[]): boolean {
  return areas.reduce((sum, { size }) => sum + size, 0) <= LARGEST_POCKET * square(meter)
}
