import type { Point } from '../../geometry/point.js'
import type { Floor } from '../../world/floor.js'
import { plus, type Vector } from '../../world/lattice.js'
import type { WorldState } from '../../world/world-state.js'

/** A step to a touching cell: across one side, or across two for a diagonal. */
export interface ExplorerMove {
  readonly side: number
  readonly secondSide: number | undefined
  /** In the world's smallest cells. */
  readonly length: number
  /** The index of the move that leads back. */
  readonly reverse: number
}

/** A floor, whose nodes are its cells' indices plus `first`. */
export interface FloorPlan {
  readonly floor: Floor
  readonly first: number
  readonly moves: readonly ExplorerMove[]
}

/** The distance between two rows of hexagons, in cells. */
const HEX_ROW = Math.sqrt(3) / 2
const MOST_SIDES = 6
/** In cells: farther than a diagonal neighbor, and nearer than any other square or hexagon. */
const PAST_NEIGHBORS = 1.5

/** What is known of a world before any of it is seen: how its cells lie. Nothing here reads what they hold. */
export class CellLayout {
  readonly levels: FloorPlan[] = []
  readonly nodeCount: number = 0
  /** The side of the smallest cell, in world units. */
  readonly unit: number
  /** By node and side, or 0 until it is first asked for. Node 0 lies in the border, so it is no neighbor. */
  private readonly neighbors: Int32Array

  constructor(
    private readonly state: WorldState,
    private readonly takesDiagonals: boolean,
  ) {
    this.unit = Math.min(...state.floors.map(({ frame }) => frame.cellSize))
    for (const floor of state.floors) {
      this.levels.push({ floor, first: this.nodeCount, moves: this.movesOn(floor) })
      this.nodeCount += floor.grid.length
    }
    this.neighbors = new Int32Array(MOST_SIDES * this.nodeCount)
  }

  levelOf(node: number): FloorPlan {
    let at = this.levels.length - 1
    while (this.levels[at].first > node) at--
    return this.levels[at]
  }

  levelAt(spot: { floor?: string }): FloorPlan {
    return this.levels[this.state.floors.indexOf(this.state.floorOf(spot))]
  }

  /** -1 off the map. */
  nodeAt(point: Point): number {
    const { floor, first } = this.levelAt(point)
    const cell = floor.indexAt(point)
    return cell < 0 ? -1 : first + cell
  }

  positionOf(node: number): Point {
    const { floor, first } = this.levelOf(node)
    return floor.centerAt(node - first)
  }

  /** The node across a side, or -1 off the map. */
  across({ floor, first }: FloorPlan, node: number, side: number): number {
    const slot = MOST_SIDES * node + side
    if (this.neighbors[slot] === 0) {
      const cell = floor.boundaries.neighborOf(node - first, side)
      this.neighbors[slot] = cell < 0 ? -1 : first + cell
    }
    return this.neighbors[slot]
  }

  /** From one node to another on the lattice, as if they were on one floor. */
  offset(from: number, to: number): Vector {
    return plus(this.centerOf(to), this.centerOf(from), -1)
  }

  /** Whether two cells are neighbors, unlike the ends of most links. */
  touch(from: number, to: number): boolean {
    const { x, y } = this.offset(from, to)
    return this.levelOf(from) === this.levelOf(to) && Math.hypot(x, y) < PAST_NEIGHBORS
  }

  /** The cost between two nodes if nothing were in the way, and all floors were one. */
  distance(from: number, to: number, straight: number, diagonal: number): number {
    const { x, y } = this.offset(from, to)
    const { kind, sides } = this.levels[0].floor.frame.lattice
    if (kind === 'hex')
      return straight * Math.round(Math.max(...sides.map((side) => x * side.y - y * side.x)) / HEX_ROW)
    const diagonals = this.takesDiagonals ? Math.min(Math.abs(x), Math.abs(y)) : 0
    return diagonal * diagonals + straight * (Math.abs(x) + Math.abs(y) - 2 * diagonals)
  }

  private centerOf(node: number): Vector {
    const { floor, first } = this.levelOf(node)
    return floor.frame.lattice.centerOf(floor.grid.cellOf(node - first))
  }

  private movesOn({ frame }: Floor): ExplorerMove[] {
    const { sides, kind } = frame.lattice
    const ways = sides.map((way, side) => ({ way, side, secondSide: undefined as number | undefined }))
    for (const [side, way] of kind === 'square' && this.takesDiagonals ? sides.entries() : []) {
      for (const [secondSide, other] of sides.entries())
        if (way.x !== 0 && other.y !== 0) ways.push({ way: plus(way, other, 1), side, secondSide })
    }
    return ways.map(({ way, side, secondSide }) => {
      const { x, y } = frame.stretch(way)
      const gaps = ways.map((other) => Math.hypot(way.x + other.way.x, way.y + other.way.y))
      const length = (Math.hypot(x, y) * frame.cellSize) / this.unit
      return { side, secondSide, length, reverse: gaps.indexOf(Math.min(...gaps)) }
    })
  }
}
