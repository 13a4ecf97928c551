/**
 * The ways to fly from one cell to another, whatever the level holds.
 *
 * The feet rise and fall on a parabola. Sideways, the body moves at one speed for a part of the flight or all of it, as
 * a player steers in the air. Lengths are in cells, from the feet at take-off, and gravity is 1.
 */
import { Latest } from '../base/latest.js'
import { hypot, square } from '../base/math.js'
import type { Vector } from '../world/lattice.js'
import type { Mobility } from './mobility.js'

/** In cells. The body is a box a little smaller than its cells, or it could never land in a gap of its own height. */
const HALF_WIDTH = 0.3
const HEAD_CLEARANCE = 0.25
/** In cells: how far a jump peaks above the ledge that it is to clear. Less than the head's clearance. */
const OVERSHOOT = 0.2
/**
 * In cells. More than the head's clearance, so that nobody hops along a tunnel of its own height. The highest peak is
 * as far above the jump's height, which leaves the time to cross an obstacle of that height.
 */
const LOWEST_PEAK = 0.5
/** In cells. From this far below the take-off, the body falls straight, which bounds the flights that there are. */
export const STEERED_DEPTH = 4
/** In cells for each unit of time: the pace at which it walks off a ledge, and that of the weakest jumper. */
const WALKING_PACE = 1
/** In cells or time. Less is rounding. */
const TOUCH = 1e-9
/** In time: a drawn arc has a point so often, which keeps it within a hundredth of a cell of the parabola. */
const ARC_INTERVAL = 0.25

/** The cells of one column that a flight passes, by their heights above the take-off. */
export interface SweptColumn {
  readonly dx: number
  readonly dy: number
  readonly low: number
  readonly high: number
  /** The feet come down through the tops of the cells from `low` to this one. */
  readonly lastEntered: number
  readonly isRising: boolean
  /** When the body is in the column. */
  readonly from: number
  readonly until: number
}

export class Flight {
  readonly sweeps: SweptColumn[] = []
  readonly #traced = new Latest<Vector[]>()

  constructor(
    private readonly dx: number,
    private readonly dy: number,
    rise: number,
    /** Upward, at time 0. It is 0 for a drop. */
    private readonly launch: number,
    /** When it moves sideways. A drop starts to before it falls. */
    private readonly start: number,
    private readonly end: number,
    private readonly height: number,
  ) {
    const landing = timeDownTo(launch, rise)
    for (let x = Math.min(0, dx); x <= Math.max(0, dx); x++) {
      for (let y = Math.min(0, dy); y <= Math.max(0, dy); y++) {
        const [[xFrom, xUntil], [yFrom, yUntil]] = [this.#timesOver(x, dx), this.#timesOver(y, dy)]
        const [from, until] = [Math.max(Math.min(0, start), xFrom, yFrom), Math.min(landing, xUntil, yUntil)]
        if (until - from < TOUCH) continue
        const [low, high] = this.cellsBetween(from, until)
        const top = until > launch ? Math.floor(this.#feetAt(Math.max(from, launch)) + TOUCH) : -Infinity
        const lastEntered = top > this.#feetAt(until) + TOUCH ? (top - 1) | 0 : low - 1
        this.sweeps.push({ dx: x, dy: y, low, high, lastEntered, isRising: launch > 0 && from < launch, from, until })
      }
    }
  }

  get isDrop(): boolean {
    return this.launch === 0
  }

  /** The lowest and the highest cell that the body is in between two times. */
  cellsBetween(from: number, until: number): [number, number] {
    const highest = this.#feetAt(Math.max(from, Math.min(until, this.launch)))
    const lowest = Math.min(this.#feetAt(from), this.#feetAt(until))
    return [Math.floor(lowest + TOUCH) | 0, Math.floor(highest + this.height - HEAD_CLEARANCE - TOUCH) | 0]
  }

  /** Where the feet are at even times, and where the motion changes. `rise` may be lower than the flight's own. */
  trace(rise: number): readonly Vector[] {
    return this.#traced.get([rise], () => this.#trace(rise))
  }

  #trace(rise: number): Vector[] {
    const { dx, dy, start, end, launch } = this
    const landing = timeDownTo(launch, rise)
    const marks = [start, 0, launch, end]
    for (let time = ARC_INTERVAL; time < landing; time += ARC_INTERVAL) marks.push(time)
    const times = marks.filter((time) => time < landing - TOUCH).sort((a, b) => a - b)
    const points = times
      .filter((time, at) => at === 0 || time - times[at - 1] > TOUCH)
      .map((time) => {
        const share = end > start ? Math.max(0, Math.min(1, (time - start) / (end - start))) : 0
        return { x: dx * share, y: dy * share, z: this.#feetAt(time) }
      })
    return [...points, { x: dx, y: dy, z: rise }]
  }

  #feetAt(time: number): number {
    return time <= 0 ? 0 : time * (this.launch - time / 2)
  }

  /** Along one axis: when the body reaches into a column, on its way to the one at `last`. */
  #timesOver(column: number, last: number): [number, number] {
    const timeAt = (distance: number): number => this.start + ((this.end - this.start) * distance) / Math.abs(last)
    const [distance, reach] = [Math.abs(column), 0.5 + HALF_WIDTH]
    return [column === 0 ? -Infinity : timeAt(distance - reach), column === last ? Infinity : timeAt(distance + reach)]
  }
}

/** The flights of one body, each made when it is first asked for. */
export class Flights {
  /** How many columns away it can land. */
  readonly reach: number
  readonly #known: (readonly Flight[] | undefined)[]

