/** Lines of sight that stride from node to node by their clearances. */

import { hypot } from '../../../base/math.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { WORK, work } from '../../work.js'
import { CellProbe } from '../radar/probes.js'
import type { Radar } from '../radar/radar.js'
import { NO_ZONE } from '../radar/zones.js'

/** In spacings: how many rings of nodes round a point are tried for one that it sees. */
export const NODE_SEARCH = 2
/** In spacings: the longest step along a line of sight, and how near to its ends it may be in another area. */
const SIGHT_STEP = 3
const THRESHOLD = 1.5

/** The nodes of one area. */
interface NodeSet {
  has(node: number): boolean
}

/** Whether a straight line between two free points passes no wall and, given an area, stays in that. */
export function sees(radar: Radar, from: Point, to: Point, area?: NodeSet): boolean {
  const { lattice } = radar
  const { spacing } = lattice
  // Half the body's radius keeps the line out of gaps that are far too tight.
  const margin = Math.max(lattice.radius / 2, spacing / 50)
  const length = hypot(to.x - from.x, to.y - from.y)
  const dx = (to.x - from.x) / length
  const dy = (to.y - from.y) / length
  for (let gone = 0; gone < length; work.done += 2 * WORK.node) {
    const x = from.x + gone * dx
    const y = from.y + gone * dy
    const node = lattice.nodeAt(x, y)
    const slot = lattice.slotOf(node)
    const { xs, ys, clearances, zones, probe } = radar.tileOf(node).nodes.get()
    const isElsewhere = area !== undefined && zones[slot] !== NO_ZONE && !area.has(node)
    if (isElsewhere && Math.min(gone, length - gone) > THRESHOLD * spacing) return false
    let room = clearances[slot] - Math.abs(xs[slot] - x) - Math.abs(ys[slot] - y)
    if (room < spacing + margin) room = probe.nearest(x, y, 2 * spacing)
    if (room < margin) return false
    gone += Math.min(room - margin / 2, SIGHT_STEP * spacing)
  }
  return true
}

/** A node close to a point that the point sees, of any area or of the one given, or -1. */
export function nodeNear(radar: Radar, point: Point, area?: NodeSet): number {
  const { lattice } = radar
  const { radius, spacing } = lattice
  const own = lattice.nodeAt(point.x, point.y)
  const slot = lattice.slotOf(own)
  const { xs, ys, clearances, zones, probe } = radar.tileOf(own).nodes.get()
  const gap = hypot(xs[slot] - point.x, ys[slot] - point.y)
  const isInItsCell = probe instanceof CellProbe && gap <= Math.SQRT1_2 * spacing
  // Inside a wall, it sees none.
  if (probe instanceof CellProbe && zones[slot] === NO_ZONE) return -1
  // Away from walls no node has moved, so the nearest spot has the nearest node.
  const isNearest = (clearances[slot] > radius + 2 * spacing || gap < spacing / 8) && gap < clearances[slot]
  if ((area?.has(own) ?? zones[slot] !== NO_ZONE) && (isInItsCell || isNearest)) return own
  return nearestInSight(radar, point, own, area)
}

function nearestInSight(radar: Radar, point: Point, own: number, area: NodeSet | undefined): number {
  const { lattice } = radar
  const { left, top, right, bottom } = lattice.boxOf([own], NODE_SEARCH)
  const nodes: { node: number; gap: number }[] = []
  for (let row = top; row <= bottom; row++) {
    for (let node = lattice.nodeOf(left, row); node <= lattice.nodeOf(right, row); node++)
      if (area?.has(node) ?? radar.zoneOf(node) !== NO_ZONE)
        nodes.push({ node, gap: distanceBetween(radar.pointOf(node), point) })
  }
  work.done += 3 * WORK.passage
  return nodes.sort((a, b) => a.gap - b.gap).find(({ node }) => sees(radar, point, radar.pointOf(node)))?.node ?? -1
}
