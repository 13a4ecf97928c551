/** Decides which of a drawing's lines and fills stand in a person's way. */
import { distanceBetween, lengthOf, type Point } from '../../geometry/point.js'
import { squaredDistanceToSegment } from '../../geometry/segment.js'
import { between, cross } from '../../geometry/vectors.js'
import { type Figure, lightnessOf, type Stroke, strokesOf } from './linework.js'
import { overlayTest } from './overlays.js'
import { indexStrokes } from './stroke-index.js'
import { findSwings, isSureSwing, type Swing } from './swings.js'
import { findSpirals, findTreads, treadsOnLayer } from './treads.js'

export interface SortedLines {
  readonly fills: readonly Figure[]
  readonly strokes: readonly Stroke[]
  /** Those of the strokes that may be a way in: lines in the doors' own color, and the rail round a spiral stair. */
  readonly doorLike: ReadonlySet<Stroke>
  readonly swings: readonly Swing[]
  /** The other lines of the doors' layers. */
  readonly doorLines: readonly Stroke[]
  readonly treads: readonly Stroke[]
  /** All the lines of the stairs' layers. */
  readonly stairLines: readonly Stroke[]
  /** The diagonals that mark a lift's car. */
  readonly crosses: readonly Stroke[]
}

/** In meters: the least and the most width of a door's leaf. */
const LEAVES = [0.4, 1.6]
/** In meters: a fill that is thicker on average is a room's color, or if it is dark a block of masonry up to the second. */
const THICKEST_WALL = 0.6
const THICKEST_MASONRY = 1.5
/** In levels of 255, in each channel. */
const DARK = 110
/** Lighter than this is the paper, which hides what is under it. */
const PAPER = 0.97

/** The figures that can be seen on white paper, unless most are white on a dark ground. */
export function visibleFigures(figures: readonly Figure[]): readonly Figure[] {
  const dark = figures.filter(({ color }) => lightnessOf(color) < PAPER)
  const strokeCount = (list: readonly Figure[]): number => list.filter(({ isFilled }) => !isFilled).length
  return 2 * strokeCount(dark) >= strokeCount(figures) ? dark : figures
}

/** `meter` is a meter's length in the figures' units. */
export function sortLines(figures: readonly Figure[], meter: number): SortedLines {
  const shown = visibleFigures(figures).filter(({ role }) => role !== 'clear')
  const solid = solidFillsOf(shown, meter)
  const all = strokesOf(shown.filter((figure) => !figure.isFilled || solid.has(figure)))
  const spirals = findSpirals(all, meter)
  const isInSpiral = (point: Point): boolean => spirals.some(({ hub, radius }) => distanceBetween(hub, point) < radius)
  const arcs = findSwings(all).filter(
    ({ radius, ends }) => radius > LEAVES[0] * meter && radius < LEAVES[1] * meter && !ends.every(isInSpiral),
  )
  const doorColors = ownColorsOf(arcs.filter(isSureSwing), all)
  const swings = arcs.filter((swing) => isSureSwing(swing) || doorColors.has(swing.arc[0].figure.color))
  const isLeafOf = ({ arc: [{ figure: pen }] }: Swing, { figure }: Stroke): boolean =>
    figure.role === pen.role && figure.color === pen.color
  const ofDoors = new Set(
    swings.flatMap((swing) => [...swing.arc, ...swing.spokes.flat().filter((it) => isLeafOf(swing, it))]),
  )
  const others = all.filter((stroke) => !ofDoors.has(stroke))
  const isOverlay = overlayTest(others, swings, meter)
  const rest = others.filter((stroke) => !isOverlay(stroke))
  const treads = new Set([...findTreads(rest, meter), ...spirals.flatMap((spiral) => spiral.treads)])
  const crosses = findCrosses(rest, meter)
  const blocks = (stroke: Stroke): boolean => {
    const { role, isDashed } = stroke.figure
    if (role !== undefined) return role === 'wall' || role === 'window'
    return !isDashed && !treads.has(stroke) && !crosses.has(stroke)
  }
  const strokes = rest.filter(blocks)
  const stairLines = rest.filter(({ figure }) => figure.role === 'stairs')
  const isDoorLike = ({ a, b, figure }: Stroke): boolean =>
    figure.role === undefined && (doorColors.has(figure.color) || (isInSpiral(a) && isInSpiral(b)))
  return {
    fills: [...solid].filter(({ role }) => role !== 'door' && role !== 'stairs'),
    strokes,
    doorLike: new Set(strokes.filter(isDoorLike)),
    crosses: [...crosses],
    swings,
    doorLines: rest.filter(({ figure }) => figure.role === 'door'),
    treads: [...treads, ...treadsOnLayer(stairLines, meter)],
    stairLines,
  }
}

