// Looks for a width that parts the strokes into two kinds, of which the thicker could be all the walls by itself.
import type { PlanDrawing, Stroke } from './drawing.js'
import { spotOf } from './sheet.js'

/** The ratio from one width tried to the next. */
const WIDTH_STEP = 1.06
/** In pixels: the finest line that shows. */
const FINEST = 0.5
/** Strokes within this ratio of a width could belong to either side. */
const DOUBT_RATIO = 1.15
/** A width parts two kinds if the doubtful strokes are at most this share of the smaller kind. */
const MOST_DOUBT = 0.2
/** How far through a range of such widths the cut is made. */
const CUT_IN_VALLEY = 0.4
/** Walls are at least this many times as wide as the lines that are dropped. */
const LEAST_CONTRAST = 2
/** A stroke is long from this share of the drawing's extent and this many of its own widths. Letters are not. */
const LONG_SHARE = 0.02
const LONG_IN_WIDTHS = 4
/** The least share of all long strokes that the walls make up. */
const LEAST_WALL_SHARE = 0.25
/** The most, in a plan without doors. So few thin strokes are grain, or walls that the picture's edge cuts in half. */
const MOST_WALL_SHARE = 0.92
/** The least share of the walls that stand inside. With less they are only a shell, and thin lines part the rooms. */
const LEAST_INNER_SHARE = 0.12

/** In pixels, or undefined if the walls are no thicker than the rest. `doorPen` is the width of the door arcs, or 0. */
export function findWallWidth(drawing: PlanDrawing, doorPen: number): number | undefined {
  const strokes = drawing.strokes.filter((stroke) => stroke.span >= 2 * stroke.width)
  const long = longStrokes(drawing)
  const widths = findValleys(strokes, long).filter((width) => {
    const mostWallShare = doorPen > 0 ? 1 : MOST_WALL_SHARE
    const walls = long.filter((stroke) => stroke.width >= width)
    const share = lengthOf(walls) / lengthOf(long)
    return share >= LEAST_WALL_SHARE && share < mostWallShare && innerShare(drawing, walls) >= LEAST_INNER_SHARE
  })
  return widths.find((width) => width > doorPen) ?? widths[0]
}

export function longStrokes({ strokes, extent }: PlanDrawing): Stroke[] {
  return strokes.filter(({ span, width }) => span >= Math.max(LONG_SHARE * extent, LONG_IN_WIDTHS * width))
}

/** The widths, from the least, that few strokes come near to. */
function findValleys(strokes: Stroke[], long: Stroke[]): number[] {
  const widest = long.reduce((most, stroke) => Math.max(most, stroke.width), 0)
  const valleys: number[] = []
  let run: number[] = []
  for (let width = FINEST; width <= widest * WIDTH_STEP; width *= WIDTH_STEP) {
    const thin = strokes.filter((stroke) => stroke.width < width)
    const thick = long.filter((stroke) => stroke.width >= width)
    const doubt = lengthOf(long.filter((s) => s.width > width / DOUBT_RATIO && s.width < width * DOUBT_RATIO))
    const isClear = doubt < MOST_DOUBT * Math.min(lengthOf(thin), lengthOf(thick))
    if (isClear && usualWidth(thick) >= LEAST_CONTRAST * usualWidth(thin)) {
      run.push(width)
    } else if (run.length > 0) {
      // Toward the thin side: a lost wall does more harm than a label that stays.
      valleys.push(run[Math.floor(run.length * CUT_IN_VALLEY)])
      run = []
    }
  }
  return valleys
}

function lengthOf(strokes: Stroke[]): number {
  return strokes.reduce((sum, stroke) => sum + stroke.span, 0)
}

/** The width that half of the strokes' length is thinner than. */
export function usualWidth(strokes: Stroke[]): number {
  let left = lengthOf(strokes) / 2
  for (const stroke of [...strokes].sort((a, b) => a.width - b.width)) {
    left -= stroke.span
    if (left <= 0) return stroke.width
  }
  return 0
}

/** The share of the strokes that has others of them, well away, on all four sides. */
function innerShare({ sheet, extent }: PlanDrawing, strokes: Stroke[]): number {
  const spots = strokes.flatMap((stroke) => stroke.cells.map((cell) => spotOf(sheet, cell)))
  const band = Math.max(1, LONG_SHARE * extent)
  const isBetween = (along: 'x' | 'y', across: 'x' | 'y'): boolean[] => {
    const [lows, highs]: number[][] = [[], []]
    for (const spot of spots) {
      const lane = Math.floor(spot[across] / band)
      lows[lane] = Math.min(lows[lane] ?? Infinity, spot[along])
      highs[lane] = Math.max(highs[lane] ?? 0, spot[along])
    }
    return spots.map((spot) => {
      const lane = Math.floor(spot[across] / band)
      return spot[along] > lows[lane] + 2 * band && spot[along] < highs[lane] - 2 * band
    })
  }
  const [inRow, inColumn] = [isBetween('x', 'y'), isBetween('y', 'x')]
  return spots.filter((_, i) => inRow[i] && inColumn[i]).length / spots.length
}
