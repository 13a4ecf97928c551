/**
 * Finds where a narrow way opens out. A radar point looks to its nearest wall and to the wall opposite, which serves for
 * any slant or curve. The line between the two is a mouth if a clearly larger disc fits just ahead of it. Discs, unlike
 * single rays, do not slip through the doors along a hallway, so the hallway has mouths at its ends alone.
 */

import { hypot, square, squaredHypot } from '../../../base/math.js'
import type { Probe } from './probes.js'

/** A line from wall to wall, from (ax, ay) to (bx, by), with its middle at (x, y) and no wall within `half` of that. */
export interface Gap {
  readonly ax: number
  readonly ay: number
  readonly bx: number
  readonly by: number
  readonly x: number
  readonly y: number
  readonly half: number
}

/** A line across the way, at which areas end. */
export interface Cut extends Gap {
  readonly kind: 'doorway' | 'entrance'
  /** The distance between the two mouths of a doorway. */
  readonly depth: number
}

export interface Mouth extends Gap {
  /** The radar point that found it. */
  readonly node: number
  /** The direction in which the way opens. */
  readonly outX: number
  readonly outY: number
  /** Higher for a mouth that is narrow and opens abruptly. */
  readonly rank: number
  /** Whether it opens so little that it counts only as a side of a thin doorway. */
  readonly isSlight: boolean
  /** What was last made of it. */
  cut: Cut | undefined
}

/** In spacings. Every middle line of a way passes within half a spacing of some radar point. */
const HALF_STEP = 0.51
/** In half widths: how far to each side of a gap's middle its jambs are looked for. */
const TO_JAMB = 0.3
/** In half widths: the least clearance in the middle of a gap. Less means that the line cuts a corner of a room. */
const LEAST_CLEARANCE = 0.93
/**
 * Where a disc is tried ahead of a gap and how large it must be, in half widths. The first fits in a junction of equal
 * corridors. The others fit a room entered in the middle or along a wall, and none fits in a corridor's turn.
 */
const DISCS = [
  { ahead: 0.75, aside: 0, least: 1.2 },
  { ahead: 1.3, aside: 0, least: 1.35 },
  { ahead: 1.3, aside: 0.42, least: 1.35 },
  { ahead: 1.3, aside: -0.42, least: 1.35 },
]
/** The disc that fits just past two doorposts, even if the room is hardly wider than its door. */
const PAST_POSTS = { ahead: 0.55, least: 1.1 }
/** In half widths: what a disc measures ahead of a mouth into open space. */
const LARGEST_DISC = 1.65

/** The farthest that a wall can matter to the mouths of a radar point. It follows from the limits in this file. */
export function influenceOf(clearance: number, spacing: number): number {
  return 3.05 * clearance + 5.1 * spacing
}

/** For a point whose nearest wall the probe has just hit: whether another is the nearest just behind it. That is then the hit. */
export function isOnMiddleLine(probe: Probe, x: number, y: number, clearance: number, spacing: number): boolean {
  const step = HALF_STEP * spacing
  const limit = clearance + 0.99 * step
  return (
    probe.nearest(x + ((x - probe.hitX) * step) / clearance, y + ((y - probe.hitY) * step) / clearance, limit) < limit
  )
}

export class MouthFinder {
  constructor(
    readonly spacing: number,
    private readonly radius: number,
  ) {}

  /** Adds the mouths beside a radar point, whose nearest wall the probe has just hit. */
  find(probe: Probe, node: number, x: number, y: number, clearance: number, into: Mouth[]): void {
    const { spacing } = this
    const { hitX, hitY } = probe
    const step = HALF_STEP * spacing
    if (!isOnMiddleLine(probe, x, y, clearance, spacing)) return
    const dx = probe.hitX - hitX
    const dy = probe.hitY - hitY
    const width = Math.sqrt(dx * dx + dy * dy)
    // The two walls must face each other, as nearly as a point off the middle line can tell.
    if (width < Math.max(1.9 * clearance - step, this.radius)) return
    for (let side = -1; side <= 1; side += 2) {
      const outX = (side * dy) / width
      const outY = (-side * dx) / width
      const gap = this.gapAt(probe, hitX + dx / 2 + outX * step, hitY + dy / 2 + outY * step, dx / 2, dy / 2)
      if (gap === undefined || gap.half > clearance + spacing) continue
      if (squaredHypot(gap.x - x, gap.y - y) > 4 * spacing * spacing) continue
      const mouth = mouthOf(probe, gap, node, outX, outY)
      if (mouth !== undefined) into.push(mouth)
    }
  }

  /** The gap near a point, given roughly the vector from its middle to one jamb. The body fits at its middle. */
  gapAt(probe: Probe, x: number, y: number, dx: number, dy: number): Gap | undefined {
    const limit = Math.sqrt(dx * dx + dy * dy) + this.spacing
    if (probe.nearest(x - TO_JAMB * dx, y - TO_JAMB * dy, limit) >= limit) return undefined
    const { hitX: ax, hitY: ay } = probe
    if (probe.nearest(x + TO_JAMB * dx, y + TO_JAMB * dy, limit) >= limit) return undefined
    const { hitX: bx, hitY: by } = probe
    const half = hypot(bx - ax, by - ay) / 2
    if (half < this.radius || half > limit) return undefined
    const needed = Math.max(this.radius, LEAST_CLEARANCE * half)
    const middleX = (ax + bx) / 2
    const middleY = (ay + by) / 2
    // The middle is on the same side of the walls as the given point only if it is near enough.
    const isNear = squaredHypot(middleX - x, middleY - y) <= square(half + this.spacing / 2)
    if (!isNear || probe.nearest(middleX, middleY, needed) < needed) return undefined
    return { ax, ay, bx, by, x: middleX, y: middleY, half }
  }
}

function mouthOf(probe: Probe, gap: Gap, node: number, towardX: number, towardY: number): Mouth | undefined {
  const { ax, ay, bx, by, x, y, half } = gap
  const sign = (by - ay) * towardX - (bx - ax) * towardY > 0 ? 0.5 : -0.5
  const aheadX = sign * (by - ay)
  const aheadY = sign * (ax - bx)
  let opening = 0
  for (const { ahead, aside, least } of DISCS) {
    const discX = x + ahead * aheadX + aside * aheadY
    const discY = y + ahead * aheadY - aside * aheadX
    const needed = least * half
    opening = Math.max(opening, probe.nearest(discX, discY, LARGEST_DISC * half, needed) / needed)
  }
  const isSlight = opening < 1
  if (isSlight) {
    const { ahead, least } = PAST_POSTS
    const needed = least * half
    opening = probe.nearest(x + ahead * aheadX, y + ahead * aheadY, LARGEST_DISC * half, needed) / needed
  }
  if (opening < 1) return undefined
  const rank = square(opening) / half
  return { ax, ay, bx, by, x, y, half, node, outX: aheadX / half, outY: aheadY / half, rank, isSlight, cut: undefined }
}
