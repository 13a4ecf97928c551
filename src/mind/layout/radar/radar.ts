/**
 * Radar node generation, after the Biological Path Finding model: points spaced by the body's size measure the walls round
 * them, and find the lines at which narrow ways begin and end. Each result depends on nearby walls alone, so a tile is
 * measured only when it is read, and an edit outdates only the tiles near it.
 */

import { squaredHypot } from '../../../base/math.js'
import { type Bounds, boundsHold, widened } from '../../../geometry/bounds.js'
import type { Point } from '../../../geometry/point.js'
import type { QueryFilter } from '../../../nav/query-filter.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { OBSTACLES, PAINT, SIDES } from '../../../world/change-log.js'
import { boundsOfCells } from '../../../world/floor.js'
import { WORK, work } from '../../work.js'
import { NEIGHBORHOOD } from './cuts.js'
import { RADAR_RANGE, type RadarLattice, TILE_BITS, TILE_NODES, TILE_SIDE } from './lattice.js'
import { type Gap, influenceOf, type Mouth, MouthFinder } from './mouths.js'
import { CellProbe, EdgeProbe, type Probe } from './probes.js'
import { RadarSurvey } from './survey.js'
import { RadarTile, type TileSource } from './tile.js'
import { NO_ZONE, type Zones } from './zones.js'

export class Radar implements TileSource {
  revision = 0
  readonly finder: MouthFinder
  readonly survey: RadarSurvey
  readonly reach: number
  /** Row by row. Only those that have been read are there. */
  private readonly tiles: (RadarTile | undefined)[]
  private readonly across: number
  private readonly edgeProbe: EdgeProbe
  private readonly cellProbe: CellProbe | undefined
  /** The world's, when it last caught up. */
  private version: number

  constructor(
    readonly lattice: RadarLattice,
    readonly filter: QueryFilter,
    readonly zones: Zones,
    /** What is added to a node's number to make it unique among the floors. */
    readonly firstId: number,
  ) {
    const { floor, spacing, shape } = lattice
    this.finder = new MouthFinder(spacing, lattice.radius)
    this.survey = new RadarSurvey(this)
    this.reach = influenceOf(RADAR_RANGE * spacing, spacing)
    this.across = Math.ceil(shape.columns / TILE_SIDE)
    this.tiles = new Array(this.across * Math.ceil(shape.rows / TILE_SIDE)).fill(undefined)
    this.edgeProbe = new EdgeProbe(floor, filter)
    this.cellProbe = lattice.isOnCells && floor.isSquare ? new CellProbe(floor, filter.blocked) : undefined
    this.version = floor.changes.version
  }

  /** Notes the floor's edits, and returns whether there were any. */
  catchUp(): boolean {
    const { floor } = this.lattice
    const { changes, grid } = floor
    if (changes.version === this.version) return false
    const boxes = changes.boxesSince(this.version, PAINT | SIDES | OBSTACLES, grid) ?? [grid.wholeBox()]
    for (const box of boxes) this.cellProbe?.forget(box)
    const edits = [...boxes.map((box) => boundsOfCells(floor, box)), ...this.edgeProbe.catchUp()]
    this.version = changes.version
    for (const edit of edits) {
      const box = this.lattice.boxRound(widened(edit, this.reach), 2)
      for (const index of this.indicesOver(box)) this.tiles[index]?.expire(edit)
    }
    if (edits.length > 0) this.revision++
    return edits.length > 0
  }

  probeFor(window: Bounds): Probe {
    return this.cellProbe?.serves(this.lattice.boxRound(window, 0)) ? this.cellProbe : this.edgeProbe
  }

  tileOf(node: number): RadarTile {
    const { lattice } = this
    const index = (lattice.rowOf(node) >> TILE_BITS) * this.across + (lattice.columnOf(node) >> TILE_BITS)
    return this.tiles[index] ?? this.tileAt(index)
  }

  tilesOver(box: CellBox): RadarTile[] {
    return this.indicesOver(box).map((index) => this.tileAt(index))
  }

  /** It reads no tile that is too far off to matter. */
  someMouthNear({ x, y, half, node }: Mouth, test: (other: Mouth) => boolean): boolean {
    const farthest = NEIGHBORHOOD * (half + (RADAR_RANGE + 1) * this.lattice.spacing)
    for (const tile of this.tileOf(node).neighborhood) {
      if (!boundsHold(tile.bounds, x, y, farthest)) continue
      const mouths = tile.mouths.get()
      const reach = NEIGHBORHOOD * (half + tile.widest)
      if (!boundsHold(tile.bounds, x, y, reach)) continue
      let at = 0
      for (let step = TILE_NODES; step > 0; step >>= 1)
        if (at + step <= mouths.length && mouths[at + step - 1].y < y - reach) at += step
      work.done += WORK.probe
      for (; at < mouths.length && mouths[at].y <= y + reach; at++) {
        const other = mouths[at]
        const most = NEIGHBORHOOD * (half + other.half)
        if (squaredHypot(other.x - x, other.y - y) <= most * most && test(other)) return true
      }
    }
    return false
  }

  gapLike(mouth: Mouth, x: number, y: number): Gap | undefined {
    return this.finder.gapAt(this.tileOf(mouth.node).nodes.get().probe, x, y, mouth.bx - mouth.x, mouth.by - mouth.y)
  }

  pointOf(node: number): Point {
    const { xs, ys } = this.tileOf(node).nodes.get()
    const slot = this.lattice.slotOf(node)
    return this.lattice.floor.labeled<Point>({ x: xs[slot], y: ys[slot] })
  }

  clearanceOf(node: number): number {
    return this.isOnMap(node) ? this.tileOf(node).nodes.get().clearances[this.lattice.slotOf(node)] : 0
  }

  zoneOf(node: number): number {
    return this.isOnMap(node) ? this.tileOf(node).nodes.get().zones[this.lattice.slotOf(node)] : NO_ZONE
  }

  /** The distance from a free point to the nearest wall, up to a limit of a few spacings. */
  roomAt({ x, y }: Point, limit: number): number {
    return this.tileOf(this.lattice.nodeAt(x, y)).nodes.get().probe.nearest(x, y, limit)
  }

  private isOnMap(node: number): boolean {
    return this.lattice.shape.contains(this.lattice.columnOf(node), this.lattice.rowOf(node))
  }

  private tileAt(index: number): RadarTile {
    const [left, top] = [(index % this.across) * TILE_SIDE, Math.floor(index / this.across) * TILE_SIDE]
    const box = { left, top, right: left + TILE_SIDE - 1, bottom: top + TILE_SIDE - 1 }
    this.tiles[index] ??= new RadarTile(this, index, this.lattice.shape.widen(box, 0))
    return this.tiles[index]
  }

  private indicesOver({ left, top, right, bottom }: CellBox): number[] {
    const indices: number[] = []
    for (let row = top >> TILE_BITS; row <= bottom >> TILE_BITS; row++) {
      for (let column = left >> TILE_BITS; column <= right >> TILE_BITS; column++)
        indices.push(row * this.across + column)
    }
    return indices
  }
}
