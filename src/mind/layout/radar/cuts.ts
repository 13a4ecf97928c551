/** From the many mouths that neighboring radar points find to one line for each entrance or doorway. */

import { square, squaredHypot } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import type { Cut, Gap, Mouth } from './mouths.js'

export interface MouthSource {
  /** Whether a test holds for any of the mouths that may bear on one. */
  someMouthNear(mouth: Mouth, test: (other: Mouth) => boolean): boolean
  /** The gap that lies as a mouth does, near another point. */
  gapLike(mouth: Mouth, x: number, y: number): Gap | undefined
}

/** The cosine of the angle within which two mouths face the same way, or turned round, opposite ways. */
const ALIKE = 0.6
/** In widths: the longest way whose two entrances become one doorway. A gap one cell wide and deep is a doorway. */
const DEEPEST_DOORWAY = 1.05
/** In widths: the same for slight mouths, which ragged walls also make. */
const THIN_DOORWAY = 0.25
/** The most by which the two mouths of a doorway differ in width, as a factor. Beyond it the narrower one is the doorway. */
const LIKE_WIDTH = 1.15

/** In half widths: a little more than the distance at which two mouths still bear on each other. */
export const NEIGHBORHOOD = 1.1
/** In a mouth's half widths, and one spacing more: how far from its middle its cut can reach. */
export const CUT_REACH = 3.1

/**
 * The entrance that a mouth is, or the doorway that it makes with a lesser mouth close behind it. While that stays the same
 * line, it is the same object.
 */
export function cutOf(radar: MouthSource, mouth: Mouth): Cut | undefined {
  if (!isBest(radar, mouth)) return undefined
  let partner: Mouth | undefined
  radar.someMouthNear(mouth, (other) => {
    if (areBackToBack(mouth, other) && (!partner || isBetter(other, partner)) && isBest(radar, other)) partner = other
    return false
  })
  if (partner === undefined ? mouth.isSlight : isBetter(partner, mouth)) return undefined
  const cut = partner === undefined ? cutAlong(mouth, 'entrance', 0) : doorwayOf(radar, mouth, partner)
  if (mouth.cut === undefined || !isSameCut(mouth.cut, cut)) mouth.cut = cut
  return mouth.cut
}

/** Whether no better mouth repeats or crosses it. */
function isBest(radar: MouthSource, mouth: Mouth): boolean {
  return !radar.someMouthNear(mouth, (other) => areRivals(mouth, other) && isBetter(other, mouth))
}

function doorwayOf(radar: MouthSource, mouth: Mouth, partner: Mouth): Cut {
  const [x, y] = [(mouth.x + partner.x) / 2, (mouth.y + partner.y) / 2]
  const narrower = partner.half < mouth.half ? partner : mouth
  const areAlike = Math.max(mouth.half, partner.half) <= LIKE_WIDTH * narrower.half
  const between = areAlike ? radar.gapLike(mouth, x, y) : undefined
  return cutAlong(between ?? narrower, 'doorway', Math.sqrt(squaredDistance(mouth, partner)))
}

export function isSameMouth(a: Mouth, b: Mouth): boolean {
  return (
    a.node === b.node &&
    isSameGap(a, b) &&
    a.rank === b.rank &&
    a.isSlight === b.isSlight &&
    a.outX === b.outX &&
    a.outY === b.outY
  )
}

function isSameCut(a: Cut, b: Cut): boolean {
  return isSameGap(a, b) && a.kind === b.kind && a.depth === b.depth
}

function isSameGap(a: Gap, b: Gap): boolean {
  return a.ax === b.ax && a.ay === b.ay && a.bx === b.bx && a.by === b.by
}

export function jambsOf({ ax, ay, bx, by }: Gap): [Point, Point] {
  return [
    { x: ax, y: ay },
    { x: bx, y: by },
  ]
}

/** Whether a step crosses a gap. An end that lies on the gap counts to one side of it. */
export function crosses({ ax, ay, bx, by }: Gap, px: number, py: number, qx: number, qy: number): boolean {
  const dx = bx - ax
  const dy = by - ay
  if (dx * (py - ay) - dy * (px - ax) > 0 === dx * (qy - ay) - dy * (qx - ax) > 0) return false
  return ((qx - px) * (ay - py) - (qy - py) * (ax - px)) * ((qx - px) * (by - py) - (qy - py) * (bx - px)) < 0
}

function cutAlong({ ax, ay, bx, by, x, y, half }: Gap, kind: Cut['kind'], depth: number): Cut {
  return { ax, ay, bx, by, x, y, half, kind, depth }
}

function squaredDistance(a: Gap, b: Gap): number {
  return squaredHypot(a.x - b.x, a.y - b.y)
}

function isBetter(a: Mouth, b: Mouth): boolean {
  return (+b.isSlight - +a.isSlight || a.rank - b.rank || b.node - a.node || a.outX - b.outX || a.outY - b.outY) > 0
}

/** Mouths whose free discs overlap have no wall between them. */
function areRivals(a: Mouth, b: Mouth): boolean {
  if (squaredDistance(a, b) >= square(a.half + b.half)) return false
  const cosine = a.outX * b.outX + a.outY * b.outY
  if (Math.abs(cosine) > ALIKE) return cosine > 0
  // Lines that only share a jamb, as at a crossroads, do not cross.
  const [dx, dy] = [0.9 * (b.bx - b.x), 0.9 * (b.by - b.y)]
  return crosses(a, b.x - dx, b.y - dy, b.x + dx, b.y + dy)
}

function areBackToBack(a: Mouth, b: Mouth): boolean {
  const deepest = a.isSlight || b.isSlight ? THIN_DOORWAY : DEEPEST_DOORWAY
  if (squaredDistance(a, b) > square(deepest * (a.half + b.half))) return false
  if (a.outX * b.outX + a.outY * b.outY > -ALIKE) return false
  const apart = ((a.x - b.x) * (a.outX - b.outX) + (a.y - b.y) * (a.outY - b.outY)) / 2
  const narrower = Math.min(a.half, b.half)
  return apart > -narrower && squaredDistance(a, b) - apart * apart < square(Math.max(a.half, b.half))
}
