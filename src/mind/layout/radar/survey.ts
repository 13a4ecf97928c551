import { square, squaredHypot } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import type { QueryFilter } from '../../../nav/query-filter.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { WORK, work } from '../../work.js'
import { RADAR_RANGE, type RadarLattice, SLOT_OFFSETS, TILE_NODES, TILE_SIDE, WAYS } from './lattice.js'
import { isOnMiddleLine } from './mouths.js'
import { CellProbe, EdgeProbe, type Probe } from './probes.js'
import { NO_ZONE, type Zones } from './zones.js'

/** In spacings: the room beyond the body's radius that a node steps back from a wall to have, and its longest step. */
const WANTED_ROOM = 0.5
const LONGEST_STEP = 0.71
/** In radii: a link whose middle comes nearer to a wall is not worth bending. */
const GRAZE = 0.7
/** How often a step that went past the middle of a gap is corrected. */
const CORRECTIONS = 3
/** In spacings: the other spots that a node tries when its own is just inside a wall. */
const SIDESTEPS = [-1, 1].flatMap((x) => [-1, 1].map((y) => ({ x: x / 3, y: y / 3 })))
/** In cells: how far a cell's clearance stands out from its neighbors' on a way's middle line. It is 0.7 at 45 degrees. */
const LEAST_CREST = 0.6

/** The nodes of one tile, by slot. */
export class RadarNodes {
  /** Where each stands. Near a wall that can be a little off its spot. */
  readonly xs = new Float64Array(TILE_NODES)
  readonly ys = new Float64Array(TILE_NODES)
  /** The distance to the nearest wall, up to the radar's range. It is 0 where the body does not fit. */
  readonly clearances = new Float32Array(TILE_NODES)
  readonly zones = new Int32Array(TILE_NODES)
  /** The nodes that may be on the middle line of a way, in order. Only those look for mouths. */
  readonly lookouts: number[] = []

  constructor(readonly probe: Probe) {}
}

/** The nodes of all tiles. */
export interface NodeSource {
  readonly lattice: RadarLattice
  readonly filter: QueryFilter
  readonly zones: Zones
  pointOf(node: number): Point
  /** The node may be just off the map, as for `zoneOf`. */
  clearanceOf(node: number): number
  zoneOf(node: number): number
}

/** For a tile and the cells round it, row by row: the squared gap along each cell's row, and its clearance, in cells. */
const WIDTH = TILE_SIDE + 2
const squaredGaps = /* @__PURE__ */ new Float64Array(WIDTH * (WIDTH + 2 * RADAR_RANGE))
const rooms = /* @__PURE__ */ new Float64Array(WIDTH * WIDTH)

/** Stands the radar points, measures the walls from them, and links those between which the body can walk. */
export class RadarSurvey {
  private readonly lattice: RadarLattice
  private readonly range: number
  private readonly wanted: number

  constructor(private readonly radar: NodeSource) {
    const { spacing, radius, isOnCells } = radar.lattice
    this.lattice = radar.lattice
    this.range = RADAR_RANGE * spacing
    // Only an obstacle moves a node off its cell's center.
    this.wanted = isOnCells ? Math.max(radius, 0.499 * spacing) : radius + WANTED_ROOM * spacing
  }

  /** The work is in calls of one row each, which the engine compiles long before it would one large loop. */
  measure(box: CellBox, probe: Probe): RadarNodes {
    const nodes = new RadarNodes(probe)
    work.done += WORK.node * TILE_NODES
    if (probe instanceof CellProbe) this.findRooms(box, probe)
    for (let row = box.top; row <= box.bottom; row++) {
      if (probe instanceof CellProbe) this.standOnCells(nodes, box, row)
      else this.standAmongEdges(nodes, probe as EdgeProbe, box, row)
    }
    return nodes
  }

