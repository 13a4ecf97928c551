// The lines of DXF entities, in their own coordinates.
import { atan2, cos, sin } from '../../../base/math.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { between, headingOf, leftOf, moved } from '../../../geometry/vectors.js'
import { DxfRecord } from './records.js'

const TURN = 2 * Math.PI
export const DEGREE = Math.PI / 180
/** A wall that is round at 20 m is then off by 2 cm. */
const LINES_PER_TURN = 72
const LINES_PER_SPAN = 8
const HIGHEST_DEGREE = 11
/** Bits of a polyline's flags, of a vertex's, and of a hatch boundary's. */
const CLOSED = 1
const MESH = 16 | 64
const SPLINE_FRAME = 16
const IS_POLYLINE = 2

/** `undefined` for an entity that is not made of lines. */
export function linesOf(entity: DxfRecord): Point[][] | undefined {
  const [center, radius] = [entity.point(10), entity.number(40)]
  switch (entity.type) {
    case 'LINE':
      return [[center, entity.point(11)]]
    case 'CIRCLE':
      return [arcOf(center, { x: radius, y: 0 }, 1, 0, TURN)]
    case 'ARC':
      return [arcOf(center, { x: radius, y: 0 }, 1, entity.number(50) * DEGREE, entity.number(51) * DEGREE)]
    case 'ELLIPSE': {
      const ratio = entity.number(230, 1) < 0 ? -radius : radius
      return [arcOf(center, entity.point(11), ratio, entity.number(41), entity.number(42, TURN))]
    }
    case 'LWPOLYLINE':
      return [bulgedLine(entity.groups(10), entity.number(70) & CLOSED)]
    case 'POLYLINE': {
      const vertices = entity.parts.filter((vertex) => !(vertex.number(70) & SPLINE_FRAME))
      return entity.number(70) & MESH ? undefined : [bulgedLine(vertices, entity.number(70) & CLOSED)]
    }
    case 'SPLINE':
      return [splineOf(entity, entity.number(71, 3), 41)]
    case 'MLINE':
      return multilineOf(entity)
    case 'SOLID':
    case 'TRACE':
      return [[10, 11, entity.text(13) === undefined ? 12 : 13, 12, 10].map((code) => entity.point(code))]
    case '3DFACE':
      return [[10, 11, 12, entity.text(13) === undefined ? 12 : 13, 10].map((code) => entity.point(code))]
    case 'HATCH':
      return entity.groups(92).map(boundaryOf)
    default:
      return undefined
  }
}

/** Of an ellipse with this major axis, turning from x toward y. */
function arcOf(center: Point, axis: Point, ratio: number, from: number, to: number): Point[] {
  const sweep = (((to - from) % TURN) + TURN) % TURN
  return sweptArc(center, axis, ratio, from, sweep < 1e-9 ? TURN : sweep)
}

function sweptArc(center: Point, axis: Point, ratio: number, from: number, sweep: number): Point[] {
  const count = Math.ceil((Math.abs(sweep) / TURN) * LINES_PER_TURN)
  return Array.from({ length: count + 1 }, (_, step) => {
    const angle = from + (sweep * step) / count
    return moved(moved(center, axis, cos(angle)), leftOf(axis), ratio * sin(angle))
  })
}

/** A vertex's bulge is the tangent of a quarter of the arc that leads to the next. */
function bulgedLine(vertices: readonly DxfRecord[], closed: number): Point[] {
  const all = closed && vertices.length > 0 ? [...vertices, vertices[0]] : vertices
  return all.flatMap((vertex, at) => {
    const [a, b, bulge] = [vertex.point(10), all[at + 1]?.point(10), vertex.number(42)]
    if (b === undefined || Math.abs(bulge) < 1e-6) return [a]
    const aside = (distanceBetween(a, b) * (1 - bulge * bulge)) / (4 * bulge)
    const center = moved(between(a, b, 0.5), leftOf(headingOf(a, b)), aside)
    return sweptArc(center, { x: a.x - center.x, y: a.y - center.y }, 1, 0, 4 * atan2(bulge, 1)).slice(0, -1)
  })
}

/** By de Boor's rule. One that has only points to pass through is drawn straight between them. */
function splineOf(entity: DxfRecord, degree: number, weightCode: number): Point[] {
  const [controls, knots, weights] = [entity.points(10), entity.numbers(40), entity.numbers(weightCode)]
  if (controls.length === 0) return entity.points(11)
  if (!(degree >= 1 && degree <= HIGHEST_DEGREE) || knots.length !== controls.length + degree + 1) return controls
  const points: Point[] = []
  for (let span = degree; span < controls.length; span++) {
    for (let step = points.length > 0 ? 1 : 0; step <= LINES_PER_SPAN && knots[span] < knots[span + 1]; step++) {
      const t = knots[span] + ((knots[span + 1] - knots[span]) * step) / LINES_PER_SPAN
      const blend = controls.slice(span - degree, span + 1).map(({ x, y }, at) => {
        const weight = weights[span - degree + at] ?? 1
        return [x * weight, y * weight, weight]
      })
      for (let level = 1; level <= degree; level++)
        for (let at = degree; at >= level; at--) {
          const low = knots[span - degree + at]
          const share = (t - low) / (knots[span + 1 + at - level] - low)
          blend[at] = blend[at].map((value, axis) => share * value + (1 - share) * blend[at - 1][axis])
        }
      const [x, y, weight] = blend[degree]
      points.push({ x: x / weight, y: y / weight })
    }
  }
  return points
}

/** Parallel lines, each of which lies some way along the miter at every vertex. */
function multilineOf(entity: DxfRecord): Point[][] {
  const vertices = entity
    .groups(11)
    .map((it) => it.groups(74).map((line) => moved(it.point(11), it.point(13), line.number(41))))
  if (entity.number(71) & 2 && vertices.length > 0) vertices.push(vertices[0])
  return (vertices[0] ?? []).map((_, line) => vertices.flatMap((points) => points[line] ?? []))
}

function boundaryOf(path: DxfRecord): Point[] {
  // After the last boundary come the pattern and the seed points, which use the same codes.
  const end = path.pairs.findIndex(({ code }) => code === 75 || code === 98)
  const own = new DxfRecord(path.type)
  for (const pair of end < 0 ? path.pairs : path.pairs.slice(0, end)) own.pairs.push(pair)
  if (own.number(92) & IS_POLYLINE) return bulgedLine(own.groups(10), CLOSED)
  const ring = own.groups(72).flatMap((edge) => {
    const kind = edge.number(72)
    if (kind === 1) return [edge.point(10), edge.point(11)]
    if (kind === 4) return splineOf(edge, edge.number(94, 3), 42)
    // A clockwise arc is stored as its mirror image.
    const turn = edge.number(73, 1) === 0 ? -1 : 1
    const [axis, ratio] = kind === 2 ? [{ x: edge.number(40), y: 0 }, 1] : [edge.point(11), edge.number(40)]
    return arcOf(edge.point(10), axis, turn * ratio, edge.number(50) * DEGREE, edge.number(51) * DEGREE)
  })
  return [...ring, ...ring.slice(0, 1)]
}
