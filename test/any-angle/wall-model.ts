// Walls as a list of edges, asked by brute force. It has no rule for any degenerate case: a point on a wall is replaced
// by stand-ins a hair away in each free direction, and a segment between stand-ins may not touch a wall at all. So
// nothing passes a thin wall or a point where two walls touch.

import { bearing, between, distance, distanceTo, isAnyNearerThan, sweep, TURN, toward } from './plane.js'

/** World units. Nearer than this is touching: far above rounding, and far below a hair. */
export const TOUCH = 1e-10
const HAIR = 1e-6
/** World units by which a body may overlap a wall. */
export const OVERLAP = 1e-9

export class WallModel {
  /** Of `segments`, those with free space on one side only are walls. */
  constructor(segments, isFree, thinWalls = []) {
    // The nudge takes a point off any seam between two obstacles, or between an obstacle and the map's edge.
    this.isFree = (point) => isFree(toward(point, 1, TOUCH / 2))
    const isBorder = ([a, b]) => {
      const [left, right] = [HAIR, -HAIR].map((by) => isFree(toward(between(a, b, 0.5), bearing(a, b) + TURN / 4, by)))
      return left !== right
    }
    this.edges = [...segments.filter(isBorder), ...thinWalls]
    this.vertices = this.edges
      .flat()
      .filter((point, at, all) => all.findIndex((other) => distance(point, other) < TOUCH) === at)
    /** Where a shortest route can turn. */
    this.corners = this.vertices.filter((point) => this.freeSectors(point).some(({ width }) => width > Math.PI + 1e-7))
  }

  isClear(a, b, clearance = TOUCH) {
    return !isAnyNearerThan(this.edges, [a, b], clearance)
  }

  fits(point, radius = 0) {
    if (radius === 0) return this.standIns(point).length > 0
    return this.isClear(point, point, radius - OVERLAP) && this.isFree(point)
  }

  /** The free wedges between the edges that touch a point. */
  freeSectors(point) {
    const ends = this.edges.filter((edge) => distanceTo(edge, point) < TOUCH).flat()
    const angles = ends.filter((end) => distance(end, point) > TOUCH).map((end) => sweep(0, bearing(point, end)))
    return angles
      .sort((a, b) => a - b)
      .map((start, at) => ({ start, width: (angles[at + 1] ?? angles[0] + TURN) - start }))
      .filter(({ start, width }) => width > 1e-7 && this.isFree(toward(point, start + width / 2, HAIR)))
  }

  standIns(point) {
    if (this.isClear(point, point)) return this.isFree(point) ? [point] : []
    return this.freeSectors(point).flatMap(({ start, width }) =>
      [1 / 3, 2 / 3].map((share) => toward(point, start + share * width, HAIR)),
    )
  }

  /** Whether a point can follow a line of points: some chain of their stand-ins, and of the vertices on the way, is clear. */
  isWalkable(points) {
    let reached = this.standIns(points[0])
    for (let at = 1; at < points.length; at++) {
      const [a, b] = [points[at - 1], points[at]]
      const passed = this.vertices.filter((vertex) => distanceTo([a, b], vertex) < TOUCH)
      for (const stop of [...passed.sort((p, q) => distance(a, p) - distance(a, q)), b]) {
        const standIns = this.standIns(stop)
        const seenFrom = (others) => standIns.filter((standIn) => others.some((other) => this.isClear(other, standIn)))
        reached = seenFrom(seenFrom(reached))
      }
    }
    return reached.length > 0
  }
}
