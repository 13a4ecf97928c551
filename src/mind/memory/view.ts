/** The patches that an eye sees or a body touches. */

import { asin, atan2, cos, hypot, sin } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { offset } from '../../geometry/vectors.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { WORK, work } from '../work.js'
import type { Tiling } from './tiling.js'

/** In patches: the widest gap between two rays, and between two samples on one. No patch fits between them. */
const SAMPLE_GAP = 0.7
/** The view is first divided into this many. */
const WEDGES = 64
const WEDGE_ANGLE = (2 * Math.PI) / WEDGES
/** In radians. It keeps rays off the sides and diagonals of cells, along which they would see both sides. */
const FIRST_ANGLE = 0.01
/** In cells: how far behind and before a wall's face its cells are looked up. */
const SKIN = 1e-3
/** In cells. A box of samples could miss the tip of a hexagon that is nearer than this. */
const HEX_MARGIN = 0.3

/** It ends on an edge at (x, y), or at the range of sight if `edge` is -1. */
interface SightRay extends Point {
  readonly angle: number
  readonly edge: number
  readonly range: number
}

export class MindView {
  readonly patches = new Set<number>()
  private lastAdded = -1

  constructor(readonly tiling: Tiling) {}

  /**
   * Adds the ground that rays from the eye cross within `sight`, and the faces of the walls that stop them. If only some
   * patches are `wanted`, it looks only toward those.
   */
  look(walls: WallIndex, eye: Point, sight: number, wanted?: readonly number[]): this {
    this.add(eye.x, eye.y)
    if (sight === 0 || !walls.isFree(eye.x, eye.y)) return this
    const { width, height } = this.tiling.floor.frame.bounds
    const reach = Math.min(sight, hypot(width, height))
    const gap = SAMPLE_GAP * this.tiling.patchSize
    /** Follows a ray, and adds what lies on it beyond `start`. */
    const cast = (angle: number, start: number): SightRay => {
      const [dx, dy] = [cos(angle), sin(angle)]
      const edge = walls.cast(eye.x, eye.y, dx, dy, reach)
      const range = edge < 0 ? reach : walls.distance - SKIN * gap
      const ray = { angle, edge, range, x: walls.hitX, y: walls.hitY }
      for (let along = range; along > start; along -= gap) this.add(eye.x + along * dx, eye.y + along * dy)
      work.done += WORK.probe + WORK.patch * Math.ceil(Math.max(0, range - start) / gap)
      return ray
    }
    /** Halves a wedge for as long as a patch could lie in it unseen, so that few rays are cast in a small room. */
    const fill = (first: SightRay, last: SightRay): void => {
      const spread = last.angle - first.angle
      if (spread * Math.max(first.range, last.range) > gap) {
        const middle = cast(
          first.angle + spread / 2,
          Math.max(0, Math.min(gap / spread, first.range, last.range) - gap),
        )
        fill(first, middle)
        fill(middle, last)
      } else if (last.edge >= 0) this.addFace(walls, last.edge, first.edge === last.edge ? first : last, last)
    }
    const wedges = wanted && this.wedgesToward(eye, reach, wanted)
    let last: SightRay | undefined
    for (let wedge = 0; wedge < WEDGES; wedge++) {
      const first = wedges?.has(wedge) === false ? undefined : (last ?? cast(FIRST_ANGLE + wedge * WEDGE_ANGLE, 0))
      last = first && cast(FIRST_ANGLE + (wedge + 1) * WEDGE_ANGLE, 0)
      if (first !== undefined) fill(first, last as SightRay)
    }
    return this
  }

  private wedgesToward(eye: Point, reach: number, patches: readonly number[]): Set<number> {
    const { tiling } = this
    const { frame } = tiling.floor
    const diagonals = [1, -1].map((y) => frame.stretch({ x: 1, y, z: 0 }))
    // No point of a patch is farther than this from its middle cell.
    const radius = tiling.patchSize * Math.max(...diagonals.map(({ x, y }) => hypot(x, y)))
    const wedges = new Set<number>()
    for (let at = 0; at < patches.length && wedges.size < WEDGES; at++) {
      const { x, y } = offset(eye, tiling.centerOf(patches[at]))
      const distance = Math.sqrt(x * x + y * y)
      if (distance > reach + radius) continue
      const [angle, half] = [atan2(y, x) - FIRST_ANGLE, distance > radius ? asin(radius / distance) : Math.PI]
      for (let wedge = Math.floor((angle - half) / WEDGE_ANGLE); wedge * WEDGE_ANGLE <= angle + half; wedge++)
        wedges.add((wedge + 2 * WEDGES) % WEDGES)
    }
    return wedges
  }

  /** Adds what a round body overlaps on a short step, walls or not. */
  touch(from: Point, to: Point, radius: number): this {
    const { frame } = this.tiling.floor
    const [a, b] = [frame.toGrid(from), frame.toGrid(to)]
    const reach = radius / frame.cellSize + (frame.lattice.kind === 'hex' ? HEX_MARGIN : SKIN)
    const spread = (one: number, other: number): number[] => {
      const length = Math.abs(one - other) + 2 * reach
      const steps = Math.ceil(length / (0.5 * this.tiling.patchSide))
      return Array.from({ length: steps + 1 }, (_, step) => Math.min(one, other) - reach + (length * step) / steps)
    }
    for (const y of spread(a.y, b.y)) {
      for (const x of spread(a.x, b.x)) {
        const point = frame.fromGrid(x, y)
        this.add(point.x, point.y)
      }
    }
    return this
  }

  /** Adds both sides of a wall between two hits, which lie far apart where it is seen at a slant. */
  private addFace(walls: WallIndex, edge: number, from: Point, to: Point): void {
    const [ax, ay, bx, by] = walls.lineOf(edge)
    const [ex, ey] = [bx - ax, by - ay]
    const scale = (SKIN * this.tiling.floor.frame.cellSize) / Math.sqrt(ex * ex + ey * ey)
    const [outX, outY] = [-ey * scale, ex * scale]
    const length = hypot(to.x - from.x, to.y - from.y)
    const steps = Math.max(1, Math.ceil(length / (SAMPLE_GAP * this.tiling.patchSize)))
    const mayBeThin = this.tiling.floor.boundaries.count > 0
    for (let step = 1; step <= steps; step++) {
      const x = from.x + ((to.x - from.x) * step) / steps
      const y = from.y + ((to.y - from.y) * step) / steps
      this.add(x + outX, y + outY)
      if (!mayBeThin || !walls.isFree(x - outX, y - outY)) this.add(x - outX, y - outY)
    }
  }

  private add(x: number, y: number): void {
    const { tiling } = this
    const { frame, isSquare } = tiling.floor
    const point = { x, y }
    const patch = isSquare ? tiling.patchOfCell(frame.columnAt(point), frame.rowAt(point)) : tiling.patchAt(point)
    if (patch < 0 || patch === this.lastAdded) return
    this.lastAdded = patch
    this.patches.add(patch)
  }
}
