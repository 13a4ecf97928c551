import { hypot } from '../../base/math.js'
import { orientVertices } from '../../geometry/orient.js'
import type { Outline } from '../../geometry/outline.js'
import type { Point } from '../../geometry/point.js'

/** As a share of a coordinate: well above what rounding can move it. */
const ABOVE_ROUNDING = 256 * Number.EPSILON

/** Closed chains of corners, with free space on their left. A point that rings pass twice is two corners. */
export interface CornerRings {
  readonly xs: Float64Array
  readonly ys: Float64Array
  /** The corner that follows each corner. A ring's corners are numbered in a row. */
  readonly after: Int32Array
  /** Each ring's first corner, and then the number of corners. */
  readonly firsts: readonly number[]
  /** 1 for a corner that must stay: where walls touch, and along a wall of no thickness. */
  readonly pinned: Uint8Array
  /** 1 for a corner whose edge is one side of a wall of no thickness. */
  readonly isThin: Uint8Array
}

/** Chains an outline's edges. Where walls touch, a ring stays in its own wedge of free space. */
export function ringsOf(outline: Outline): CornerRings {
  const { coords, starts, ends } = outline
  const count = starts.length
  const firstOut = new Int32Array(coords.length / 2).fill(-1)
  const otherOut = new Int32Array(count)
  for (let edge = 0; edge < count; edge++) {
    otherOut[edge] = firstOut[starts[edge]]
    firstOut[starts[edge]] = edge
  }
  const { xs, ys, after, pinned, isThin } = roomFor(count)
  const firsts = [0]
  const isUsed = new Uint8Array(count)
  let corner = 0
  for (let first = 0; first < count; first++) {
    if (isUsed[first]) continue
    for (let edge = first; !isUsed[edge]; corner++) {
      isUsed[edge] = 1
      const [start, end] = [starts[edge], ends[edge]]
      xs[corner] = coords[2 * start]
      ys[corner] = coords[2 * start + 1]
      after[corner] = corner + 1
      if (otherOut[firstOut[start]] >= 0) pinned[corner] = 1
      edge = firstOut[end]
      for (let other = edge; other >= 0; other = otherOut[other]) {
        if (ends[other] === start) isThin[corner] = 1
        if (other !== edge && turnsFartherLeft(coords, start, end, ends[other], ends[edge])) edge = other
      }
    }
    after[corner - 1] = firsts[firsts.length - 1]
    firsts.push(corner)
  }
  for (let at = 0; at < count; at++) if (isThin[at]) pinned[at] = pinned[after[at]] = 1
  return { xs, ys, after, firsts, pinned, isThin }
}

export function ringsOfOutline(outline: Outline): Point[][] {
  const { xs, ys, firsts } = ringsOf(outline)
  return firsts.slice(1).map((end, ring) => {
    const first = firsts[ring]
    return Array.from({ length: end - first }, (_, at) => ({ x: xs[first + at], y: ys[first + at] }))
  })
}

/** A copy with only the rings of these numbers. A corner that touched only rings left out is free to go. */
export function someRings(rings: CornerRings, numbers: readonly number[]): CornerRings {
  const firsts = [0]
  for (const ring of numbers) firsts.push(firsts[firsts.length - 1] + rings.firsts[ring + 1] - rings.firsts[ring])
  const { xs, ys, after, pinned, isThin } = roomFor(firsts[numbers.length])
  const touches = new Map<string, number>()
  numbers.forEach((ring, place) => {
    const shift = rings.firsts[ring] - firsts[place]
    for (let corner = firsts[place]; corner < firsts[place + 1]; corner++) {
      xs[corner] = rings.xs[corner + shift]
      ys[corner] = rings.ys[corner + shift]
      after[corner] = rings.after[corner + shift] - shift
      isThin[corner] = rings.isThin[corner + shift]
      if (!rings.pinned[corner + shift]) continue
      const key = `${xs[corner]},${ys[corner]}`
      const twin = touches.get(key)
      if (twin === undefined) touches.set(key, corner)
      else pinned[corner] = pinned[twin] = 1
    }
  })
  for (let at = 0; at < isThin.length; at++) if (isThin[at]) pinned[at] = pinned[after[at]] = 1
  return { xs, ys, after, firsts, pinned, isThin }
}

/** The point on the free side of an edge's middle, at this distance or the least that rounding leaves. */
export function pointBeside({ xs, ys, after }: CornerRings, corner: number, distance = 0): Point {
  const [x, y] = [xs[corner], ys[corner]]
  const [dx, dy] = [xs[after[corner]] - x, ys[after[corner]] - y]
  const length = hypot(dx, dy)
  const share = Math.max(distance, ABOVE_ROUNDING * (hypot(x, y) + length)) / length
  return { x: x + dx / 2 - share * dy, y: y + dy / 2 + share * dx }
}

function roomFor(count: number): Omit<CornerRings, 'firsts'> {
  return {
    xs: new Float64Array(count),
    ys: new Float64Array(count),
    after: new Int32Array(count),
    pinned: new Uint8Array(count),
    isThin: new Uint8Array(count),
  }
}

/** Whether a way from one vertex through `at` turns farther left to `one` than to `other`. Going back is last. */
function turnsFartherLeft(coords: Float64Array, from: number, at: number, one: number, other: number): boolean {
  const side = (a: number, b: number, c: number): number => orientVertices(coords, a, b, c)
  if (one === from || other === from) return other === from
  const [oneSide, otherSide] = [Math.sign(side(from, at, one)), Math.sign(side(from, at, other))]
  return oneSide === otherSide ? side(at, other, one) > 0 : oneSide > otherSide
}
