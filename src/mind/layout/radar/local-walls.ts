import { type Bounds, boundsMeet, overlapOf } from '../../../geometry/bounds.js'
import type { Outline } from '../../../geometry/outline.js'
import type { Polygon } from '../../../geometry/polygons/polygon.js'
import { WallIndex } from '../../../geometry/wall-index.js'
import type { CellBox } from '../../../world/cell-grid.js'
import type { Floor } from '../../../world/floor.js'
import type { Vector } from '../../../world/lattice.js'
import { WALL } from '../../../world/terrain.js'
import { boundsOfCells, cellsUnder } from './boxes.js'
import { EdgeProbe } from './probes.js'

/** The side of a block of cells whose edges are kept together, in spacings and at the least in cells. */
const BLOCK_SIDE = 8

/**
 * The edges of the walls within a window, without the outline of the whole floor. Where walls overlap, the hidden edges
 * stay in, since they are never the nearest to a free point. An edge is four numbers: x and y of its start and its end.
 */
export class LocalWalls {
  private readonly blocks = new Map<number, number[]>()
  /** In cells. */
  private readonly side: number

  /** `blocked` is by terrain id. */
  constructor(
    private readonly floor: Floor,
    spacing: number,
    private readonly blocked: Uint8Array,
  ) {
    this.side = Math.ceil(BLOCK_SIDE * Math.max(1, spacing / floor.frame.cellSize))
  }

  /** Drops the edges that an edit of some cells may have changed, and returns where they lie. */
  forget(cells: CellBox): Bounds {
    const { side, floor } = this
    const { left, top, right, bottom } = this.blocksOver(floor.grid.widen(cells, 1))
    for (let row = top; row <= bottom && this.blocks.size > 0; row++) {
      for (let column = left; column <= right; column++) this.blocks.delete(floor.grid.indexOf(column, row))
    }
    const box = { left: left * side, top: top * side, right: (right + 1) * side - 1, bottom: (bottom + 1) * side - 1 }
    return boundsOfCells(floor.frame, box)
  }

  probeFor(window: Bounds, obstacles: readonly Polygon[]): EdgeProbe {
    const { floor } = this
    const found: number[] = []
    const add = (ax: number, ay: number, bx: number, by: number): void => {
      if (Math.max(ax, bx) < window.left || Math.min(ax, bx) > window.right) return
      if (Math.max(ay, by) >= window.top && Math.min(ay, by) <= window.bottom) found.push(ax, ay, bx, by)
    }
    const addOutline = ({ coords, starts, ends }: Outline): void => {
      for (let edge = 0; edge < starts.length; edge++) {
        add(coords[2 * starts[edge]], coords[2 * starts[edge] + 1], coords[2 * ends[edge]], coords[2 * ends[edge] + 1])
      }
    }
    const blocks = this.blocksOver(overlapOf(cellsUnder(floor.frame, window), floor.grid.wholeBox()))
    for (let row = blocks.top; row <= blocks.bottom; row++) {
      for (let column = blocks.left; column <= blocks.right; column++) {
        const edges = this.edgesOfBlock(column, row)
        for (let at = 0; at < edges.length; at += 4) add(edges[at], edges[at + 1], edges[at + 2], edges[at + 3])
      }
    }
    const area = floor.shapes?.area
    for (const polygon of area === undefined ? obstacles : [area, ...obstacles]) {
      if (this.blocked[WALL] === 1 && boundsMeet(polygon.bounds, window)) addOutline(polygon.outline)
    }
    if (found.length === 0) return new EdgeProbe(undefined)
    const starts = new Int32Array(found.length / 4).map((_, edge) => 2 * edge)
    const ends = starts.map((start) => start + 1)
    return new EdgeProbe(new WallIndex({ coords: new Float64Array(found), starts, ends }))
  }

  private blocksOver({ left, top, right, bottom }: CellBox): CellBox {
    const blockOf = (cell: number): number => Math.floor(cell / this.side)
    return { left: blockOf(left), top: blockOf(top), right: blockOf(right), bottom: blockOf(bottom) }
  }

