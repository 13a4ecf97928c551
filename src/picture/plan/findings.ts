/** What was found in a floor plan, and what is doubtful about it. Points are the picture's pixels. */
import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'

/** What a pixel of a plan can be. */
export const [FLOOR, WALL, WINDOW, DOOR, OUTSIDE] = [0, 1, 2, 3, 4]
/** In meters: the usual width of a room's door. */
export const DOOR_METERS = 0.9
/** How many levels of gray a `view` has. */
export const GRAYS = 16

export interface PlanFindings {
  /** By pixel: `GRAYS` times what it was read as, plus how light it is. */
  readonly view: Raster
  readonly roomCount: number
  readonly doorWidths: readonly number[]
  /** The doors to the outside. */
  readonly entrances: readonly Point[]
  /** A point in each room, or group of them, that has no way to the largest part of the plan. */
  readonly sealedRooms: readonly Point[]
  /** Unlikely doors that were opened since rooms had no other, and gaps in the outer wall that were shut. */
  readonly openedGaps: readonly Point[]
  readonly shutGaps: readonly Point[]
  /** Small outlines that were read as pillars, though they may be furniture or symbols. */
  readonly pillars?: readonly Point[]
}

/** The width of the usual single door, if there is any. Double doors and wide gaps are the fewer. */
export function usualWidthOf(widths: readonly number[]): number | undefined {
  return widths.toSorted((a, b) => a - b)[(widths.length - 1) >> 1]
}