  constructor(private readonly mobility: Mobility) {
    this.reach = Math.max(1, Math.floor(mobility.jumpDistance))
    this.#known = new Array(square(2 * this.reach + 1) * (STEERED_DEPTH + mobility.jumpHeight + 1))
  }

  /** The cheapest and plainest first. Those to a landing below `STEERED_DEPTH` end at that depth. */
  to(dx: number, dy: number, rise: number): readonly Flight[] {
    const { reach } = this
    const steered = Math.max(rise, -STEERED_DEPTH)
    const slot = ((steered + STEERED_DEPTH) * (2 * reach + 1) + dy + reach) * (2 * reach + 1) + dx + reach
    this.#known[slot] ??= [...this.#drops(dx, dy, steered), ...this.#jumps(dx, dy, steered)]
    return this.#known[slot]
  }

  /** It walks on until it has left the ledge, and comes down in the next column. */
  #drops(dx: number, dy: number, rise: number): Flight[] {
    if (rise >= 0 || Math.abs(dx) > 1 || Math.abs(dy) > 1) return []
    const time = hypot(dx, dy) / WALKING_PACE
    const onLedge = (0.5 + HALF_WIDTH) * time
    return [new Flight(dx, dy, rise, 0, -onLedge, time - onLedge, this.mobility.height)]
  }

  #jumps(dx: number, dy: number, rise: number): Flight[] {
    const { jumpDistance, jumpHeight, height } = this.mobility
    const distance = hypot(dx, dy)
    if (distance > jumpDistance + TOUCH || (distance === 0 && rise <= 0)) return []
    // At its top speed, the lowest jump just covers the whole distance.
    const topSpeed = Math.max(WALKING_PACE, jumpDistance / timeDownTo(launchFor(LOWEST_PEAK), 0))
    const quickest = distance / topSpeed
    const peaks: number[] = []
    for (let ledge = Math.max(0, rise); ledge <= jumpHeight; ledge++)
      peaks.push(Math.max(LOWEST_PEAK, ledge + OVERSHOOT))
    if (jumpHeight > 0) peaks.push(jumpHeight + LOWEST_PEAK)
    // A long jump looks right with a peak of a quarter of its distance.
    peaks.sort((a, b) => Math.abs(a - distance / 4) - Math.abs(b - distance / 4) || a - b)
    const flight = (launch: number, start: number, end: number): Flight =>
      new Flight(dx, dy, rise, launch, start, end, height)
    const launches = peaks.map(launchFor)
    const steered = launches.flatMap((launch) => {
      const latest = timeDownTo(launch, rise) - quickest
      const atPeak = Math.max(0, Math.min(latest, launch - quickest / 2))
      const starts = distance === 0 || latest < TOUCH ? [] : [...new Set([atPeak, latest, 0])]
      return starts.map((start) => flight(launch, start, start + quickest))
    })
    return [...launches.map((launch) => flight(launch, 0, timeDownTo(launch, rise))), ...steered]
  }
}

function launchFor(peak: number): number {
  return Math.sqrt(2 * peak)
}

function timeDownTo(launch: number, height: number): number {
  return launch + Math.sqrt(square(launch) - 2 * height)
}
