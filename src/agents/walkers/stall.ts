import type { Archive } from '../../base/archive.js'

/** In moves: how long a walker gets nowhere before it counts as stuck. Most tangles come loose by themselves sooner. */
const STUCK = 32
/** Each wait after so many tries is longer by `STUCK`, up to so many times that. */
const QUICK_TRIES = 4
const LONGEST_WAIT = 16
/** As a share of a step's cost: a smaller gain is rounding. */
const LEAST_GAIN = 1e-3

/** How long a walker has come no nearer to its goal than it once was, whether it stands or goes to and fro. */
export class Stall {
  /** The moves since then in which it stood or lost ground, and the puzzles that it has tried. */
  setbacks = 0
  tries = 0
  private dueAt = STUCK
  /** The cost of the ground that it has lost. It is summed step by step, so it outlasts the tables. */
  private loss = 0
  /** For how many moves in a row it has had no setback. */
  private calm = 0

  get isStuck(): boolean {
    return this.setbacks >= this.dueAt
  }

  get isFresh(): boolean {
    return this.setbacks < STUCK / 2
  }

  /** Whether even the largest puzzle has not helped, and it is still being thrown back. */
  get isHopeless(): boolean {
    return this.tries > QUICK_TRIES + 1 && this.calm < STUCK / 2
  }

  reset(): void {
    this.setbacks = this.tries = this.loss = 0
    this.dueAt = STUCK
  }

  /** `rise` is by how much a move has raised the cost to its goal. */
  noteMove(rise: number): void {
    this.calm++
    if (!Number.isFinite(rise)) return
    this.loss += rise
    if (rise < 0 && this.loss < LEAST_GAIN * rise) this.reset()
  }

  noteSetback(): void {
    this.setbacks++
    this.calm = 0
  }

  /** To arrive is not enough, since some can push each other off their goals for ever. */
  noteOnGoal(): void {
    if (this.calm >= STUCK) this.reset()
  }

  postpone(): void {
    this.dueAt = this.setbacks + STUCK * Math.min(LONGEST_WAIT, Math.max(1, this.tries - QUICK_TRIES))
  }

  transfer(archive: Archive): void {
    this.setbacks = archive.integer(this.setbacks)
    this.tries = archive.integer(this.tries)
    this.dueAt = archive.integer(this.dueAt)
    this.loss = archive.number(this.loss)
    this.calm = archive.integer(this.calm)
  }
}
