/** Finds the triangles that hold a point, by walking from one that a coarse grid says is near. */
import { orient } from '../orient.js'
import { nextEdge, triangleOf } from './half-edges.js'
import type { Mesh } from './mesh.js'

/** A point in free space, with all the free triangles that it lies in or on. */
export interface MeshLocation {
  /** A point that only rounding keeps from a vertex is moved onto it. */
  readonly x: number
  readonly y: number
  readonly triangles: readonly number[]
}

const TRIANGLES_PER_BUCKET = 4

export class Locator {
  private readonly side: number
  private readonly hints: Int32Array

  constructor(private readonly mesh: Mesh) {
    const { coords, origins } = mesh
    this.side = Math.ceil(Math.sqrt(origins.length / 3 / TRIANGLES_PER_BUCKET))
    this.hints = new Int32Array(this.side * this.side).fill(-1)
    for (let edge = 0; edge < origins.length; edge += 3) {
      const vertex = 2 * origins[edge]
      if (vertex < coords.length - 8) this.hints[this.bucketOf(coords[vertex], coords[vertex + 1])] = edge / 3
    }
    for (let at = 0; at < this.hints.length; at++) if (this.hints[at] < 0) this.hints[at] = this.hints[at - 1] ?? 0
  }

  /** `undefined` in a wall. The answer does not depend on where the walk began. */
  locationAt(x: number, y: number): MeshLocation | undefined {
    const holder = this.triangleAt(x, y)
    if (holder < 0) return undefined
    const { coords, origins, twins, parts } = this.mesh
    const squaredTolerance = this.mesh.tolerance ** 2
    const near = [holder]
    let vertex = -1
    for (let at = 0; at < near.length; at++) {
      for (let edge = 3 * near[at]; edge < 3 * near[at] + 3; edge++) {
        const from = 2 * origins[edge]
        const to = 2 * origins[nextEdge(edge)]
        const dx = coords[to] - coords[from]
        const dy = coords[to + 1] - coords[from + 1]
        const offX = x - coords[from]
        const offY = y - coords[from + 1]
        const share = Math.max(0, Math.min(1, (offX * dx + offY * dy) / (dx * dx + dy * dy)))
        if (twins[edge] < 0 || (offX - share * dx) ** 2 + (offY - share * dy) ** 2 > squaredTolerance) continue
        if (offX * offX + offY * offY <= squaredTolerance) vertex = Math.max(vertex, from)
        if (!near.includes(triangleOf(twins[edge]))) near.push(triangleOf(twins[edge]))
      }
    }
    if (near.length === 1) return parts[holder] < 0 ? undefined : { x, y, triangles: near }
    const triangles = near.filter((triangle) => parts[triangle] >= 0).sort((a, b) => a - b)
    if (triangles.length === 0) return undefined
    return vertex < 0 ? { x, y, triangles } : { x: coords[vertex], y: coords[vertex + 1], triangles }
  }

  /** Any triangle that holds the point, or -1 outside the frame. */
  triangleAt(x: number, y: number): number {
    const { coords, origins, twins } = this.mesh
    const bucket = this.bucketOf(x, y)
    let triangle = this.hints[bucket]
    // Among triangles that are not Delaunay, a walk that always tried the edges in one order could go round for ever.
    for (let shuffle = 1, tried = 0; tried < 3; ) {
      const edge = 3 * triangle + (((shuffle >>> 16) + tried++) % 3)
      const from = 2 * origins[edge]
      const to = 2 * origins[nextEdge(edge)]
      if (orient(coords[from], coords[from + 1], coords[to], coords[to + 1], x, y) >= 0) continue
      if (twins[edge] < 0) return -1
      triangle = triangleOf(twins[edge])
      shuffle = (Math.imul(shuffle, 1103515245) + 12345) | 0
      tried = 0
    }
    this.hints[bucket] = triangle
    return triangle
  }

  private bucketOf(x: number, y: number): number {
    const { side } = this
    const { left, top, extent } = this.mesh
    const column = Math.max(0, Math.min(side - 1, Math.floor(((x - left) / extent) * side)))
    return Math.max(0, Math.min(side - 1, Math.floor(((y - top) / extent) * side))) * side + column
  }
}
