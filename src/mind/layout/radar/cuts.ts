/** From the many mouths that neighboring radar points find to one line for each entrance or doorway. */
import type { Gap, Mouth, MouthFinder } from './mouths.js'
import type { Probe } from './probes.js'

/** A line across the way, at which areas end. */
export interface Cut extends Gap {
  readonly kind: 'doorway' | 'entrance'
  /** The distance between the two mouths of a doorway. */
  readonly depth: number
}

/** The cosine of the angle within which two mouths face the same way, or turned round, opposite ways. */
const ALIKE = 0.6
/** In widths: the longest way whose two entrances become one doorway. A gap one cell wide and deep is a doorway. */
const DEEPEST_DOORWAY = 1.05
/** In widths: the same for slight mouths, which ragged walls also make. */
const THIN_DOORWAY = 0.25
/** The most by which the two mouths of a doorway differ in width, as a factor. Beyond it the narrower one is the doorway. */
const LIKE_WIDTH = 1.15

/** The mouths that no better one nearby repeats or crosses. */
export function bestMouths(own: readonly Mouth[], nearby: readonly Mouth[]): Mouth[] {
  return own.filter((mouth) => !nearby.some((other) => areRivals(mouth, other) && isBetter(other, mouth)))
}

/** The entrance that each mouth is, or the doorway that it makes with a mouth close behind it. */
export function cutsOf(own: readonly Mouth[], nearby: readonly Mouth[], finder: MouthFinder, probe: Probe): Cut[] {
  const cuts: Cut[] = []
  for (const mouth of own) {
    const partners = nearby.filter((other) => areBackToBack(mouth, other))
    if (partners.some((other) => isBetter(other, mouth))) continue
    if (partners.length === 0) {
      if (!mouth.isSlight) cuts.push(cutAlong(mouth, 'entrance', 0))
      continue
    }
    const partner = partners.reduce((best, other) => (isBetter(other, best) ? other : best))
    const [x, y] = [(mouth.x + partner.x) / 2, (mouth.y + partner.y) / 2]
    const narrower = partner.half < mouth.half ? partner : mouth
    const areAlike = Math.max(mouth.half, partner.half) <= LIKE_WIDTH * narrower.half
    const between = areAlike ? finder.gapAt(probe, x, y, mouth.bx - mouth.x, mouth.by - mouth.y) : undefined
    cuts.push(cutAlong(between ?? narrower, 'doorway', Math.sqrt(squaredDistance(mouth, partner))))
  }
  return cuts
}

export function isSameGap(a: Gap, b: Gap): boolean {
  return a.ax === b.ax && a.ay === b.ay && a.bx === b.bx && a.by === b.by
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
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2
}

function isBetter(a: Mouth, b: Mouth): boolean {
  return (+b.isSlight - +a.isSlight || a.rank - b.rank || b.node - a.node || a.outX - b.outX || a.outY - b.outY) > 0
}

/** Mouths whose free discs overlap have no wall between them. */
function areRivals(a: Mouth, b: Mouth): boolean {
  if (squaredDistance(a, b) >= (a.half + b.half) ** 2) return false
  const cosine = a.outX * b.outX + a.outY * b.outY
  if (Math.abs(cosine) > ALIKE) return cosine > 0
  // Lines that only share a jamb, as at a crossroads, do not cross.
  const [dx, dy] = [0.9 * (b.bx - b.x), 0.9 * (b.by - b.y)]
  return crosses(a, b.x - dx, b.y - dy, b.x + dx, b.y + dy)
}

function areBackToBack(a: Mouth, b: Mouth): boolean {
  const deepest = a.isSlight || b.isSlight ? THIN_DOORWAY : DEEPEST_DOORWAY
  if (squaredDistance(a, b) > (deepest * (a.half + b.half)) ** 2) return false
  if (a.outX * b.outX + a.outY * b.outY > -ALIKE) return false
  const apart = ((a.x - b.x) * (a.outX - b.outX) + (a.y - b.y) * (a.outY - b.outY)) / 2
  const narrower = Math.min(a.half, b.half)
  return apart > -narrower && squaredDistance(a, b) - apart * apart < Math.max(a.half, b.half) ** 2
}