  /** By slot: the links along which the body can walk, straight or nearly so. */
  link({ left, top, right, bottom }: CellBox, nodes: RadarNodes): Uint8Array {
    const { zones, probe } = nodes
    const { radar, lattice } = this
    const links = new Uint8Array(TILE_NODES)
    work.done += WORK.node * TILE_NODES
    for (let row = top; row <= bottom; row++) {
      const last = lattice.nodeOf(right, row)
      for (let node = lattice.nodeOf(left, row), slot = lattice.slotOf(node); node <= last; node++, slot++) {
        if (zones[slot] === NO_ZONE) continue
        if (probe instanceof EdgeProbe)
          links[slot] = this.linksAmongEdges(nodes, node, row < bottom && node < last && slot % TILE_SIDE > 0)
        else {
          const east = node < last ? zones[slot + 1] : radar.zoneOf(node + 1)
          const south = row < bottom ? zones[slot + TILE_SIDE] : radar.zoneOf(node + lattice.offsets[1])
          links[slot] = (east === NO_ZONE ? 0 : 1) | (south === NO_ZONE ? 0 : 2)
        }
      }
    }
    return links
  }

  /** An exact distance transform, along the rows and then across them. In a wall it is -0.5, so it falls evenly there. */
  private findRooms({ left, top, right }: CellBox, probe: CellProbe): void {
    const { shape } = this.lattice
    squaredGaps.fill(0)
    for (
      let row = Math.max(0, top - 1 - RADAR_RANGE);
      row < Math.min(shape.rows, top + TILE_SIDE + 1 + RADAR_RANGE);
      row++
    ) {
      let at = (row - top + 1 + RADAR_RANGE) * WIDTH
      for (let cell = shape.indexOf(left - 1, row), last = shape.indexOf(right + 1, row); cell <= last; cell++)
        squaredGaps[at++] = square(probe.gapAt(cell))
    }
    for (let at = 0; at < rooms.length; at++) rooms[at] = roomAmongGaps(at + RADAR_RANGE * WIDTH)
  }

  private standOnCells({ xs, ys, clearances, zones, lookouts }: RadarNodes, box: CellBox, row: number): void {
    const { lattice } = this
    const { spacing, shape } = lattice
    const { terrain } = lattice.floor.painted
    const { x: firstX, y } = lattice.spotOf(0, row)
    let [slot, at] = [(row - box.top) * TILE_SIDE, (row - box.top + 1) * WIDTH + 1]
    for (let column = box.left; column <= box.right; column++, slot++, at++) {
      const room = rooms[at]
      xs[slot] = firstX + column * spacing
      ys[slot] = y
      if (room <= 0) continue
      clearances[slot] = room * spacing
      zones[slot] = this.radar.zones.at(xs[slot], y, terrain[shape.indexOf(column, row)])
      const crest = 2 * room - Math.min(rooms[at - 1] + rooms[at + 1], rooms[at - WIDTH] + rooms[at + WIDTH])
      if (room < RADAR_RANGE && crest >= LEAST_CREST) lookouts.push(lattice.nodeOf(column, row))
    }
  }

  private standAmongEdges(
    { xs, ys, clearances, zones, lookouts }: RadarNodes,
    probe: EdgeProbe,
    box: CellBox,
    row: number,
  ): void {
    const { lattice, range } = this
    const { floor } = lattice
    for (let column = box.left, slot = (row - box.top) * TILE_SIDE; column <= box.right; column++, slot++) {
      const home = lattice.spotOf(column, row)
      const spot = this.isFree(probe, home) ? home : this.sidestep(probe, home)
      let clearance = spot === undefined ? 0 : probe.nearest(spot.x, spot.y, range)
      const stepsBack = spot !== undefined && clearance > 0 && clearance < this.wanted
      if (stepsBack) clearance = this.stepBack(probe, spot, clearance)
      const { x, y } = spot ?? home
      xs[slot] = x
      ys[slot] = y
      if (clearance < lattice.radius) continue
      clearances[slot] = clearance
      zones[slot] = this.radar.zones.at(x, y, floor.painted.terrain[floor.indexAt({ x, y })])
      if (clearance >= 0.99 * range) continue
      // After a step back, the probe's last hit may be that of another spot.
      if (stepsBack || isOnMiddleLine(probe, x, y, clearance, lattice.spacing))
        lookouts.push(lattice.nodeOf(column, row))
    }
  }

