/** The patches that an eye sees or a body touches. */
import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import type { Tiling } from './tiling.js'

/** In patches: the widest gap between two rays, and between two samples on one. No patch fits between them. */
const SAMPLE_GAP = 0.7
/** A power of two, as every number of rays is. */
const FEWEST_RAYS = 32
/** In cells: how far behind and before a wall's face its cells are looked up. */
const SKIN = 1e-3
/** In cells. A box of samples could miss the tip of a hexagon that is nearer than this. */
const HEX_MARGIN = 0.3

export class View {
  readonly patches = new Set<number>()
  private readonly isUpright: boolean
  private lastAdded = -1

  constructor(readonly tiling: Tiling) {
    const { frame } = tiling.floor
    this.isUpright = frame.lattice.kind === 'square' && frame.axes === undefined
  }

  /** Adds the ground that rays from the eye cross within `sight`, and the faces of the walls that stop them. */
  look(walls: WallIndex, eye: Point, sight: number): this {
    this.add(eye.x, eye.y)
    if (sight === 0 || !walls.isFree(eye.x, eye.y)) return this
    const { width, height } = this.tiling.floor.frame.bounds
    const reach = Math.min(sight, Math.hypot(width, height))
    const gap = SAMPLE_GAP * this.tiling.patchSize
    const rays = Math.max(FEWEST_RAYS, 2 ** Math.ceil(Math.log2((2 * Math.PI * reach) / gap)))
    let last = { edge: -1, x: 0, y: 0 }
    for (let ray = 0; ray <= rays; ray++) {
      // Half a turn of the fan keeps rays off the sides and diagonals of cells, along which they would see both sides.
      const angle = (2 * Math.PI * (ray + 0.5)) / rays
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)]
      const edge = walls.cast(eye.x, eye.y, dx, dy, reach)
      const hit = { edge, x: walls.hitX, y: walls.hitY }
      const range = edge < 0 ? reach : walls.distance - SKIN * gap
      // Near the eye the rays crowd, so every second one starts where the others have spread too far, and so on.
      const start = ray === 0 ? 0 : (gap * rays) / (4 * Math.PI * (ray & -ray))
      for (let along = range; along > Math.max(0, start - gap); along -= gap)
        this.add(eye.x + along * dx, eye.y + along * dy)
      if (edge >= 0) this.addFace(walls, edge, last.edge === edge ? last : hit, hit)
      last = hit
    }
    return this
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
    const { coords, starts, ends } = walls.outline
    const [ex, ey] = [0, 1].map((axis) => coords[2 * ends[edge] + axis] - coords[2 * starts[edge] + axis])
    const scale = (SKIN * this.tiling.floor.frame.cellSize) / Math.sqrt(ex * ex + ey * ey)
    const [outX, outY] = [-ey * scale, ex * scale]
    const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2)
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
    const { frame } = tiling.floor
    const point = { x, y }
    const patch = this.isUpright ? tiling.patchOfCell(frame.columnAt(point), frame.rowAt(point)) : tiling.patchAt(point)
    if (patch < 0 || patch === this.lastAdded) return
    this.lastAdded = patch
    this.patches.add(patch)
  }
}
