// The oracles: Dijkstra's algorithm on the whole visibility graph for a point, and on the whole graph of tangents and
// true arcs for a round body.

import { bearing, between, distance, nearestOn, sweep, TURN, toward } from './plane.js'
import { OVERLAP, TOUCH } from './wall-model.js'

/** Returns a function that gives the shortest length from `start` to a point, or Infinity. */
export function shortestFrom(walls, start, radius = 0) {
  return radius === 0 ? forPoint(walls, start) : forBody(walls, start, radius)
}

/** Lowers each node's `length` to the least that steps can reach. A step is asked for only if `atLeast` says it may help. */
export function settle(nodes, step, atLeast = () => 0) {
  const open = new Set(nodes)
  while (open.size > 0) {
    const nearest = [...open].reduce((a, b) => (b.length < a.length ? b : a))
    open.delete(nearest)
    for (const node of open) {
      if (nearest.length + atLeast(nearest, node) >= node.length) continue
      node.length = Math.min(node.length, nearest.length + step(nearest, node))
    }
  }
  return nodes.filter(({ length }) => length < Infinity)
}

const straight = (a, b) => distance(a.point, b.point)

function forPoint(walls, start) {
  const nodesAt = (point, length) => walls.standIns(point).map((standIn) => ({ point, standIn, length }))
  const step = (a, b) => (walls.isClear(a.standIn, b.standIn) ? straight(a, b) : Infinity)
  const reached = settle(
    [...nodesAt(start, 0), ...walls.corners.flatMap((corner) => nodesAt(corner, Infinity))],
    step,
    straight,
  )
  return (goal) => {
    let best = Infinity
    for (const end of nodesAt(goal)) {
      for (const node of reached) {
        if (node.length + straight(node, end) < best) best = Math.min(best, node.length + step(node, end))
      }
    }
    return best
  }
}

function forBody(walls, start, radius) {
  if (!walls.fits(start, radius)) return () => Infinity
  const lineLength = (a, b) => (walls.isClear(a, b, radius - OVERLAP) ? distance(a, b) : Infinity)
  const circles = walls.corners.map((center) => new Circle(walls, center, radius))
  const nodes = circles.flatMap((circle) => circle.tangentsFrom(start))
  for (const node of nodes) node.length = lineLength(start, node.point)
  for (const [at, circle] of circles.entries()) {
    for (const [a, b] of circles.slice(0, at).flatMap((other) => circle.tangentsTo(other))) {
      if (lineLength(a.point, b.point) < Infinity)
        nodes.push(Object.assign(a, { twin: b }), Object.assign(b, { twin: a }))
    }
  }
  const arcLength = (a, b) => (a.circle === b.circle ? a.circle.arcLength(a.angle, b.angle) : Infinity)
  const reached = settle(nodes, (a, b) => (a.twin === b ? straight(a, b) : arcLength(a, b)))
  return (goal) => {
    const byTangent = (last) =>
      Math.min(...reached.map((node) => node.length + arcLength(node, last))) + lineLength(last.point, goal)
    return Math.min(lineLength(start, goal), ...circles.flatMap((circle) => circle.tangentsFrom(goal)).map(byTangent))
  }
}

/** The path of a body's center round a corner. */
class Circle {
  constructor(walls, center, radius) {
    Object.assign(this, { walls, center, radius })
    // An edge blocks one stretch of the circle, if any, and that stretch holds the direction in which the edge is nearest.
    this.blockedAngles = walls.edges
      .map((edge) => [nearestOn(edge, center), between(...edge, 0.5)].find((point) => distance(center, point) > TOUCH))
      .map((point) => bearing(center, point))
      .filter((angle) => !this.fits(this.node(angle)))
  }

  node(angle) {
    return { circle: this, angle, point: toward(this.center, angle, this.radius), length: Infinity }
  }

  fits({ point }) {
    return this.walls.isClear(point, point, this.radius - OVERLAP)
  }

  tangentsFrom(point) {
    const spread = Math.acos(Math.min(1, this.radius / distance(this.center, point)))
    return [spread, -spread].map((by) => this.node(bearing(this.center, point) + by)).filter((node) => this.fits(node))
  }

  tangentsTo(other) {
    const heading = bearing(this.center, other.center)
    const spread = Math.acos(Math.min(1, (2 * this.radius) / distance(this.center, other.center)))
    return [1, -1].flatMap((side) => [
      [this.node(heading + (side * TURN) / 4), other.node(heading + (side * TURN) / 4)],
      [this.node(heading + side * spread), other.node(heading + side * spread + TURN / 2)],
    ])
  }

  /** The shorter clear way round, between two angles at which the body fits. */
  arcLength(a, b) {
    const oneWay = (from, to) =>
      this.blockedAngles.some((angle) => sweep(from, angle) < sweep(from, to)) ? Infinity : sweep(from, to)
    return this.radius * Math.min(oneWay(a, b), oneWay(b, a))
  }
}
