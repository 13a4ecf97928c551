/** Where a body can stand on one floor, and which single moves it can make there. It reads the level's own cells. */
import type { QueryFilter } from '../nav/query-filter.js'
import type { Floor } from '../world/floor.js'
import { EAST_SIDE, NORTH_SIDE, SOUTH_SIDE, WEST_SIDE } from '../world/lattice.js'
import type { Link } from '../world/links.js'
import { OUTSIDE } from '../world/terrain.js'
import { type Flight, Flights, STEERED_DEPTH } from './flights.js'
import type { Mobility } from './mobility.js'

// What a terrain does to a body, one bit each.
/** No part of the body can be in it. */
const BARS = 1
/** Feet rest on it, and cannot come down through its top. */
const BEARS = 2
const LADDER = 4

/** The fifth and sixth sides of a voxel. */
const TOP_SIDE = 4
const BOTTOM_SIDE = 5

/** A cell is an index, and its altitude counts from the bottom row or from layer 0. */
export class Physics {
  /** The index offsets of one cell up, and of one row on. A side view has no rows but those that go up. */
  readonly up: number
  readonly across: number
  readonly topAltitude: number
  readonly flights: Flights
  /** Whether the floor has any thin wall or one-way step. It must be set after each edit. */
  hasSides = false
  readonly #effects = new Uint8Array(256)
  readonly #terrain: Uint8Array
  readonly #upSide: number
  readonly #downSide: number

  constructor(
    readonly floor: Floor,
    /** The level's own terrain. In that of `floor`, a query may have shut more cells, which bear nothing. */
    private readonly ground: Uint8Array,
    private readonly filter: QueryFilter,
    readonly mobility: Mobility,
  ) {
    const { layers, rows, stride, layerStride, terrain } = floor.grid
    this.up = layers > 0 ? layerStride : -stride
    this.across = layers > 0 ? stride : 0
    this.topAltitude = (layers || rows) - 1
    this.flights = new Flights(mobility)
    this.#terrain = terrain
    this.#upSide = layers > 0 ? TOP_SIDE : NORTH_SIDE
    this.#downSide = layers > 0 ? BOTTOM_SIDE : SOUTH_SIDE
    const { names, costs } = floor.terrains
    const mayClimb = filter.costOfLink({ kind: 'climb', cost: 1, open: true } as Link, false) < Infinity
    for (const [id, name] of names.entries()) {
      const [isSolid, isPlatform] = [costs[id] === Infinity, mobility.platforms.includes(name)]
      if (filter.blocked[id] && !(isPlatform && isSolid)) this.#effects[id] |= BARS
      if (isSolid || isPlatform) this.#effects[id] |= BEARS
      else if (mayClimb && mobility.ladders.includes(name)) this.#effects[id] |= LADDER
    }
    this.#effects[OUTSIDE] = BARS
  }

  altitudeOf(cell: number): number {
    const { layers, rows, stride, layerStride } = this.floor.grid
    return layers > 0 ? ((cell / layerStride) | 0) - 1 : rows - ((cell / stride) | 0)
  }

