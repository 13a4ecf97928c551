/**
 * Lists the moves that leave a foothold: walks, climbs, drops and jumps.
 *
 * Most jumps are needless, since a step and a shorter jump lead to the same cell for no more. Those are left out. By
 * induction on a jump's length, that changes the cost of no cheapest route.
 */
import { hypot, square } from '../base/math.js'
import { ORTHOGONAL } from '../nav/grid/steps.js'
import type { QueryFilter } from '../nav/query-filter.js'
import { measure, Steps } from '../nav/search-graph.js'
import { CLEARLY_MORE } from '../search/core/search.js'
import type { Link } from '../world/links.js'
import { type Flight, STEERED_DEPTH } from './flights.js'
import type { Footholds, Stride } from './footholds.js'
import type { Physics } from './physics.js'

export const MOVE_KINDS = ['walk', 'climb', 'drop', 'jump'] as const
export const WALK = 0
const CLIMB = 1
const DROP = 2
const JUMP = 3
/** A link that was placed in the level. */
export const PLACED = 4

/** In cells: how far down the costs from the foothold at hand are kept. Deeper landings are few. */
const KNOWN_DEPTH = 32

/** By kind, in cells: what a move costs beyond its way along and its way up or down. So nobody jumps who can walk or climb. */
const EFFORTS = [0, 0, 0.25, 1]

/** From one column to another. */
export interface ColumnOffset {
  readonly dx: number
  readonly dy: number
}

/** A move that has been found, from the foothold at hand. */
interface Hop extends ColumnOffset {
  readonly rise: number
  readonly cost: number
}

export class MoveFinder {
  /** The columns in which a move can end, the nearest first. */
  readonly columns: ColumnOffset[] = []
  /** What `find` adds to: cells, costs in world units, and kinds. */
  readonly found = new Steps()
  readonly kinds: number[] = []
  /** In world units: the width of a cell, and its height. */
  readonly width: number
  readonly height: number
  readonly #physics: Physics
  /** By kind: the cost that the query sets for any such move, or else a factor on its own. */
  readonly #prices: { readonly fixed: number; readonly factor: number }[]
  /** Those of the found moves that go no farther than the next column. */
  #hops: Hop[] = []
  /** For the cells round the foothold at hand: the cost of some way there, if `#knownIn` has the present round. */
  readonly #known: Float64Array
  readonly #knownIn: Float64Array
  #round = 0
  /** By direction: the level strides that lead that way. */
  readonly #levelStrides: Stride[][] = []

