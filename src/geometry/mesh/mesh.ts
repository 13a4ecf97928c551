import { IntList } from '../../base/arrays.js'
import type { Outline } from '../outline.js'
import { type HalfEdges, nextEdge, triangleOf } from './half-edges.js'
import { squareAround, triangulate } from './triangulate.js'

/** As a share of the largest coordinate: how far rounding may have put a point from where it is meant to be. */
const ROUNDING = 1e-12

/** The plane cut into triangles along an outline, each of them all free or all solid. */
export class Mesh implements HalfEdges {
  readonly coords: Float64Array
  readonly origins: Int32Array
  readonly twins: Int32Array
  /** The half-edge of each of the outline's edges. */
  readonly wallEdges: Int32Array
  /** As `twins`, but -1 at a wall. */
  readonly across: Int32Array
  /** The connected part of free space that each triangle lies in, or -1 if it is solid. */
  readonly parts: Int32Array
  /** The square that holds the outline. */
  readonly left: number
  readonly top: number
  readonly extent: number
  /** In world units. */
  readonly tolerance: number

  constructor(readonly outline: Outline) {
    const { coords, origins, twins, wallEdges } = triangulate(outline)
    this.coords = coords
    this.origins = origins
    this.twins = twins
    this.wallEdges = wallEdges
    const { left, top, extent } = squareAround(outline.coords)
    this.left = left
    this.top = top
    this.extent = extent
    this.tolerance = ROUNDING * (Math.max(Math.abs(left), Math.abs(top)) + extent)
    this.across = twins.slice()
    for (const edge of wallEdges) {
      this.across[edge] = -1
      this.across[twins[edge]] = -1
    }
    this.parts = this.flood(wallEdges.map(triangleOf), 0)
  }

  /** Numbers the parts that hang together through edges at least `width` long. Solid triangles get -1. */
  partsWiderThan(width: number): Int32Array {
    const free = new IntList()
    for (let triangle = 0; triangle < this.parts.length; triangle++) if (this.parts[triangle] >= 0) free.push(triangle)
    return this.flood(free.view(), width)
  }

  squaredLengthOf(edge: number): number {
    const { coords, origins } = this
    const from = 2 * origins[edge]
    const to = 2 * origins[nextEdge(edge)]
    return (coords[to] - coords[from]) ** 2 + (coords[to + 1] - coords[from + 1]) ** 2
  }

  private flood(seeds: Int32Array, width: number): Int32Array {
    const { across } = this
    const parts = new Int32Array(across.length / 3).fill(-1)
    const pending = new IntList()
    let part = 0
    for (const seed of seeds) {
      if (parts[seed] >= 0) continue
      parts[seed] = part
      pending.push(seed)
      while (pending.length > 0) {
        const first = 3 * pending.pop()
        for (let edge = first; edge < first + 3; edge++) {
          if (across[edge] < 0 || parts[triangleOf(across[edge])] >= 0) continue
          if (width > 0 && this.squaredLengthOf(edge) < width * width) continue
          parts[triangleOf(across[edge])] = part
          pending.push(triangleOf(across[edge]))
        }
      }
      part++
    }
    return parts
  }
}
