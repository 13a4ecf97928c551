import type { Archive } from '../../base/archive.js'
import { grown } from '../../base/arrays.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { THRONG } from './motion/gait.js'

/** A rigid disc. */
export const DISC = 0
/** A person, who keeps a distance in time and can be squeezed by others, but not by walls. */
export const PERSON = 1
/** Moved from outside: it gives way to nobody. */
export const STEERED = 2
/** Told to hold: it has no speed, and not even a steered body pushes it. */
export const HELD = 3

/** The walls that some bodies move among. Bodies meet if they have the same `level`. */
export interface BodyWalls {
  /** No others of this crowd have had it. */
  id: number
  readonly level: number
  walls: WallIndex
}

/** The `grounds` entry of a body that is on a link, where it neither moves nor is in the way. */
export const AWAY = -1

/** Numbers for each stretch: a waypoint, as a path has it, and x, y and the side of the next. */
export const STRETCH = 8

/** A crowd's bodies, by slot. The slots below `count` are in use. Vectors take two places each. */
export class Bodies {
  count = 0
  positions = new Float64Array(0)
  /** In world units a second: how each body moves, and how it would if it were alone. */
  velocities = new Float64Array(0)
  preferredVelocities = new Float64Array(0)
  radii = new Float64Array(0)
  speeds = new Float64Array(0)
  /** The length of the way that it has left, or -1 if it is standing. Of two in each other's way, the lower goes first. */
  remaining = new Float64Array(0)
  /** How far it goes before it next turns. */
  straights = new Float64Array(0)
  /** The side of the corner at which it next turns, as a path has it. */
  sides = new Float64Array(0)
  /** Of two who walk, the higher goes first whatever their ways. Most have 0. */
  tiers = new Float64Array(0)
  /** If a leash is above 0, only a steered body pushes this one farther than that from its anchor. */
  anchors = new Float64Array(0)
  leashes = new Float64Array(0)
  /** `Guide` next looks at a body at this time, or once its next turn is within this reach. */
  reviewsAt = new Float64Array(0)
  reviewReaches = new Float64Array(0)
  /** The stretch that each is on, as `PreferredVelocity` notes it, and its speed there. A speed of 0 means that none is noted. */
  stretches = new Float64Array(0)
  stretchSpeeds = new Float64Array(0)
  /** The direction in which each last wished to go. */
  headings = new Float64Array(0)
  kinds = new Uint8Array(0)
  /** Two bodies meet only if they have a bit in common. */
  layers = new Int32Array(0)
  /** An index into the list of grounds, or `AWAY`. */
  grounds = new Int32Array(0)
  ids = new Int32Array(0)
  /** The rest is kept by `Motion`. The velocities by which a body steps aside for others, and backs off from them. */
  dodges = new Float64Array(0)
  retreats = new Float64Array(0)
  /** How much wider of its next corner it goes than it would alone, to leave room for those on the inside. */
  berths = new Float64Array(0)
  /** What is taken off its way left when it is ranked: a loan from another, or what it has earned by waiting. */
  loans = new Float64Array(0)
  claims = new Float64Array(0)
  /** From 0 to 1: how much it expects oncoming traffic. */
  cautions = new Float64Array(0)
  /** As a share of its speed: how fast it has lately gone the way that it wishes. */
  momenta = new Float64Array(0)
  /** As a share of its speed: how much a throng slows it. */
  slowings = new Float64Array(0)
  /** As a share of the distance at which they touch: its deepest overlap with another. */
  squeezes = new Float64Array(0)

  /** Returns the first of the new slots, whose values are all 0. */
  add(count = 1): number {
    const first = this.count
    this.count += count
    for (const [name, width] of FIELDS) {
      if (this[name].length < width * this.count) (this[name] as Column) = grown(this[name], width * this.count)
      this[name].fill(0, width * first, width * this.count)
    }
    return first
  }

  /** The last body takes the slot. */
  remove(slot: number): void {
    const last = --this.count
    for (const [name, width] of FIELDS) this[name].copyWithin(width * slot, width * last, width * (last + 1))
  }

  /** Becomes a copy of other bodies, with theirs of slot `order[n]` in its slot n. */
  gather(others: Bodies, order: Int32Array): void {
    const { count } = others
    this.count = count
    if (this.ids === others.ids || this.ids.length < count)
      for (const [name] of FIELDS) (this[name] as Column) = others[name].slice()
    for (const [name, width] of FRACTION_FIELDS) gather(others[name], this[name], order, count, width)
    // Kept out of `gather`, which is several times slower if it meets more than one type of array.
    const { kinds, layers, grounds, ids } = this
    for (let slot = 0; slot < count; slot++) {
      kinds[slot] = others.kinds[order[slot]]
      layers[slot] = others.layers[order[slot]]
      grounds[slot] = others.grounds[order[slot]]
      ids[slot] = others.ids[order[slot]]
    }
  }

  /** Hands back to those bodies all that `Motion` changes. */
  scatter(others: Bodies, order: Int32Array): void {
    for (const [name, width] of MOTION_FIELDS) scatter(this[name], others[name], order, this.count, width)
  }

  /** Of as many bodies as it has. */
  transfer(archive: Archive): void {
    for (const [name, width] of FIELDS) archive.array(this[name], width * this.count)
  }
}

/** Whether nobody can push it. */
export function isFixed({ kinds, speeds }: Bodies, slot: number): boolean {
  return kinds[slot] === STEERED || speeds[slot] === 0
}

export function isStanding({ remaining }: Bodies, slot: number): boolean {
  return remaining[slot] < 0
}

/** The distance at which two bodies touch. */
export function touchOf({ kinds, radii }: Bodies, a: number, b: number): number {
  return (kinds[a] === PERSON && kinds[b] === PERSON ? THRONG.squeeze : 1) * (radii[a] + radii[b])
}

function gather(from: Float64Array, to: Float64Array, order: Int32Array, count: number, width: 1 | 2): void {
  for (let slot = 0; slot < count; slot++) {
    to[width * slot] = from[width * order[slot]]
    if (width === 2) to[2 * slot + 1] = from[2 * order[slot] + 1]
  }
}

function scatter(from: Float64Array, to: Float64Array, order: Int32Array, count: number, width: 1 | 2): void {
  for (let slot = 0; slot < count; slot++) {
    to[width * order[slot]] = from[width * slot]
    if (width === 2) to[2 * order[slot] + 1] = from[2 * slot + 1]
  }
}

type Column = Float64Array | Uint8Array | Int32Array

const MOTION_FIELDS = [
  ['positions', 2],
  ['velocities', 2],
  ['dodges', 2],
  ['retreats', 2],
  ['berths', 1],
  ['loans', 1],
  ['claims', 1],
  ['cautions', 1],
  ['momenta', 1],
  ['slowings', 1],
  ['squeezes', 1],
] as const

const FRACTION_FIELDS = [
  ...MOTION_FIELDS,
  ['preferredVelocities', 2],
  ['radii', 1],
  ['speeds', 1],
  ['remaining', 1],
  ['straights', 1],
  ['sides', 1],
  ['tiers', 1],
  ['anchors', 2],
  ['leashes', 1],
] as const

const FIELDS = [
  ...FRACTION_FIELDS,
  ['reviewsAt', 1],
  ['reviewReaches', 1],
  ['stretches', STRETCH],
  ['stretchSpeeds', 1],
  ['headings', 2],
  ['kinds', 1],
  ['layers', 1],
  ['grounds', 1],
  ['ids', 1],
] as const