/** A small room has the color of large ones, so a color that mostly fills rooms fills no walls. */
function solidFillsOf(figures: readonly Figure[], meter: number): Set<Figure> {
  const fills = figures.filter(({ isFilled }) => isFilled)
  const thin = new Set(fills.filter((fill) => isMasonry(fill, meter)))
  const votes = new Map<number, number>()
  for (const fill of fills) votes.set(fill.color, (votes.get(fill.color) ?? 0) + (thin.has(fill) ? 1 : -1))
  return new Set([...thin].filter(({ color, role }) => role === 'wall' || (votes.get(color) ?? 0) >= 0))
}

const isDark = (color: number): boolean => Math.max(color >> 16, (color >> 8) & 255, color & 255) < DARK

function isMasonry({ lines, color, role }: Figure, meter: number): boolean {
  if (role === 'wall') return true
  const areas = lines.map(
    (ring) => Math.abs(ring.reduce((sum, a, at) => sum + cross(a, ring[at + 1] ?? ring[0]), 0)) / 2,
  )
  const largest = areas.reduce((a, b) => Math.max(a, b), 0)
  // The other rings are holes in the largest, or else they lie beside it.
  const area = Math.abs(2 * largest - areas.reduce((a, b) => a + b, 0))
  const thickness = (2 * area) / lines.reduce((sum, ring) => sum + lengthOf(ring), 0)
  return thickness < (isDark(color) ? THICKEST_MASONRY : THICKEST_WALL) * meter
}

/** A color that only doors and the like have draws less than this share of what the commonest does. */
const OWN_SHARE = 0.5

/** The colors of swings, unless walls may have them too. Black is never the doors' own. */
function ownColorsOf(swings: readonly Swing[], strokes: readonly Stroke[]): Set<number> {
  const lengths = new Map<number, number>()
  for (const { a, b, figure } of strokes)
    lengths.set(figure.color, (lengths.get(figure.color) ?? 0) + distanceBetween(a, b))
  const most = [...lengths.values()].reduce((a, b) => Math.max(a, b), 0)
  const colors = swings.map(({ arc }) => arc[0].figure.color)
  return new Set(colors.filter((color) => !isDark(color) && (lengths.get(color) ?? 0) < OWN_SHARE * most))
}

/** In meters: the least and the most length of the diagonals that mark a lift's car. */
const DIAGONALS = [1.2, 5]

/** Pairs of lines that halve each other and end in the corners of a box. */
function findCrosses(strokes: readonly Stroke[], meter: number): Set<Stroke> {
  const near = indexStrokes(strokes)
  const slack = 0.1 * meter
  const isDrawn = (from: Point, to: Point): boolean => {
    const middle = between(from, to, 0.5)
    return near(middle, slack).some(({ a, b }) => squaredDistanceToSegment(middle.x, middle.y, a, b) < slack * slack)
  }
  return new Set(
    strokes.filter(({ a, b }) => {
      const [length, middle] = [distanceBetween(a, b), between(a, b, 0.5)]
      if (length < DIAGONALS[0] * meter || length > DIAGONALS[1] * meter) return false
      return near(middle, slack).some(
        (other) =>
          distanceBetween(between(other.a, other.b, 0.5), middle) < slack &&
          Math.abs(distanceBetween(other.a, other.b) - length) < slack &&
          [other.a, other.b].every((corner) => distanceBetween(a, corner) > length / 4 && isDrawn(a, corner)),
      )
    }),
  )
}
