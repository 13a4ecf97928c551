import { placeOn } from '../../nav/grid/places.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { CellBox } from '../../world/cell-grid.js'
import { joinBoxes } from '../../world/cell-grid.js'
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

  static everywhere(level: number): Hull {
    const far = Number.MAX_SAFE_INTEGER
    return new Hull(level).addPoint(-far, -far, -far).addPoint(far, far, far)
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

/** The hulls, or if they are more than `most`, one round those of each floor. */
export function joinedPast(most: number, hulls: Hull[]): Hull[] {
  if (hulls.length <= most) return hulls
  const joined = new Map<number, Hull>()
  for (const hull of hulls) joined.set(hull.level, (joined.get(hull.level) ?? new Hull(hull.level)).join(hull))
  return [...joined.values()]
}

/** In cells. */
const TILE_SIDE = 16

/** For each tile of a floor, the hull round its cells that pass a test. Only dirty tiles are looked at again. */
export class TileHulls {
  private readonly byTile = new Map<number, Hull>()

  /** `margin` is how many cells round those that pass belong to the hull. */
  constructor(
    private readonly graph: NavGraph,
    private readonly level: number,
    private readonly margin: number,
    private readonly landmarks: Landmarks | undefined,
  ) {}

  /**
   * Takes the boxes in which the test's answer may have changed, or `undefined` if it may have anywhere. Returns all
   * hulls, in an order that does not depend on that of the edits.
   */
  update(boxes: readonly CellBox[] | undefined, test: (cell: number) => boolean): Hull[] {
    const { grid } = this.graph.state.floors[this.level]
    const across = Math.ceil(grid.columns / TILE_SIDE)
    const dirty = new Set<number>()
    for (const { left, top, right, bottom } of boxes ?? [grid.wholeBox()]) {
      for (let row = Math.floor(top / TILE_SIDE); row * TILE_SIDE <= bottom; row++) {
        for (let column = Math.floor(left / TILE_SIDE); column * TILE_SIDE <= right; column++)
          dirty.add(row * across + column)
      }
    }
    for (const tile of dirty) {
      const [left, top] = [(tile % across) * TILE_SIDE, Math.floor(tile / across) * TILE_SIDE]
      const box = grid.widen({ left, top, right: left + TILE_SIDE - 1, bottom: top + TILE_SIDE - 1 }, 0)
      let found: CellBox | undefined
      grid.forEachRow(box, (first, end) => {
        while (first < end && !test(first)) first++
        while (first < end && !test(end - 1)) end--
        if (first === end) return
        const inRow = joinBoxes(grid.boxAround(first, 0), grid.boxAround(end - 1, 0))
        found = joinBoxes(found ?? inRow, inRow)
      })
      if (found === undefined) this.byTile.delete(tile)
      else this.byTile.set(tile, Hull.ofBox(this.graph, this.level, grid.widen(found, this.margin), this.landmarks))
    }
    return [...this.byTile].sort(([a], [b]) => a - b).map(([, hull]) => hull)
  }
}
