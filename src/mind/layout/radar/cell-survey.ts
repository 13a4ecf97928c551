import { type Bounds, overlapOf, widened } from '../../../geometry/bounds.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { NO_ZONE, RADAR_RANGE, type RadarLattice } from './lattice.js'
import { influenceOf, type Mouth, type MouthFinder } from './mouths.js'
import type { CellProbe } from './probes.js'
import type { RadarTile } from './tiles.js'
import type { Zones } from './zones.js'

/** In cells: how far a cell's clearance stands out from its neighbors' on a way's middle line. It is 0.7 at 45 degrees. */
const LEAST_CREST = 0.6
/** In cells: how far beyond its clearance an edit can matter to a node, by way of its neighbors' clearances. */
const NEIGHBORS_REACH = 2.01

/** Measures the walls from radar points that stand on the centers of plain square cells. */
export class CellSurvey {
  /** By node: 1 on the middle line of a way. Only those nodes look for mouths. */
  private readonly crests: Uint8Array
  /** In cells, row by row: the clearance of each cell of the box at hand and of those round it. */
  private rooms = new Float64Array(0)

  constructor(
    private readonly lattice: RadarLattice,
    private readonly zones: Zones,
    private readonly finder: MouthFinder,
    private readonly probe: CellProbe,
  ) {
    this.crests = new Uint8Array(lattice.shape.length)
  }

  /** Measures from all nodes of a tile, and returns their mouths. */
  scan({ box }: RadarTile): Mouth[] {
    this.measure(box)
    return this.mouthsOf(this.crestsIn(box))
  }

  /** The same for only those nodes to which an edit within some bounds can matter. `undefined` if there is none. */
  rescan(tile: RadarTile, edit: Bounds): Mouth[] | undefined {
    const { lattice } = this
    const { xs, ys, clearances, spacing } = lattice
    const within = (reach: number): CellBox => overlapOf(tile.box, lattice.boxRound(widened(edit, reach)))
    const touched = this.touchedBy(edit, within((RADAR_RANGE + NEIGHBORS_REACH) * spacing))
    if (touched !== undefined) this.measure(touched)
    const isInReach = (node: number): boolean =>
      Math.max(0, edit.left - xs[node], xs[node] - edit.right) ** 2 +
        Math.max(0, edit.top - ys[node], ys[node] - edit.bottom) ** 2 <=
      influenceOf(clearances[node], spacing) ** 2
    const crests = this.crestsIn(within(influenceOf(RADAR_RANGE * spacing, spacing))).filter(isInReach)
    if (touched === undefined && crests.length === 0) return undefined
    return tile.mouths
      .filter(({ node }) => !isInReach(node))
      .concat(this.mouthsOf(crests))
      .sort((a, b) => a.node - b.node)
  }

  /** A box round those nodes of a box whose clearance, or a neighbor's, an edit may change. */
  private touchedBy(edit: Bounds, box: CellBox): CellBox | undefined {
    const { shape, xs, ys, clearances, spacing } = this.lattice
    const touched = { left: box.right + 1, top: box.bottom + 1, right: -1, bottom: -1 }
    for (let row = box.top; row <= box.bottom; row++) {
      let node = shape.indexOf(box.left, row)
      const dy = Math.max(0, edit.top - ys[node], ys[node] - edit.bottom)
      for (let column = box.left; column <= box.right; column++, node++) {
        const dx = Math.max(0, edit.left - xs[node], xs[node] - edit.right)
        const reach = clearances[node] + NEIGHBORS_REACH * spacing
        if (dx * dx + dy * dy > reach * reach) continue
        touched.left = Math.min(touched.left, column)
        touched.right = Math.max(touched.right, column)
        touched.top = Math.min(touched.top, row)
        touched.bottom = row
      }
    }
    return touched.right < 0 ? undefined : touched
  }

  /** The work is in calls of one row each, which the engine compiles long before it would one large loop. */
  private measure({ left, top, right, bottom }: CellBox): void {
    const width = right - left + 3
    const count = width * (bottom - top + 3)
    if (this.rooms.length < count) this.rooms = new Float64Array(count)
    for (let row = top - 1, at = 0; row <= bottom + 1; row++, at += width)
      this.probe.fromCenters(this.lattice.shape.indexOf(left - 1, row), width, RADAR_RANGE, this.rooms, at)
    for (let row = top, at = width + 1; row <= bottom; row++, at += width) this.measureRow(row, left, right, at)
  }

  /** `first` is the place in `rooms` of the row's first node. */
  private measureRow(row: number, left: number, right: number, first: number): void {
    const { lattice, rooms, crests } = this
    const { shape, xs, ys, clearances, zones, spacing } = lattice
    const { terrain } = lattice.floor.painted
    const { x: firstX, y } = lattice.spotOf(0, row)
    const width = right - left + 3
    for (let column = left, node = shape.indexOf(left, row), at = first; column <= right; column++, node++, at++) {
      const x = firstX + column * spacing
      const room = rooms[at]
      xs[node] = x
      ys[node] = y
      clearances[node] = room > 0 ? room * spacing : 0
      zones[node] = room > 0 ? this.zones.at(x, y, terrain[node]) : NO_ZONE
      const isCrest =
        room > 0 &&
        room < RADAR_RANGE &&
        2 * room - Math.min(rooms[at - 1] + rooms[at + 1], rooms[at - width] + rooms[at + width]) >= LEAST_CREST
      crests[node] = isCrest ? 1 : 0
    }
  }

  private crestsIn({ left, top, right, bottom }: CellBox): number[] {
    const { crests } = this
    const { shape } = this.lattice
    const nodes: number[] = []
    for (let row = top; row <= bottom; row++) {
      const last = shape.indexOf(right, row)
      for (let node = shape.indexOf(left, row); node <= last; node++) if (crests[node] === 1) nodes.push(node)
    }
    return nodes
  }

  private mouthsOf(nodes: readonly number[]): Mouth[] {
    const { probe, finder } = this
    const { xs, ys, spacing } = this.lattice
    const mouths: Mouth[] = []
    for (const node of nodes)
      finder.find(probe, node, xs[node], ys[node], probe.nearest(xs[node], ys[node], RADAR_RANGE * spacing), mouths)
    return mouths
  }
}
