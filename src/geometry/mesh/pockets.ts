/**
 * The dead ends of a mesh. A pocket is a set of triangles with one edge, its mouth, as the only way in, so a shortest route
 * enters it only to start or end there. Pockets nest as trees, which hang on the core. They are found by taking off triangles
 * with one neighbor left, and after a change only the branches that it touched are taken off again.
 */
import { grown, IntList } from '../../base/arrays.js'
import type { Point } from '../point.js'
import { squaredDistanceToSegment } from '../segment.js'
import { ARC_SIZE, type Corners } from './corners.js'
import { nextEdge, previousEdge, type Triangulation, triangleOf } from './triangulation.js'

const CORE = -1

export class Pockets {
  /** For each triangle: its half-edge toward the core, or `CORE`. */
  mouths = new Int32Array(0)
  /** For each corner: the outermost of its triangles, or `CORE`. */
  #ofCorner = new Int32Array(0)
  /** For each triangle: the stamp, if the pocket that it begins is open. */
  marks = new Float64Array(0)
  stamp = 0
  /** Whom the open pockets are open for. A change of the mesh shuts them all. */
  #user: object | undefined
  readonly #stale = new IntList()
  /** The first half-edges of triangles that would be taken off if the walls near them were known. */
  readonly #waiting = new Set<number>()

  /** `isKnown` says whether all walls near a half-edge are in the mesh. */
  constructor(
    private readonly mesh: Triangulation,
    private readonly corners: Corners,
    private readonly isKnown: (edge: number) => boolean,
  ) {}

  /** Says whether a user must open its pockets again. All are then shut. */
  claim(user: object): boolean {
    if (this.#user === user) return false
    this.#user = user
    this.stamp++
    return true
  }

  /** Opens the pockets round all triangles that can be walked to from some, without going farther than `reach` from a point. */
  open(triangles: readonly number[], center: Point, reach: number): void {
    const { mouths, marks, stamp } = this
    const { across } = this.mesh
    const near = new Set(triangles)
    for (const first of near) {
      for (let edge = 4 * first; reach > 0 && edge < 4 * first + 3; edge++)
        if (across[edge] >= 0 && this.#isWithin(edge, center.x, center.y, reach)) near.add(triangleOf(across[edge]))
      for (let at = first; mouths[at] !== CORE && marks[at] !== stamp; at = triangleOf(across[mouths[at]]))
        marks[at] = stamp
    }
  }

  /** Whether a corner lies in a shut pocket. */
  holds(corner: number): boolean {
    const triangle = this.#ofCorner[corner]
    return triangle !== CORE && this.marks[triangle] !== this.stamp
  }

  /**
   * Whether no shortest route of a disc touches a corner. Other corners can push the disc one radius into a shut pocket, from
   * where it reaches another radius.
   */
  isShutIn(corner: number, radius: number): boolean {
    if (radius === 0) return this.holds(corner)
    const { mouths, marks, stamp } = this
    for (let at = this.#ofCorner[corner]; at !== CORE && mouths[at] !== CORE && marks[at] !== stamp; ) {
      const { arcs } = this.corners
      if (!this.#isWithin(mouths[at], arcs[ARC_SIZE * corner], arcs[ARC_SIZE * corner + 1], 2 * radius)) return true
      at = triangleOf(this.mesh.across[mouths[at]])
    }
    return false
  }

  #isWithin(edge: number, x: number, y: number, reach: number): boolean {
    const { mesh } = this
    return squaredDistanceToSegment(x, y, mesh.startOf(edge), mesh.startOf(nextEdge(edge))) <= reach * reach
  }

  /** Catches up with the mesh. `hasLoaded` says that more walls are known. */
  repair(hasLoaded: boolean): void {
    const { mesh, corners } = this
    const stale = this.#stale
    const { origins, across } = mesh
    if (this.mouths.length < mesh.triangleLimit) {
      this.mouths = grown(this.mouths, mesh.triangleLimit)
      this.marks = grown(this.marks, mesh.triangleLimit)
    }
    if (this.#ofCorner.length < corners.limit) this.#ofCorner = grown(this.#ofCorner, corners.limit)
    const { mouths } = this
    this.#user = undefined
    stale.length = 0
    for (const edge of hasLoaded ? this.#waiting : []) mesh.touch(edge)
    if (hasLoaded) this.#waiting.clear()
    mesh.takeChanged((triangle) => {
      mouths[triangle] = CORE
      if (origins[4 * triangle] >= 0) stale.push(triangle)
    })
    // A pocket that held a changed triangle may be none now.
    for (let at = 0; at < stale.length; at++) {
      for (let edge = 4 * stale.items[at], end = edge + 3; edge < end; edge++) {
        const next = triangleOf(across[edge])
        if (next < 0 || mouths[next] === CORE || mouths[next] === across[edge]) continue
        mouths[next] = CORE
        stale.push(next)
      }
    }
    for (let at = 0; at < stale.length; at++) this.#peel(stale.items[at])
    const stamp = ++this.stamp
    for (let at = 0; at < stale.length; at++) {
      const triangle = stale.items[at]
      if (this.marks[triangle] === stamp) continue
      this.marks[triangle] = stamp
      for (let edge = 4 * triangle; edge < 4 * triangle + 3; edge++) this.#place(corners.at(edge))
    }
  }

  #peel(triangle: number): void {
    const { mouths } = this
    const { across } = this.mesh
    if (mouths[triangle] !== CORE) return
    let mouth = CORE
    for (let edge = 4 * triangle; edge < 4 * triangle + 3; edge++) {
      if (across[edge] < 0 || mouths[triangleOf(across[edge])] !== CORE) continue
      if (mouth !== CORE) return
      mouth = edge
    }
    if (mouth === CORE) return
    if (this.isKnown(mouth)) {
      mouths[triangle] = mouth
      this.#stale.push(triangleOf(across[mouth]))
    } else this.#waiting.add(4 * triangle)
  }

  /** A corner's triangles form a row, in which the mouths lead toward the outermost. */
  #place(corner: number): void {
    if (corner < 0) return
    const { mouths } = this
    const { across } = this.mesh
    let edge = this.corners.firstEdgeOf(corner)
    while (mouths[triangleOf(edge)] === previousEdge(edge)) edge = across[previousEdge(edge)]
    this.#ofCorner[corner] = mouths[triangleOf(edge)] === CORE ? CORE : triangleOf(edge)
  }
}
