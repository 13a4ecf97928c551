import { placeOn } from '../../nav/grid/places.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { CellBox } from '../../world/cell-grid.js'
import { Extent } from '../core/goal-heuristic.js'
import type { Landmarks } from '../core/landmarks.js'

/** A hull has an x, a y and a z, and then a coordinate for each landmark. */
export const FIRST_LANDMARK = 3

/** The least box round some cells of one floor, by their places and by their costs from the landmarks. */
export class Hull extends Extent {
  constructor(readonly level: number) {
    super()
  }

  static ofNode(graph: NavGraph, node: number, landmarks?: Landmarks): Hull {
    return new Hull(graph.levelOf(node)).addNode(graph, node, landmarks)
  }

  /** One for each node, or if those are more than `most`, one for each floor. */
  static ofNodes(graph: NavGraph, nodes: readonly number[], most: number, landmarks?: Landmarks): Hull[] {
    if (nodes.length <= most) return nodes.map((node) => Hull.ofNode(graph, node, landmarks))
    const hulls = graph.state.floors.map((_, level) => new Hull(level))
    for (const node of nodes) hulls[graph.levelOf(node)].addNode(graph, node, landmarks)
    return hulls.filter(({ low }) => low[0] < Infinity)
  }

  static ofBox(graph: NavGraph, level: number, box: CellBox, landmarks?: Landmarks): Hull {
    const hull = new Hull(level)
    const offset = graph.firstNodes[level]
    graph.state.floors[level].grid.forEachRow(box, (first, end) => {
      // Places change evenly along a row, but for the zigzag of hexagons.
      for (let cell = first; cell < end; cell++) {
        if (landmarks !== undefined || cell < first + 2 || cell >= end - 2)
          hull.addNode(graph, offset + cell, landmarks)
      }
    })
    return hull
  }

  join({ low, high }: Hull): this {
    for (let axis = 0; axis < low.length; axis++) this.stretch(axis, low[axis], high[axis])
    return this
  }

  /** How far apart two hulls are on one axis. `Infinity` if either has nothing on it. */
  gapTo(other: Hull, axis: number): number {
    return Math.max(0, this.low[axis] - other.high[axis], other.low[axis] - this.high[axis])
  }

  private addNode(graph: NavGraph, node: number, landmarks: Landmarks | undefined): this {
    const { x, y, z } = placeOn(graph.state.floors[this.level], node - graph.firstNodes[this.level])
    this.addPoint(x, y, z)
    for (let at = 0; landmarks !== undefined && at < landmarks.count; at++) {
      const cost = landmarks.costs[node * landmarks.count + at]
      this.stretch(FIRST_LANDMARK + at, cost, cost)
    }
    return this
  }
}
