import type { Point } from '../../../geometry/point.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { NO_ZONE, RADAR_RANGE, type RadarLattice, WAYS } from './lattice.js'
import type { Mouth, MouthFinder } from './mouths.js'
import { EdgeProbe, type Probe } from './probes.js'
import type { Zones } from './zones.js'

/** In spacings: the room beyond the body's radius that a node steps back from a wall to have, and its longest step. */
const WANTED_ROOM = 0.5
const LONGEST_STEP = 0.71
/** In radii: a link whose middle comes nearer to a wall is not worth bending. */
const GRAZE = 0.7
/** How often a step that went past the middle of a gap is corrected. */
const CORRECTIONS = 3
/** In spacings: the other spots that a node tries when its own is just inside a wall. */
const SIDESTEPS = [-1, 1].flatMap((x) => [-1, 1].map((y) => ({ x: x / 3, y: y / 3 })))

/** Stands the radar points, measures the walls from them, and links those between which the body can walk. */
export class RadarSurvey {
  private readonly range: number
  private readonly wanted: number

  /** `blocked` is by terrain id. */
  constructor(
    private readonly lattice: RadarLattice,
    private readonly zones: Zones,
    private readonly finder: MouthFinder,
    private readonly blocked: Uint8Array,
  ) {
    const { spacing, radius, isOnCells } = lattice
    this.range = RADAR_RANGE * spacing
    // Only an obstacle moves a node off its cell's center.
    this.wanted = isOnCells ? Math.max(radius, 0.499 * spacing) : radius + WANTED_ROOM * spacing
  }

  /** For walls of any shape. Stands all nodes of a box anew, and returns their mouths. */
  amongEdges(probe: EdgeProbe, box: CellBox): Mouth[] {
    const { lattice, range } = this
    const { shape, xs, ys, clearances, zones } = lattice
    const mouths: Mouth[] = []
    for (let row = box.top; row <= box.bottom; row++) {
      for (let column = box.left, node = shape.indexOf(column, row); column <= box.right; column++, node++) {
        const home = lattice.spotOf(column, row)
        const spot = this.isFree(home) ? home : this.sidestep(probe, home)
        let clearance = spot === undefined ? 0 : probe.nearest(spot.x, spot.y, range)
        if (spot !== undefined && clearance > 0 && clearance < this.wanted) {
          clearance = this.stepBack(probe, spot, clearance)
        }
        const { x, y } = spot ?? home
        const fits = clearance >= lattice.radius
        xs[node] = x
        ys[node] = y
        clearances[node] = fits ? clearance : 0
        zones[node] = fits ? this.zones.at(x, y, this.paintAt(x, y)) : NO_ZONE
        if (fits && clearance < 0.99 * range) this.finder.find(probe, node, x, y, clearance, mouths)
      }
    }
    return mouths
  }

  link(probe: Probe, box: CellBox): void {
    const { shape, zones, links } = this.lattice
    const { stride } = shape
    const edges = probe instanceof EdgeProbe ? probe : undefined
    for (let row = box.top; row <= box.bottom; row++) {
      for (let node = shape.indexOf(box.left, row), last = shape.indexOf(box.right, row); node <= last; node++) {
        if (zones[node] === NO_ZONE) links[node] = 0
        else if (edges !== undefined) links[node] = this.linksAmongEdges(edges, node)
        else links[node] = (zones[node + 1] === NO_ZONE ? 0 : 1) | (zones[node + stride] === NO_ZONE ? 0 : 2)
      }
    }
  }

  private linksAmongEdges(probe: EdgeProbe, node: number): number {
    const { xs, ys, clearances, zones, offsets, radius, spacing } = this.lattice
    let links = 0
    for (let way = 0; way < WAYS; way++) {
      const other = node + offsets[way]
      if (zones[other] === NO_ZONE) continue
      const room = Math.min(clearances[node], clearances[other])
      // Diagonals only help in tight places.
      if (way >= 2 && room > radius + 2 * spacing) continue
      const squaredLength = (xs[other] - xs[node]) ** 2 + (ys[other] - ys[node]) ** 2
      const isRoomy = 0.99 * room * room > radius * radius + squaredLength / 4
      if (isRoomy || this.canWalk(probe, xs[node], ys[node], xs[other], ys[other])) links |= 1 << way
    }
    return links
  }

  /** Straight, or else by the middle of a gap whose corner the straight line grazes. */
  private canWalk(probe: EdgeProbe, ax: number, ay: number, bx: number, by: number): boolean {
    const { radius } = this.lattice
    if (probe.isClear(ax, ay, bx, by, radius)) return true
    const via = { x: (ax + bx) / 2, y: (ay + by) / 2 }
    const clearance = probe.nearest(via.x, via.y, this.wanted)
    if (clearance < GRAZE * radius || clearance >= this.wanted || this.stepBack(probe, via, clearance) < radius)
      return false
    return probe.isClear(ax, ay, via.x, via.y, radius) && probe.isClear(via.x, via.y, bx, by, radius)
  }

  private isFree(point: Point): boolean {
    return this.blocked[this.lattice.floor.terrainAt(point)] === 0
  }

  private paintAt(x: number, y: number): number {
    const { floor } = this.lattice
    return floor.painted.terrain[floor.indexAt({ x, y })]
  }

  /** The roomiest free spot beside one in a wall. Nodes as close as the body's radius need none. */
  private sidestep(probe: Probe, { x, y }: Point): Point | undefined {
    const { spacing, radius } = this.lattice
    if (spacing < 1.01 * radius || probe.nearest(x, y, spacing / 2) >= spacing / 2) return undefined
    let best: Point | undefined
    let most = 0
    for (const step of SIDESTEPS) {
      const spot = { x: x + step.x * spacing, y: y + step.y * spacing }
      const room = this.isFree(spot) ? probe.nearest(spot.x, spot.y, spacing) : 0
      if (room <= most) continue
      best = spot
      most = room
    }
    return best
  }

  /**
   * Moves a spot away from the wall that the probe has just hit, but not past the middle of a gap, so that even a gap as
   * wide as the body has nodes along it. Returns the new clearance, and leaves the probe's hit.
   */
  private stepBack(probe: Probe, spot: Point, clearance: number): number {
    const { x, y } = spot
    const awayX = (x - probe.hitX) / clearance
    const awayY = (y - probe.hitY) / clearance
    let step = Math.min(this.wanted - clearance, LONGEST_STEP * this.lattice.spacing)
    for (let tries = 0; tries <= CORRECTIONS; tries++) {
      spot.x = x + step * awayX
      spot.y = y + step * awayY
      const room = probe.nearest(spot.x, spot.y, this.range)
      const isSettled = room >= (clearance + step) * (1 - 1e-10) || tries === CORRECTIONS
      if (isSettled && room > step && this.isFree(spot)) return room
      // As far from the first wall as from the point just hit.
      const [dx, dy] = [x - probe.hitX, y - probe.hitY]
      const even = (dx * dx + dy * dy - clearance * clearance) / (2 * (clearance - awayX * dx - awayY * dy))
      step = even > 0 ? Math.min(step, even) : 0
    }
    spot.x = x
    spot.y = y
    return probe.nearest(x, y, this.range)
  }
}
