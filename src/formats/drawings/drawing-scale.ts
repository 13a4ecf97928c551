// How many meters a drawing's unit is: by the user, the file, its doors, or at last the plan reader's guess.
import { boundsOfFigures, movedLinework } from '../../picture/linework/linework.js'
import { pictureOf } from '../../picture/linework/paint.js'
import { visibleFigures } from '../../picture/linework/sort-lines.js'
import { swingRadiiOf } from '../../picture/linework/swings.js'
import { DOOR_METERS, usualWidthOf } from '../../picture/plan/findings.js'
import type { DrawingFile } from './drawing-file.js'

/** In meters: the sizes between which a drawing can be of a building. Templates often leave the wrong unit in a file. */
const SIDES = [1.5, 2000]
/** In meters: what a drawing with no clue to its scale is taken to measure. */
const USUAL_SIDE = 30
/** In pixels: the picture in which the plan reader looks for doors, and its margin. */
const SKETCH_SIDE = 1000
const SKETCH_MARGIN = 40
/** The doors overrule the file's unit if they would be this many times too wide or too narrow. */
const MOST_MISFIT = 5

/** `side` is the drawing's length in its units. */
export async function scaleOf(
  file: DrawingFile,
  side: number,
  isPlan: boolean,
): Promise<{ meters: number; note: string }> {
  const fits = (meters: number | undefined): meters is number =>
    meters !== undefined && meters * side >= SIDES[0] && meters * side <= SIDES[1]
  const byDoor = (width: number | undefined): number | undefined => width && DOOR_METERS / width
  const swings = swingRadiiOf(file.figures)
  const bySwings = byDoor(usualWidthOf(swings))
  const stated = file.metersPerUnit
  if (stated !== undefined) {
    const misfit = fits(bySwings) && swings.length > 1 ? Math.max(bySwings / stated, stated / bySwings) : 1
    if (!isPlan || (fits(stated) && misfit < MOST_MISFIT))
      return { meters: stated, note: `A unit is ${stated} m, as the drawing says.` }
  }
  const guessed = (guess: number, source: string): { meters: number; note: string } => {
    const meters = Number(guess.toPrecision(3))
    const doubt = stated === undefined ? '' : ` The drawing says ${stated} m, which fits no building.`
    return { meters, note: `A unit was taken to be ${meters} m, ${source}.${doubt} Give the scale if you know it.` }
  }
  if (fits(bySwings)) return guessed(bySwings, 'from the swings of the doors')
  const byGaps = isPlan ? byDoor(await doorWidthInSketch(file, side)) : undefined
  return fits(byGaps)
    ? guessed(byGaps, 'from the width of the doors')
    : guessed(USUAL_SIDE / side, 'for want of any clue')
}

async function doorWidthInSketch(file: DrawingFile, side: number): Promise<number | undefined> {
  const { readPlan } = await import('../../picture/plan/read-plan.js')
  const figures = visibleFigures(file.figures).filter(({ role }) => role !== 'clear')
  const { left, top, right, bottom } = file.page ?? boundsOfFigures(figures)
  const zoom = SKETCH_SIDE / Math.max(side, right - left, bottom - top)
  const sketch = movedLinework(
    { figures, letterings: [] },
    ({ x, y }) => ({ x: SKETCH_MARGIN + (x - left) * zoom, y: SKETCH_MARGIN + (y - top) * zoom }),
    zoom,
  )
  const [width, height] = [right - left, bottom - top].map((length) => Math.ceil(length * zoom) + 2 * SKETCH_MARGIN)
  const plan = await readPlan(pictureOf(sketch.figures, { width, height }), { isInverted: false, isOutsideOpen: true })
  const door = plan && usualWidthOf(plan.findings.doorWidths)
  return door && door / zoom
}
