/** How a body has been getting on, from one check of its way to the next. */
import type { Archive } from '../../../base/archive.js'
import { spreadShare } from '../../../base/even-spread.js'
import { distanceBetween, type Point, transferPoint } from '../../../geometry/point.js'

/** In seconds. */
export const CHECK_INTERVAL = 0.5
/** In seconds: one who has not got on for this long is waiting. */
export const MOST_SECONDS_HELD = 3.5
/** In radii: a body has got on when it has come this much nearer than ever before. */
const HEADWAY = 0.25
/** As a share of the way that it wished to go between two checks: one who gains less is slow. */
const SLOW = 0.4
const MOST_VAIN_DETOURS = 4

export class Progress {
  /** At how many checks in a row it has come no nearer than ever before, and has been slow. */
  heldChecks = 0
  slowChecks = 0
  /** When it last came nearer than ever before, and when it last was not slow. */
  gainedAt = 0
  movedAt = 0
  /** How often it has lost its way since it last came nearer. */
  losses = 0
  /** When it may next look for a detour, and how many such searches have failed in a row. */
  detoursAt = 0
  failedDetours = 0
  /** The shortest that a detour has been, and how many since were about as long. */
  leftAtDetour = Infinity
  vainDetours = 0
  /** When it was last more than a radius from where it is. */
  stoodSince = 0
  private spot: Point = { x: Infinity, y: Infinity }
  checksAt = 0
  /** The way that was left at the last check, and the least at any. */
  private last = Infinity
  private least = Infinity

  constructor(private readonly id: number) {}

  /** Whether detour after detour has led it back to where it was. */
  get isCircling(): boolean {
    return this.vainDetours > MOST_VAIN_DETOURS
  }

  /** The checks of those who begin together are spread over their interval. */
  begin(time: number): void {
    this.last = this.least = this.leftAtDetour = Infinity
    this.gainedAt = this.movedAt = this.stoodSince = time
    this.heldChecks = this.slowChecks = this.failedDetours = this.detoursAt = 0
    this.checksAt = time + CHECK_INTERVAL * spreadShare(this.id)
  }

  /** It says so once in each interval. */
  isDue(time: number): boolean {
    if (time < this.checksAt) return false
    this.checksAt = time + CHECK_INTERVAL
    return true
  }

  /** New paths can make it seem to gain, and this does not depend on them. */
  noteSpot(time: number, spot: Point, radius: number): void {
    if (distanceBetween(spot, this.spot) < radius) return
    this.spot = spot
    this.stoodSince = time
  }

  /** What was gained on the old path counts on the new one, which is `longer` than that. */
  changePath(longer: number): void {
    this.last += longer
    this.least += longer
  }

  /** After it has made way. What it has lost since the last check was not for want of trying. */
  resume(time: number): void {
    this.last = Infinity
    this.slowChecks = 0
    this.movedAt = time
  }

  /** `stride` is the way that it wished to go, and `arc` the share of that which it went round a corner, coming no nearer. */
  check(time: number, remaining: number, radius: number, stride: number, arc = 0): void {
    if (arc > SLOW) this.changePath(arc * stride)
    this.slowChecks = this.last - remaining <= SLOW * stride ? this.slowChecks + 1 : 0
    if (this.slowChecks === 0) this.movedAt = time
    this.last = remaining
    if (remaining >= this.least - HEADWAY * (this.slowChecks > 0 ? radius : Math.min(radius, stride))) this.heldChecks++
    else {
      this.least = remaining
      this.gainedAt = time
      this.heldChecks = 0
    }
  }

  transfer(archive: Archive): void {
    this.heldChecks = archive.integer(this.heldChecks)
    this.slowChecks = archive.integer(this.slowChecks)
    this.losses = archive.integer(this.losses)
    this.failedDetours = archive.integer(this.failedDetours)
    this.vainDetours = archive.integer(this.vainDetours)
    this.gainedAt = archive.number(this.gainedAt)
    this.movedAt = archive.number(this.movedAt)
    this.detoursAt = archive.number(this.detoursAt)
    this.leftAtDetour = archive.number(this.leftAtDetour)
    this.stoodSince = archive.number(this.stoodSince)
    this.checksAt = archive.number(this.checksAt)
    this.last = archive.number(this.last)
    this.least = archive.number(this.least)
    this.spot = transferPoint(archive, this.spot)
  }
}