  /** Calls `visit` for each cell of a part of a row in which the body stands, or holds on to a ladder. */
  forEachFoothold(first: number, end: number, visit: (cell: number) => void): void {
    const { ground, up } = this
    const { blocked } = this.filter
    const [terrain, effects] = [this.#terrain, this.#effects]
    const altitude = this.altitudeOf(first)
    const { hasSides } = this
    for (let cell = first; cell < end; cell++) {
      if (blocked[terrain[cell]] === 1) continue
      if (((effects[ground[cell - up]] | effects[ground[cell]]) & (BEARS | LADDER)) === 0 && !hasSides) continue
      if (!this.isOnGround(cell) && !this.isLadder(cell)) continue
      if (this.#isClear(cell, altitude, 0, this.mobility.height - 1, false)) visit(cell)
    }
  }

  /** Whether something is under its feet. The top of a ladder will do. */
  isOnGround(cell: number): boolean {
    return this.stopsFallFrom(cell) || (this.isLadder(cell - this.up) && !this.isLadder(cell))
  }

  stopsFallFrom(cell: number): boolean {
    return (this.#effects[this.ground[cell - this.up]] & BEARS) !== 0 || this.#isClosed(cell, this.#downSide)
  }

  /** Whether the feet can go straight down from a cell to the next. */
  canSink(cell: number): boolean {
    return !this.stopsFallFrom(cell) && !this.bars(cell - this.up)
  }

  bars(cell: number): boolean {
    return (this.#effects[this.#terrain[cell]] & BARS) !== 0
  }

  isLadder(cell: number): boolean {
    const { ground, up } = this
    if ((this.#effects[ground[cell]] & LADDER) === 0) return false
    const { longestLadder } = this.mobility
    if (longestLadder === Infinity) return true
    let length = 1
    for (let rung = cell + up; this.#effects[ground[rung]] & LADDER; rung += up) length++
    for (let rung = cell - up; this.#effects[ground[rung]] & LADDER; rung -= up) length++
    return length <= longestLadder
  }

  /** Whether the body can go straight up by one cell. */
  canRise(cell: number): boolean {
    return this.#isClear(cell, this.altitudeOf(cell), 0, this.mobility.height, true)
  }

  /** Whether no thin wall or one-way step keeps the body from the next column. One of `dx` and `dy` is 0. */
  canCross(cell: number, dx: number, dy: number): boolean {
    if (!this.hasSides) return true
    return this.#canCross(cell, this.altitudeOf(cell), sideToward(dx, dy), 0, this.mobility.height - 1)
  }

  /** The first flight between two footholds that the whole body clears. */
  flightFrom(
    cell: number,
    altitude: number,
    dx: number,
    dy: number,
    rise: number,
    mayDrop: boolean,
  ): Flight | undefined {
    const { up, mobility } = this
    if (rise > mobility.jumpHeight || -rise > mobility.drop) return undefined
    const column = cell + dx + dy * this.across
    for (let depth = STEERED_DEPTH; depth < -rise; depth++) if (!this.canSink(column - depth * up)) return undefined
    for (const flight of this.flights.to(dx, dy, rise))
      if ((mayDrop || !flight.isDrop) && this.#clears(flight, cell, altitude)) return flight
    return undefined
  }

  #clears(flight: Flight, cell: number, altitude: number): boolean {
    const { up, across } = this
    for (const { dx, dy, low, high, lastEntered, isRising } of flight.sweeps) {
      const column = cell + dx + dy * across
      if (!this.#isClear(column, altitude, low, high, isRising)) return false
      const last = Math.min(lastEntered, this.topAltitude - altitude)
      for (let level = low; level <= last; level++) {
        const isOnMap = level < this.topAltitude - altitude
        const entered = column + level * up
        if (isOnMap ? this.stopsFallFrom(entered + up) : this.#effects[this.ground[entered]] & BEARS) return false
      }
    }
    return !this.hasSides || this.#crossesSides(flight, cell, altitude)
  }

  /**
   * Whether the body can be in some cells of a column, counted from `cell`. Over the map is open sky, except that what
   * bars the top cell goes on upward.
   */
  #isClear(cell: number, altitude: number, low: number, high: number, isRising: boolean): boolean {
    const { up } = this
    const last = Math.min(high, this.topAltitude - altitude)
    for (let level = Math.min(low, last); level <= last; level++) if (this.bars(cell + level * up)) return false
    if (!this.hasSides) return true
    for (let level = low, at = cell + low * up; level < last; level++, at += up) {
      if (this.#isClosed(at, this.#upSide) && (isRising || this.#isClosed(at + up, this.#downSide))) return false
    }
    return true
  }

  /** The body is in two neighboring columns at once for as long as it crosses the side between them. */
  #crossesSides(flight: Flight, cell: number, altitude: number): boolean {
    return flight.sweeps.every((before) =>
      flight.sweeps.every((after) => {
        const [dx, dy] = [after.dx - before.dx, after.dy - before.dy]
        const isOnward = Math.abs(after.dx) + Math.abs(after.dy) > Math.abs(before.dx) + Math.abs(before.dy)
        const [from, until] = [Math.max(before.from, after.from), Math.min(before.until, after.until)]
        if (Math.abs(dx) + Math.abs(dy) !== 1 || !isOnward || from >= until) return true
        const column = cell + before.dx + before.dy * this.across
        return this.#canCross(column, altitude, sideToward(dx, dy), ...flight.cellsBetween(from, until))
      }),
    )
  }

  #canCross(cell: number, altitude: number, side: number, low: number, high: number): boolean {
    const last = Math.min(high, this.topAltitude - altitude)
    for (let level = Math.min(low, last); level <= last; level++)
      if (this.#isClosed(cell + level * this.up, side)) return false
    return true
  }

  #isClosed(cell: number, side: number): boolean {
    return this.hasSides && (this.floor.boundaries.closedSidesOf(cell) & (1 << side)) !== 0
  }
}

function sideToward(dx: number, dy: number): number {
  if (dx !== 0) return dx > 0 ? EAST_SIDE : WEST_SIDE
  return dy > 0 ? SOUTH_SIDE : NORTH_SIDE
}
