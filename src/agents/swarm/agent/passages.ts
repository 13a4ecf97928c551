/**
 * Finds the middle lines of the passages beyond a gate, from one look round. A circle that touches the gate's two ends is
 * pushed forward until it touches a third point, which makes two new gates. Its centers trace the Voronoi diagram of the
 * walls, as in the sensor-based exploration of Choset and Burdick (2000). A gate too narrow for the body ends a line, and
 * so does the edge of what was seen.
 */

import { hypot, square, squaredHypot } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { gapBetween, type Lookout, type MarkedWaypoint, type WallGate } from './marker.js'
import type { Surroundings } from './surroundings.js'

/** As a share of the narrowest gap. A point this near to a gate's end is that end, seen again. */
const SAME_POINT = 0.08
/** In clearances of a fork. A closed branch that reaches no farther is only a corner: one of 60° reaches 2. */
const CORNER_DEPTH = 2.05

/** A circle on a middle line. Its `clearance` holds all the way from the circle before. */
export interface Bead extends Lookout {
  readonly radius: number
  readonly parent: Bead | undefined
  readonly children: Bead[]
  /** The length of the line up to here. */
  readonly along: number
  /** Whether it, or a circle after it, touches the unseen. */
  isOpen: boolean
}

/** Where a circle through a gate's ends comes to rest. */
export interface Touch extends Point {
  /** The index of the point that it touches, or -1 if there is none. */
  readonly point: number
}

/** Pushes the circle through a gate. It never goes back behind `from`, where an earlier look has put it. */
export function pushThrough(
  { count, xs, ys, isUnseen, gap }: Surroundings,
  { right, left }: WallGate,
  from: Point,
): Touch {
  const middleX = (right.x + left.x) / 2
  const middleY = (right.y + left.y) / 2
  const half = hypot(left.x - middleX, left.y - middleY)
  const forwardX = (left.y - middleY) / half
  const forwardY = (middleX - left.x) / half
  const same = square(SAME_POINT * gap)
  const known = (from.x - middleX) * forwardX + (from.y - middleY) * forwardY
  let least = Infinity
  let point = -1
  for (let at = 0; at < count; at++) {
    const dx = xs[at] - middleX
    const dy = ys[at] - middleY
    const ahead = 2 * (dx * forwardX + dy * forwardY)
    if (ahead <= 0) continue
    const power = dx * dx + dy * dy - half * half
    if (power >= least * ahead) continue
    // The circle at `from` was seen to be free, so an edge of the unseen inside it is none, and must not hold it up.
    if (isUnseen[at] && power < known * ahead) continue
    const aside = Math.abs(dy * forwardX - dx * forwardY) - half
    if (aside * aside + (ahead * ahead) / 4 < same) continue
    least = power / ahead
    point = at
  }
  const shift = Math.max(point < 0 ? -Infinity : least, known)
  return { x: middleX + shift * forwardX, y: middleY + shift * forwardY, point }
}

/** The tree of middle lines beyond some gates. Its root, at the look's own spot, comes first. */
export function passagesBeyond(around: Surroundings, spot: Lookout, gates: readonly WallGate[]): Bead[] {
  const { xs, ys, gap } = around
  const radius = Math.min(around.clearance, Math.max(gapBetween(spot, spot.gate.left), gap / 2))
  const beads = [beadAt(spot.x, spot.y, radius, spot.clearance, spot.gate, undefined)]
  // Lengths are worked out in place: this is the swarm's hottest code, and `gapBetween` is slow on so many kinds of point.
  const grow = (parent: Bead, right: Point, left: Point): void => {
    const width = hypot(right.x - left.x, right.y - left.y)
    if (width < gap) return
    const gate = { right, left }
    const touch = pushThrough(around, gate, parent)
    if (touch.point < 0) return
    const isNear = squaredHypot(touch.x - parent.x, touch.y - parent.y) <= square(gap / 2)
    const isHidden = !isNear && !around.isInSight(touch.x, touch.y)
    const { x, y } = isHidden ? lastInSight(around, gate, parent, touch) : touch
    const bead = beadAt(x, y, hypot(x - left.x, y - left.y), width / 2, gate, parent)
    parent.children.push(bead)
    beads.push(bead)
    const isTooLong = bead.along > around.thoroughness.longestLine * radius || beads.length > 4 * around.count
    if (isHidden || around.isUnseen[touch.point] || isTooLong) {
      for (let on: Bead | undefined = bead; on !== undefined && !on.isOpen; on = on.parent) on.isOpen = true
    } else touched.push(bead, { x: xs[touch.point], y: ys[touch.point] })
  }
  const touched: (Bead | Point)[] = []
  for (const gate of gates) grow(beads[0], gate.right, gate.left)
  for (let at = 0; at < touched.length; at += 2) {
    const bead = touched[at] as Bead
    grow(bead, bead.gate.right, touched[at + 1])
    grow(bead, touched[at + 1], bead.gate.left)
  }
  return beads
}

/** Where a line that runs out of sight is broken off: in its gate, or short of it if that is hidden too. */
function lastInSight(around: Surroundings, { right, left }: WallGate, from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const toGate = (((right.x + left.x) / 2 - from.x) * dx + ((right.y + left.y) / 2 - from.y) * dy) / (dx * dx + dy * dy)
  for (let share = Math.min(1, toGate); share * gapBetween(from, to) > SAME_POINT * around.gap; share /= 2) {
    const point = { x: from.x + share * dx, y: from.y + share * dy }
    if (around.isInSight(point.x, point.y)) return point
  }
  return from
}

function beadAt(
  x: number,
  y: number,
  radius: number,
  clearance: number,
  gate: WallGate,
  parent: Bead | undefined,
): Bead {
  const along = parent === undefined ? 0 : parent.along + hypot(x - parent.x, y - parent.y)
  return { x, y, clearance, gate, radius, parent, children: [], along, isOpen: false }
}

/** The branches after a circle that are more than corners of the space round it. */
export function waysOn(bead: Bead): Bead[] {
  const { children } = bead
  if (children.length === 1) return children
  return children.filter((child) => child.isOpen || reachesBeyond(child, bead, CORNER_DEPTH * bead.radius))
}

function reachesBeyond(branch: Bead, center: Point, distance: number): boolean {
  for (const pending = [branch]; pending.length > 0; ) {
    const bead = pending.pop() as Bead
    if (hypot(bead.x - center.x, bead.y - center.y) + bead.radius > distance) return true
    pending.push(...bead.children)
  }
  return false
}

/** As a share of the clearance: how far apart waypoints are. Nearer ones would add nothing but work. */
const WAYPOINT_SPACING = 0.4

/** The way from the root to a circle, without the root. */
export function wayTo(end: Bead): MarkedWaypoint[] {
  const way: MarkedWaypoint[] = [{ x: end.x, y: end.y, clearance: end.clearance, isSpent: false }]
  let clearance = end.clearance
  for (let bead = end.parent; bead?.parent !== undefined; bead = bead.parent) {
    clearance = Math.min(clearance, bead.clearance)
    const after = way[way.length - 1]
    if (hypot(bead.x - after.x, bead.y - after.y) < WAYPOINT_SPACING * clearance) continue
    way.push({ x: bead.x, y: bead.y, clearance, isSpent: false })
    clearance = bead.clearance
  }
  return way.reverse()
}