  constructor(
    private readonly footholds: Footholds,
    private readonly filter: QueryFilter,
  ) {
    const { physics, floor, rule } = footholds
    const { frame } = floor
    const { reach } = physics.flights
    this.#physics = physics
    const [along, down] = [frame.stretch({ x: 1, y: 0, z: 0 }), frame.stretch({ x: 0, y: 1, z: 0 })]
    this.width = hypot(along.x, along.y) * frame.cellSize
    this.height = hypot(down.x, down.y) * frame.cellSize
    this.#prices = MOVE_KINDS.map((kind) => {
      const [fixed, ofOne] = [0, 1].map((cost) => filter.costOfLink({ kind, cost, open: true } as Link, false))
      return { fixed, factor: fixed === Infinity ? 0 : ofOne - fixed }
    })
    this.#known = new Float64Array(this.#placeOf(reach, reach, physics.mobility.jumpHeight + 1) + 1)
    this.#knownIn = new Float64Array(this.#known.length)
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-1, 0, 1])
        this.#levelStrides.push(
          footholds.strides.filter((one) => one.rise === 0 && isToward(one.dx, dx) && isToward(one.dy, dy)),
        )
    }
    const rows = physics.across === 0 ? 0 : reach
    for (let dy = -rows; dy <= rows; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const isInReach = square(dx) + square(dy) <= Math.max(2, square(physics.mobility.jumpDistance) * CLEARLY_MORE)
        if (isInReach && (rule !== ORTHOGONAL || dx * dy === 0)) this.columns.push({ dx: dx + 0, dy: dy + 0 })
      }
    }
    this.columns.sort((a, b) => square(a.dx) + square(a.dy) - square(b.dx) - square(b.dy))
  }

  /** The least that a climb, a drop or a jump costs for each world unit along and up or down, on ground of some cost. */
  leastRateOn(groundCost: number): number {
    const { flights, mobility, topAltitude } = this.#physics
    const longest =
      2 * flights.reach * this.width + Math.min(topAltitude, mobility.drop + mobility.jumpHeight + 1) * this.height
    return Math.min(...this.#prices.slice(CLIMB).map(({ fixed, factor }) => fixed / longest + factor * groundCost))
  }

  find(cell: number): void {
    const { footholds } = this
    const physics = this.#physics
    const { up, across } = physics
    const { grid } = footholds
    this.#round++
    this.#hops = []
    for (const { move, dx, dy, rise } of footholds.strides) {
      if (!footholds.canWalk(cell, dx, dy, rise)) continue
      this.#add(cell, WALK, dx, dy, rise, this.#costOfWalk(cell, cell + dx + dy * across + rise * up, move))
    }
    this.#findClimbs(cell)
    const altitude = physics.altitudeOf(cell)
    const [column, row] = [grid.columnOf(cell), grid.rowOf(cell % grid.layerStride)]
    const highest = Math.min(physics.mobility.jumpHeight, physics.topAltitude - altitude)
    const lowest = -Math.min(physics.mobility.drop, altitude)
    for (const { dx, dy } of this.columns) {
      if (!grid.contains(column + dx, row + dy)) continue
      for (let rise = highest, to = cell + dx + dy * across + highest * up; rise >= lowest; rise--, to -= up) {
        if (footholds.fits(to) && to !== cell) this.#tryFlight(cell, altitude, dx, dy, rise)
        if (rise <= -STEERED_DEPTH && !physics.canSink(to)) break
      }
    }
  }

  /** Visits the footholds from which a move might lead to a cell. */
  forEachSource(cell: number, visit: (source: number) => void): void {
    const { footholds } = this
    const physics = this.#physics
    const { up, across, mobility } = physics
    const { grid } = footholds
    const altitude = physics.altitudeOf(cell)
    const [column, row] = [grid.columnOf(cell), grid.rowOf(cell % grid.layerStride)]
    // A long fall ends straight down, so it can start only a little above the free cells over its landing.
    const farthest = Math.min(Math.max(1, mobility.drop), physics.topAltitude - altitude)
    let highest = Math.min(farthest, STEERED_DEPTH)
    while (highest < farthest && physics.canSink(cell + (highest - STEERED_DEPTH + 1) * up)) highest++
    const lowest = -Math.min(Math.max(1, mobility.jumpHeight), altitude)
    for (const { dx, dy } of this.columns) {
      if (!grid.contains(column + dx, row + dy)) continue
      for (let rise = lowest, from = cell + dx + dy * across + lowest * up; rise <= highest; rise++, from += up)
        if (footholds.fits(from)) visit(from)
    }
  }

  #findClimbs(cell: number): void {
    const { footholds } = this
    const physics = this.#physics
    const { up, across } = physics
    const climb = (dx: number, dy: number, rise: number): void => {
      if (footholds.fits(cell + dx + dy * across + rise * up))
        this.#add(cell, CLIMB, dx, dy, rise, this.#costOf(cell, CLIMB, dx, dy, rise))
    }
    if (physics.isLadder(cell - up) && physics.canSink(cell)) climb(0, 0, -1)
    if (!physics.isLadder(cell)) return
    if (physics.canRise(cell)) climb(0, 0, 1)
    if (physics.isOnGround(cell)) return
    for (const { dx, dy, rise } of footholds.strides) {
      const isBeside = rise === 0 && dx * dy === 0 && !physics.isOnGround(cell + dx + dy * across)
      if (isBeside && physics.canCross(cell, dx, dy)) climb(dx, dy, 0)
    }
  }

  #tryFlight(cell: number, altitude: number, dx: number, dy: number, rise: number): void {
    const mayDrop = rise < 0 && Math.abs(dx) <= 1 && Math.abs(dy) <= 1
    const asJump = this.#costOf(cell, JUMP, dx, dy, rise)
    const asDrop = mayDrop ? this.#costOf(cell, DROP, dx, dy, rise) : Infinity
    if (this.#isNeedless(cell, altitude, dx, dy, rise, Math.min(asJump, asDrop))) return
    const flight = this.flightFrom(cell, altitude, dx, dy, rise)
    if (flight === undefined) return
    const cost = flight.isDrop ? asDrop : asJump
    if (!mayDrop || !this.#isNeedless(cell, altitude, dx, dy, rise, cost))
      this.#add(cell, flight.isDrop ? DROP : JUMP, dx, dy, rise, cost)
  }

  /** Whether a way to a nearer cell and then a walk, or a hop and then a shorter flight, cost no more. */
  #isNeedless(cell: number, altitude: number, dx: number, dy: number, rise: number, cost: number): boolean {
    const { footholds } = this
    const { up, across } = this.#physics
    const most = cost * CLEARLY_MORE
    if (this.#knownCostAt(dx, dy, rise) <= most) return true
    const to = cell + dx + dy * across + rise * up
    for (const stride of this.#levelStrides[Math.sign(dx) + 3 * Math.sign(dy) + 4]) {
      const via = to - stride.dx - stride.dy * across
      const known = this.#knownCostAt(dx - stride.dx, dy - stride.dy, rise)
      if (known === Infinity || !footholds.canWalk(via, stride.dx, stride.dy, 0)) continue
      const total = known + this.#costOfWalk(via, to, stride.move)
      if (total <= most) return this.#know(dx, dy, rise, total)
    }
    for (const hop of this.#hops) {
      if (!isToward(hop.dx, dx) || !isToward(hop.dy, dy) || !isToward(hop.rise, rise)) continue
      const via = cell + hop.dx + hop.dy * across + hop.rise * up
      if (this.#fliesFor(most - hop.cost, via, altitude + hop.rise, dx - hop.dx, dy - hop.dy, rise - hop.rise))
        return this.#know(dx, dy, rise, cost)
    }
    return false
  }

  #knownCostAt(dx: number, dy: number, rise: number): number {
    const place = this.#placeOf(dx, dy, rise)
    return place >= 0 && this.#knownIn[place] === this.#round ? this.#known[place] : Infinity
  }

  #know(dx: number, dy: number, rise: number, cost: number): true {
    const place = this.#placeOf(dx, dy, rise)
    if (place < 0 || cost >= this.#knownCostAt(dx, dy, rise)) return true
    this.#known[place] = cost
    this.#knownIn[place] = this.#round
    return true
  }

  /** Below 0 for the end of a fall that is too deep to keep. */
  #placeOf(dx: number, dy: number, rise: number): number {
    const { reach } = this.#physics.flights
    return ((rise + KNOWN_DEPTH) * (2 * reach + 1) + dy + reach) * (2 * reach + 1) + dx + reach
  }

  /** Whether there is a flight that costs no more than `most`. */
  #fliesFor(most: number, cell: number, altitude: number, dx: number, dy: number, rise: number): boolean {
    const mayDrop = rise < 0 && Math.abs(dx) <= 1 && Math.abs(dy) <= 1
    const isJumpCheap = this.#costOf(cell, JUMP, dx, dy, rise) <= most
    const isDropCheap = mayDrop && this.#costOf(cell, DROP, dx, dy, rise) <= most
    const flight = isJumpCheap || isDropCheap ? this.flightFrom(cell, altitude, dx, dy, rise) : undefined
    return flight !== undefined && (flight.isDrop ? isDropCheap : isJumpCheap)
  }

  flightFrom(cell: number, altitude: number, dx: number, dy: number, rise: number): Flight | undefined {
    return this.#physics.flightFrom(cell, altitude, dx, dy, rise, this.#prices[DROP].fixed < Infinity)
  }

  #costOfWalk(from: number, to: number, move: number): number {
    const { halfLengths, floor } = this.footholds
    return this.#costOfEnds(from, to) * halfLengths[move] * floor.frame.cellSize
  }

  #costOf(cell: number, kind: number, dx: number, dy: number, rise: number): number {
    const { fixed, factor } = this.#prices[kind]
    const to = cell + dx + dy * this.#physics.across + rise * this.#physics.up
    const along = (measure('octile', Math.abs(dx), Math.abs(dy), 0) + EFFORTS[kind]) * this.width
    return fixed + (factor * (along + Math.abs(rise) * this.height) * this.#costOfEnds(cell, to)) / 2
  }

  #costOfEnds(from: number, to: number): number {
    const { terrain } = this.footholds.grid
    return this.filter.costs[terrain[from]] + this.filter.costs[terrain[to]]
  }

  #add(cell: number, kind: number, dx: number, dy: number, rise: number, cost: number): void {
    if (cost === Infinity) return
    this.found.add(cell + dx + dy * this.#physics.across + rise * this.#physics.up, cost)
    this.kinds.push(kind)
    this.#know(dx, dy, rise, cost)
    if (Math.abs(dx) <= 1 && Math.abs(dy) <= 1) this.#hops.push({ dx, dy, rise, cost })
  }
}

/** Whether a part of a way lies between its start and its end. */
function isToward(part: number, whole: number): boolean {
  return part * (whole - part) >= 0
}
