import type { Corners } from './corners.js'
import { nextEdge, previousEdge } from './half-edges.js'
import type { Mesh } from './mesh.js'
import type { Pockets } from './pockets.js'

/** The half-edges by which the next triangles are entered, or -1 at a wall. */
export const ONWARD_RIGHT = 4
export const ONWARD_LEFT = 5
/** The corner at the apex, or -1. */
export const APEX_CORNER = 6
/** The pocket that is entered, or -1. */
export const POCKET = 7

/** What a look meets when it enters a triangle by a half-edge, packed in 32 bytes so that one read from memory brings it all. */
export class Crossings {
  /** From 4 × the half-edge: x and y of the apex, which is the vertex opposite. */
  readonly apexes: Float64Array
  /** From 8 × the half-edge: the fields above. */
  readonly fields: Int32Array

  constructor({ coords, origins, across }: Mesh, corners: Corners, pockets: Pockets) {
    this.apexes = new Float64Array(4 * origins.length)
    this.fields = new Int32Array(this.apexes.buffer)
    const { apexes, fields } = this
    for (let edge = 0; edge < origins.length; edge++) {
      const fromApex = previousEdge(edge)
      apexes[4 * edge] = coords[2 * origins[fromApex]]
      apexes[4 * edge + 1] = coords[2 * origins[fromApex] + 1]
      fields[8 * edge + ONWARD_RIGHT] = across[nextEdge(edge)]
      fields[8 * edge + ONWARD_LEFT] = across[fromApex]
      fields[8 * edge + APEX_CORNER] = corners.atEdge[fromApex]
      fields[8 * edge + POCKET] = pockets.behind[edge]
    }
  }
}
