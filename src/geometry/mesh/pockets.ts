/**
 * The dead ends of a mesh. A pocket is a set of triangles with one edge as its only way in, so a shortest route enters it
 * only if it starts or ends there. Pockets nest as trees, and are numbered so that each is a range of numbers.
 */
import { IntList } from '../../base/arrays.js'
import type { Corners } from './corners.js'
import { triangleOf } from './half-edges.js'
import type { MeshLocation } from './locator.js'
import type { Mesh } from './mesh.js'

/** A range of pocket numbers, both ends included. */
export interface PocketRange {
  readonly first: number
  readonly last: number
}

export const ALL_POCKETS: PocketRange = { first: 0, last: 2 ** 30 - 1 }

export class Pockets {
  /** The pocket that each half-edge is the way into, or -1. */
  readonly behind: Int32Array
  /** The last pocket inside each pocket. */
  private readonly lasts: Int32Array
  /** The smallest pocket round each triangle, or -1. */
  private readonly ofTriangle: Int32Array
  /** The smallest pocket that holds all of each corner's triangles, or -1. */
  readonly ofCorner: Int32Array

  constructor(
    private readonly mesh: Mesh,
    corners: Corners,
  ) {
    const { across } = mesh
    const { order, mouths, sizes } = peel(mesh)
    this.behind = new Int32Array(across.length).fill(-1)
    this.ofTriangle = new Int32Array(sizes.length).fill(-1)
    this.lasts = new Int32Array(order.length)
    const nextInside = new Int32Array(order.length)
    let nextOutside = 0
    for (let at = order.length - 1; at >= 0; at--) {
      const triangle = order[at]
      const mouth = mouths[triangle]
      const outer = mouth < 0 ? -1 : this.ofTriangle[triangleOf(across[mouth])]
      const pocket = outer < 0 ? nextOutside : nextInside[outer]
      if (outer < 0) nextOutside += sizes[triangle]
      else nextInside[outer] += sizes[triangle]
      nextInside[pocket] = pocket + 1
      this.ofTriangle[triangle] = pocket
      this.lasts[pocket] = pocket + sizes[triangle] - 1
      if (mouth >= 0) this.behind[mouth] = pocket
    }
    this.ofCorner = new Int32Array(corners.count).fill(ALL_POCKETS.last)
    for (let edge = 0; edge < across.length; edge++) {
      const corner = corners.atEdge[edge]
      if (corner >= 0) this.ofCorner[corner] = Math.min(this.ofCorner[corner], this.ofTriangle[triangleOf(edge)])
    }
  }

  /** A range with the smallest pockets round some locations. It is empty if they lie in none. */
  around(places: readonly { readonly location: MeshLocation }[]): PocketRange {
    let first = ALL_POCKETS.last
    let last = -1
    for (const { location } of places) {
      for (const triangle of location.triangles) {
        const pocket = this.ofTriangle[triangle]
        if (pocket < 0 || this.isAtMouth(location, triangle)) continue
        first = Math.min(first, pocket)
        last = Math.max(last, pocket)
      }
    }
    return { first, last }
  }

  /** Whether a pocket is, or holds, one of a range. */
  holds(pocket: number, range: PocketRange): boolean {
    return pocket <= range.last && this.lasts[pocket] >= range.first
  }

  /** A location on the way into a pocket is reached from outside. */
  private isAtMouth({ triangles }: MeshLocation, triangle: number): boolean {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
      if (this.behind[edge] >= 0) return triangles.includes(triangleOf(this.mesh.across[edge]))
    return false
  }
}

/** Takes off triangles with one neighbor left, until none has. Each gets its half-edge to that neighbor, and its tree's size. */
function peel({ across, parts }: Mesh): { order: Int32Array; mouths: Int32Array; sizes: Int32Array } {
  const degrees = new Uint8Array(parts.length)
  const isOff = new Uint8Array(parts.length)
  const mouths = new Int32Array(parts.length).fill(-1)
  const sizes = new Int32Array(parts.length).fill(1)
  const order = new IntList()
  for (let triangle = 0; triangle < parts.length; triangle++) {
    if (parts[triangle] < 0) continue
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) if (across[edge] >= 0) degrees[triangle]++
    if (degrees[triangle] <= 1) order.push(triangle)
  }
  for (let at = 0; at < order.length; at++) {
    const triangle = order.items[at]
    isOff[triangle] = 1
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      if (across[edge] < 0 || isOff[triangleOf(across[edge])]) continue
      const outer = triangleOf(across[edge])
      mouths[triangle] = edge
      sizes[outer] += sizes[triangle]
      if (--degrees[outer] === 1) order.push(outer)
    }
  }
  return { order: order.view(), mouths, sizes }
}
