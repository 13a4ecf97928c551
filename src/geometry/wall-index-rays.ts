/**
 * Ray casts that step from bucket to bucket and stop at the first one that holds a hit (Amanatides and Woo, "A Fast Voxel
 * Traversal Algorithm for Ray Tracing", 1987). Each vertex is judged left of, right of or on the ray by the same sum,
 * whichever edge asks, so no ray leaks between two edges.
 */
import type { EdgeBuckets } from './wall-index-buckets.js'
import { RayContacts, type UnitRay } from './wall-index-contacts.js'

export class RayCaster {
  /** Set this before `cast`. Afterward `length` is the distance to the hit, if there is one. */
  readonly ray: UnitRay & { length: number } = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5, length: 0.5 }
  #hit = -1
  private readonly contacts: RayContacts

  constructor(private readonly buckets: EdgeBuckets) {
    this.contacts = new RayContacts(buckets, this.ray)
  }

  /** The edge that stops the ray, or -1. */
  cast(): number {
    const { buckets, ray } = this
    const { firsts, tiles, columns, rows, size, tolerance } = buckets
    const { x, y, dx, dy } = ray
    let column = buckets.columnAt(x)
    let row = buckets.rowAt(y)
    const columnStep = dx < 0 ? -1 : 1
    const rowStep = dy < 0 ? -1 : 1
    const perColumn = size / Math.abs(dx)
    const perRow = size / Math.abs(dy)
    let columnEnds = dx === 0 ? Infinity : (buckets.left + (dx < 0 ? column : column + 1) * size - x) / dx
    let rowEnds = dy === 0 ? Infinity : (buckets.top + (dy < 0 ? row : row + 1) * size - y) / dy
    this.#hit = -1
    while (column >= 0 && column < columns && row >= 0 && row < rows) {
      if (tiles !== undefined && tiles.missing > 0) {
        const left = buckets.left + column * size
        const top = buckets.top + row * size
        buckets.load(left, top, left + size, top + size, 0)
      }
      for (let at = firsts[row * columns + column]; at !== 0; at = buckets.entries[at + 1]) {
        const { lines, entries } = buckets
        const edge = entries[at]
        // An edge that faces the ray runs from its right to its left.
        const startAcross = (lines[4 * edge + 1] - y) * dx - (lines[4 * edge] - x) * dy
        if (startAcross > tolerance) continue
        const endAcross = (lines[4 * edge + 3] - y) * dx - (lines[4 * edge + 2] - x) * dy
        if (startAcross >= -tolerance) this.#touch(edge, 4 * edge)
        else if (endAcross > tolerance) this.#cross(edge)
        else if (endAcross >= -tolerance) this.#touch(edge, 4 * edge + 2)
      }
      if (columnEnds < rowEnds) {
        if (columnEnds >= ray.length) break
        column += columnStep
        columnEnds += perColumn
      } else {
        if (!(rowEnds < ray.length)) break
        row += rowStep
        rowEnds += perRow
      }
    }
    return this.#hit
  }

  /** The ray's line goes through an edge from its free side. */
  #cross(edge: number): void {
    const { ray } = this
    const { lines, tolerance } = this.buckets
    const edgeX = lines[4 * edge + 2] - lines[4 * edge]
    const edgeY = lines[4 * edge + 3] - lines[4 * edge + 1]
    // All three are times the edge's length: the start's distance from it, how fast that shrinks, and the tolerance.
    const gap = edgeX * (ray.y - lines[4 * edge + 1]) - edgeY * (ray.x - lines[4 * edge])
    const closing = edgeY * ray.dx - edgeX * ray.dy
    const slack = tolerance * (Math.abs(edgeX) + Math.abs(edgeY))
    if (gap < -slack || gap - closing * ray.length >= -slack) return
    if (gap <= slack && this.contacts.isThin(edge)) return
    ray.length = gap <= slack ? 0 : gap / closing
    this.#hit = edge
  }

  #touch(edge: number, vertex: number): void {
    const { ray, contacts } = this
    const { tolerance } = this.buckets
    const along = contacts.along(vertex)
    if (along < -tolerance || along >= ray.length - tolerance || !contacts.stopsAt(vertex)) return
    ray.length = along <= tolerance ? 0 : along
    this.#hit = edge
  }
}