  private edgesOfBlock(column: number, row: number): number[] {
    const { side, floor } = this
    const key = floor.grid.indexOf(column, row)
    let edges = this.blocks.get(key)
    if (edges === undefined) {
      const [left, top] = [column * side, row * side]
      const box = floor.grid.widen({ left, top, right: left + side - 1, bottom: top + side - 1 }, 0)
      edges = floor.frame.lattice.kind === 'hex' ? this.edgesOfHexagons(box) : this.edgesOfSquares(box)
      this.blocks.set(key, edges)
    }
    return edges
  }

  /** Each side in turn, joining the cells of a row or a column that have a wall on it. */
  private edgesOfSquares(box: CellBox): number[] {
    const { blocked } = this
    const { painted, boundaries, frame } = this.floor
    const { terrain, stride } = painted
    const hasThinWalls = boundaries.count > 0
    const edges: number[] = []
    if (!hasThinWalls && this.isUniform(box)) return edges
    for (let side = 0; side < frame.lattice.sides.length; side++) {
      const toward = frame.lattice.sides[side]
      const across = (toward.x + toward.y * stride) | 0
      const inRows = toward.x === 0
      const along = inRows ? 1 : stride
      const [first, last] = inRows ? [box.left, box.right] : [box.top, box.bottom]
      for (let line = inRows ? box.top : box.left; line <= (inRows ? box.bottom : box.right); line++) {
        let cell = inRows ? painted.indexOf(first, line) : painted.indexOf(line, first)
        for (let place = first, since = -1; place <= last + 1; place++, cell += along) {
          const isWall =
            place <= last &&
            blocked[terrain[cell]] === 0 &&
            (blocked[terrain[cell + across]] === 1 || (hasThinWalls && boundaries.isWall(cell, side)))
          if (isWall === since >= 0) continue
          if (!isWall) edges.push(...this.edgeAlong(toward, line, since - 0.5, place - 0.5))
          since = isWall ? place : -1
        }
      }
    }
    return edges
  }

  /** Edges run clockwise round the free cells, so that each one's end starts another. */
  private edgeAlong({ x: dx, y: dy }: Vector, line: number, low: number, high: number): number[] {
    const { frame } = this.floor
    const [start, end] = dx - dy > 0 ? [low, high] : [high, low]
    const from = dx === 0 ? frame.fromGrid(start, line + dy / 2) : frame.fromGrid(line + dx / 2, start)
    const to = dx === 0 ? frame.fromGrid(end, line + dy / 2) : frame.fromGrid(line + dx / 2, end)
    return [from.x, from.y, to.x, to.y]
  }

  /** Whether a box and the cells round it hold one terrain, as most of a picture's blocks do. */
  private isUniform({ left, top, right, bottom }: CellBox): boolean {
    const { painted } = this.floor
    const { terrain } = painted
    const id = terrain[painted.indexOf(left, top)]
    for (let row = top - 1; row <= bottom + 1; row++) {
      const last = painted.indexOf(right + 1, row)
      for (let cell = painted.indexOf(left - 1, row); cell <= last; cell++) if (terrain[cell] !== id) return false
    }
    return true
  }

  private edgesOfHexagons(box: CellBox): number[] {
    const { blocked } = this
    const { painted, boundaries, frame } = this.floor
    const { sides } = frame.lattice
    const edges: number[] = []
    for (let row = box.top; row <= box.bottom; row++) {
      for (let column = box.left; column <= box.right; column++) {
        const cell = painted.indexOf(column, row)
        if (blocked[painted.terrain[cell]] === 1) continue
        const { x, y } = frame.lattice.centerOf({ column, row })
        sides.forEach((toward, side) => {
          const next = boundaries.neighborOf(cell, side)
          if (next >= 0 && blocked[painted.terrain[next]] === 0 && !boundaries.isWall(cell, side)) return
          for (const other of [sides[(side + 5) % 6], sides[(side + 1) % 6]]) {
            const corner = frame.fromGrid(x + (toward.x + other.x) / 3, y + (toward.y + other.y) / 3)
            edges.push(corner.x, corner.y)
          }
        })
      }
    }
    return edges
  }
}