  /** An inner node has all its neighbors in its own tile, where they are quicker to read. */
  private linksAmongEdges({ xs, ys, clearances, probe }: RadarNodes, node: number, isInner: boolean): number {
    const { radar, lattice } = this
    const { offsets, radius, spacing } = lattice
    const slot = lattice.slotOf(node)
    let links = 0
    for (let way = 0; way < WAYS; way++) {
      const next = slot + SLOT_OFFSETS[way]
      const room = Math.min(clearances[slot], isInner ? clearances[next] : radar.clearanceOf(node + offsets[way]))
      // Diagonals only help in tight places.
      if (room === 0 || (way >= 2 && room > radius + 2 * spacing)) continue
      const far = isInner ? undefined : radar.pointOf(node + offsets[way])
      const x = far === undefined ? xs[next] : far.x
      const y = far === undefined ? ys[next] : far.y
      const isRoomy = 0.99 * room * room > radius * radius + squaredHypot(x - xs[slot], y - ys[slot]) / 4
      if (isRoomy || this.canWalk(probe as EdgeProbe, xs[slot], ys[slot], x, y)) links |= 1 << way
    }
    return links
  }

  /** Straight, or else by the middle of a gap whose corner the straight line grazes. */
  private canWalk(probe: EdgeProbe, ax: number, ay: number, bx: number, by: number): boolean {
    const { radius } = this.lattice
    if (probe.walls.isClear(ax, ay, bx, by, radius)) return true
    const via = { x: (ax + bx) / 2, y: (ay + by) / 2 }
    const clearance = probe.nearest(via.x, via.y, this.wanted)
    if (clearance < GRAZE * radius || clearance >= this.wanted || this.stepBack(probe, via, clearance) < radius)
      return false
    return probe.walls.isClear(ax, ay, via.x, via.y, radius) && probe.walls.isClear(via.x, via.y, bx, by, radius)
  }

  /** As `terrainAt` would say, which tries every obstacle of the floor. */
  private isFree(probe: EdgeProbe, point: Point): boolean {
    const { floor } = this.lattice
    const { blocked } = this.radar.filter
    const cell = floor.indexAt(point)
    if (blocked[floor.painted.terrain[cell]] !== 0) return false
    // A cell that no polygon reaches into shows its painted terrain.
    return blocked[floor.grid.terrain[cell]] === 0 || probe.walls.isFree(point.x, point.y)
  }

  /** The roomiest free spot beside one in a wall. Nodes as close as the body's radius need none. */
  private sidestep(probe: EdgeProbe, { x, y }: Point): Point | undefined {
    const { spacing, radius } = this.lattice
    if (spacing < 1.01 * radius || probe.nearest(x, y, spacing / 2) >= spacing / 2) return undefined
    let best: Point | undefined
    let most = 0
    for (const step of SIDESTEPS) {
      const spot = { x: x + step.x * spacing, y: y + step.y * spacing }
      const room = this.isFree(probe, spot) ? probe.nearest(spot.x, spot.y, spacing) : 0
      if (room <= most) continue
      best = spot
      most = room
    }
    return best
  }

  /**
   * Moves a spot away from the wall that the probe has just hit, but not past the middle of a gap, so that even a gap as
   * wide as the body has nodes along it. Returns the new clearance.
   */
  private stepBack(probe: EdgeProbe, spot: Point, clearance: number): number {
    const { x, y } = spot
    const awayX = (x - probe.hitX) / clearance
    const awayY = (y - probe.hitY) / clearance
    let step = Math.min(this.wanted - clearance, LONGEST_STEP * this.lattice.spacing)
    for (let tries = 0; tries <= CORRECTIONS; tries++) {
      spot.x = x + step * awayX
      spot.y = y + step * awayY
      const room = probe.nearest(spot.x, spot.y, this.range)
      const isSettled = room >= (clearance + step) * (1 - 1e-10) || tries === CORRECTIONS
      if (isSettled && room > step && this.isFree(probe, spot)) return room
      // As far from the first wall as from the point just hit.
      const [dx, dy] = [x - probe.hitX, y - probe.hitY]
      const even = (dx * dx + dy * dy - clearance * clearance) / (2 * (clearance - awayX * dx - awayY * dy))
      step = even > 0 ? Math.min(step, even) : 0
    }
    spot.x = x
    spot.y = y
    return clearance
  }
}

function roomAmongGaps(at: number): number {
  let least = Math.min(RADAR_RANGE * RADAR_RANGE, squaredGaps[at])
  for (let across = 0.5, offset = WIDTH; across * across < least; across++, offset += WIDTH)
    least = Math.min(least, Math.min(squaredGaps[at - offset], squaredGaps[at + offset]) + across * across)
  return least === 0 ? -0.5 : Math.sqrt(least)
}
