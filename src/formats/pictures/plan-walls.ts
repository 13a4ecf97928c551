// The walls of a floor plan, and the notes that say how they were read.
import { WayfolkError } from '../../base/errors.js'
import type { Point } from '../../geometry/point.js'
import type { Pixels } from '../../picture/pixels.js'
import { hasDarkGround } from '../../picture/plan/dark-ground.js'
import { type PlanFindings, usualWidthOf } from '../../picture/plan/findings.js'
import type { Raster } from '../../picture/raster.js'
import type { PictureSettings } from './settings.js'

export const PLAN_RULE = 'It was read as a floor plan: walls, windows and the outside block.'
const OUTSIDE_NOTE =
  "The outside was closed, but for the ground before each entrance. To keep it, set outside to 'open' (--outside open)."
const NO_PLAN_ADVICE = 'To read all that is dark as wall, leave out plan (--plan).'
/** Lettering has many more gaps than this for each room that it seems to enclose. */
const MOST_DOORS_A_ROOM = 8
/** In pixels: narrower doors are often missed. */
const LEAST_CLEAR_DOOR = 6
const COARSE_NOTE =
  'Its doors are only a few pixels wide, so some doors and thin walls may be lost. Use a sharper picture.'
/** How many positions a note lists. */
const MOST_LISTED = 8

/** `inkOf` gives the pixels that the threshold or the colors make wall. The network and its weights are loaded only here. */
export async function planWalls(
  pixels: Pixels,
  settings: PictureSettings,
  inkOf: (invert: boolean) => Raster,
): Promise<{ mask: Raster; findings: PlanFindings }> {
  const { readPlan } = await import('../../picture/plan/read-plan.js')
  const { invert, wallWidth, outside, onProgress } = settings
  const isByInk = choosesInk(settings)
  const isInverted = invert || (!isByInk && hasDarkGround(pixels))
  const plan = await readPlan(isByInk ? pixelsOf(inkOf(isInverted)) : pixels, {
    isInverted: isInverted && !isByInk,
    isOutsideOpen: outside === 'open',
    strokes: wallWidth === undefined ? undefined : { width: wallWidth, ink: inkOf(isInverted) },
    onProgress,
  })
  if (plan !== undefined) return plan
  const [where, advice] = isByInk
    ? [' in the pixels that the options make wall', 'If its lines are light on dark, give invert (--invert).']
    : ['', 'If its lines are light on a clear ground, give the threshold "alpha".']
  throw new WayfolkError(
    'empty-map',
    `No rooms were found${where}, so the picture seems to be blank, or no floor plan. ${advice} ${NO_PLAN_ADVICE}`,
  )
}

/** Whether the user has said which pixels are ink. The reader then sees only those. */
export function choosesInk({ threshold, wallColor, floorColor, terrains }: PictureSettings): boolean {
  return (
    threshold !== 'auto' ||
    (wallColor ?? floorColor) !== undefined ||
    terrains.some(({ terrain }) => terrain.name === 'wall')
  )
}

function pixelsOf({ width, height, data }: Raster): Pixels {
  const rgba = new Uint8Array(4 * data.length).fill(255)
  for (let at = 0; at < data.length; at++) if (data[at] === 1) rgba.fill(0, 4 * at, 4 * at + 3)
  return { width, height, data: rgba }
}

/** `place` turns a pixel into a point of the world. */
export function planNotes(
  findings: PlanFindings,
  { outside }: PictureSettings,
  place: (pixel: Point) => Point,
): string[] {
  const { roomCount, doorWidths, entrances, sealedRooms, openedGaps, shutGaps, pillars = [] } = findings
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`
  const noteOn = (points: readonly Point[], text: string): string[] => {
    const listed = points
      .slice(0, MOST_LISTED)
      .map(place)
      .map(({ x, y }) => `(${Math.round(x)}, ${Math.round(y)})`)
    const more = points.length > MOST_LISTED ? ` and ${points.length - MOST_LISTED} more` : ''
    return points.length === 0 ? [] : [`${text}: ${listed.join(', ')}${more}.`]
  }
  const oddity = oddityOf(findings)
  return [
    `Read as a floor plan with ${count(roomCount, 'room')} and ${count(doorWidths.length, 'door')}, ${entrances.length} of them to the outside.`,
    ...(oddity ? [`The picture may be no floor plan, since ${oddity}. ${NO_PLAN_ADVICE}`] : []),
    ...((usualWidthOf(doorWidths) ?? Infinity) < LEAST_CLEAR_DOOR ? [COARSE_NOTE] : []),
    ...noteOn(sealedRooms, 'Sealed, with no door found to the rest of the plan'),
    ...noteOn(openedGaps, 'Uncertain gaps that were read as doors, since rooms had no other'),
    ...noteOn(shutGaps, `Uncertain gaps in the outer wall, which were ${outside === 'open' ? 'left open' : 'shut'}`),
    ...noteOn(pillars, 'Small outlines that stand free, which were read as pillars'),
    ...(outside === 'open' ? [] : [OUTSIDE_NOTE]),
  ]
}

/** What sets charts, tables and text apart from buildings. */
function oddityOf({ roomCount, doorWidths, sealedRooms }: PlanFindings): string | undefined {
  if (doorWidths.length === 0) return 'it has no doors'
  if (2 * sealedRooms.length > roomCount) return 'most of its rooms are sealed'
  return doorWidths.length > MOST_DOORS_A_ROOM * roomCount ? 'it has so many doors for its rooms' : undefined
}
