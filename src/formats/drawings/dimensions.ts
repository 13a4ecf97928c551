// Finds dimensions that no layer names: a measure beside a line, midway between two ticks or arrowheads.
import { distanceBetween } from '../../geometry/point.js'
import { between, cross, dot, headingOf, offset } from '../../geometry/vectors.js'
import { type Lettering, type Linework, type Stroke, strokesOf } from '../../picture/linework/linework.js'
import { indexStrokes, type StrokesNear } from '../../picture/linework/stroke-index.js'

const MEASURE = /^\d[\d.,'’′"”″ /-]*(?:[mc]?m|ft)?$/
/** In font sizes: how far the line may be from the text's middle, how long a tick may be, and how far off center. */
const REACH = 1.5
const LONGEST_TICK = 3
const OFF_CENTER = 1.5
/** The sines of the angles to the line: up to which a stroke is parallel, and between which it is a tick. */
const SKEW = 0.02
const TICKS = [0.1, 0.9]

export function withoutDimensions(linework: Linework): Linework {
  const strokes = strokesOf(linework.figures)
  const near = indexStrokes(strokes)
  const found = new Map(linework.letterings.map((it) => [it, MEASURE.test(it.text) ? dimensionAt(it, near) : []]))
  const dropped = new Set([...found.values()].flat())
  const touched = new Set([...dropped].map(({ figure }) => figure))
  const remains = strokes.filter((it) => touched.has(it.figure) && !it.figure.isFilled && !dropped.has(it))
  return {
    figures: [
      ...linework.figures.filter((figure) => !touched.has(figure)),
      ...remains.map(({ a, b, figure }) => ({ ...figure, lines: [[a, b]] })),
    ],
    letterings: linework.letterings.filter((it) => found.get(it)?.length === 0),
  }
}

/** Its line and its ticks, or none. */
function dimensionAt({ start, end, size }: Lettering, near: StrokesNear): Stroke[] {
  const [middle, along] = [between(start, end, 0.5), headingOf(start, end)]
  const slantOf = ({ a, b }: Stroke): number => Math.abs(cross(along, headingOf(a, b)))
  for (const line of near(middle, REACH * size)) {
    const ends = [line.a, line.b].map((point) => dot(along, offset(middle, point)))
    if (line.figure.role !== undefined || line.figure.isFilled || slantOf(line) > SKEW || ends[0] * ends[1] >= 0)
      continue
    const ticks = near(between(line.a, line.b, 0.5), distanceBetween(line.a, line.b) / 2 + size).filter((tick) => {
      const [length, slant] = [distanceBetween(tick.a, tick.b), slantOf(tick)]
      const sides = [tick.a, tick.b].map((point) => cross(along, offset(line.a, point)) / size)
      const touches = sides[0] * sides[1] < 0 || Math.min(...sides.map(Math.abs)) < SKEW
      return touches && length > size / 4 && length < LONGEST_TICK * size && slant > TICKS[0] && slant < TICKS[1]
    })
    const stops = ticks.map(({ a, b }) => dot(along, offset(middle, between(a, b, 0.5))))
    const [before, after] = [-1, 1].map((side) => Math.min(...stops.map((at) => side * at).filter((at) => at > 0)))
    if (Math.abs(before - after) < OFF_CENTER * size && before + after > distanceBetween(start, end))
      return [line, ...ticks]
  }
  return []
}
