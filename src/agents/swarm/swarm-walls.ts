/** Bodies bump into the exact outline of the walls, and sense the few straight lines that Seamstress makes of it. */
import { checkDistance, invalidOption } from '../../base/check.js'
import { formatNumber } from '../../base/describe.js'
import type { Point } from '../../geometry/point.js'
import { edgesOfRings } from '../../geometry/polygons/rings.js'
import { WallIndex } from '../../geometry/wall-index.js'
import { traceWalls } from '../../trace/trace-walls.js'
import type { Floor } from '../../world/floor.js'
import type { World } from '../../world/world.js'

/** In radii. A body's center then never comes near a line, let alone behind one. */
const MOST_TOLERANCE = 0.75
/** In radii, if that is more than a cell. A gap of three radii then still looks wide enough to take. */
const USUAL_TOLERANCE = 0.25
/** In cells. With less, no line can take the place of a staircase. */
const LEAST_USEFUL_TOLERANCE = 0.5

export interface SwarmWalls {
  readonly exact: WallIndex
  readonly sensed: WallIndex
  /** How far apart the two may be, in world units. */
  readonly tolerance: number
}

export function toleranceFor({ frame, shapes }: Floor, radius: number, given: number | undefined): number {
  const most = MOST_TOLERANCE * radius
  if (given === undefined)
    return shapes?.hasArea || most < LEAST_USEFUL_TOLERANCE * frame.cellSize
      ? 0
      : Math.min(most, Math.max(frame.cellSize, USUAL_TOLERANCE * radius))
  if (checkDistance(given, 'tolerance') <= most) return given
  throw invalidOption('tolerance', `at most ${formatNumber(most)} for this radius`, given)
}

export function untraced(exact: WallIndex): SwarmWalls {
  return { exact, sensed: exact, tolerance: 0 }
}

export function tracedWalls(world: World, exact: WallIndex, from: Point, tolerance: number): SwarmWalls {
  if (tolerance === 0) return untraced(exact)
  return { exact, sensed: new WallIndex(edgesOfRings(traceWalls(world, { from, tolerance }).rings)), tolerance }
}
