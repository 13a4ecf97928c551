import type { Archive } from '../../../base/archive.js'
import { grown } from '../../../base/arrays.js'
import { seededRandom, transferRandom } from '../../../base/random.js'
import type { Bounds } from '../../../geometry/bounds.js'
import { AWAY, type Bodies, type BodyWalls } from '../bodies.js'
import { Breadth } from './breadth.js'
import { Contacts } from './contacts.js'
import { Dodges } from './dodges.js'
import { Encounters } from './encounters.js'
import { Headway } from './headway.js'
import { Lineup } from './lineup.js'
import { Neighbors } from './neighbors.js'
import { Pace } from './pace.js'
import { Pressing } from './pressing.js'
import { RightOfWay } from './right-of-way.js'
import { WallSlider } from './wall-slider.js'

/** How often in one step steered bodies back off from those they crush. Each time relieves more of a row. */
const MOST_RECOILS = 4

/** Turns the wishes of bodies into moves that keep them apart and out of walls. A lone body moves just as it wishes. */
export class Motion {
  private readonly lineup: Lineup
  private readonly bodies: Bodies
  private readonly neighbors = new Neighbors()
  private readonly slider: WallSlider
  private readonly encounters: Encounters
  private readonly breadth: Breadth
  private readonly dodges: Dodges
  private readonly pace: Pace
  private readonly rightOfWay: RightOfWay
  private readonly headway: Headway
  private readonly pressing: Pressing
  private readonly contacts: Contacts
  /** By slot: the velocity that the phases have settled on so far, and where the body was before the step. */
  private aims = new Float64Array(0)
  private starts = new Float64Array(0)

  constructor(crowd: Bodies, seed: number) {
    this.lineup = new Lineup(crowd)
    const { bodies } = this.lineup
    this.bodies = bodies
    this.slider = new WallSlider(bodies)
    this.encounters = new Encounters(bodies, this.slider)
    this.breadth = new Breadth(bodies)
    this.dodges = new Dodges(bodies)
    this.pace = new Pace(bodies)
    this.rightOfWay = new RightOfWay(bodies)
    this.headway = new Headway(bodies, this.rightOfWay, this.slider)
    this.pressing = new Pressing(bodies, this.slider)
    this.contacts = new Contacts(bodies, this.slider, seededRandom(seed))
  }

  /** To be called with the bounds in which walls have moved. */
  forgetWalls(moved: readonly Bounds[]): void {
    this.slider.forget(moved)
  }

  transfer(archive: Archive): void {
    for (const part of [this.lineup, this.neighbors, this.slider]) part.transfer(archive)
    this.contacts.random = transferRandom(archive, this.contacts.random)
  }

  /** `seconds` is above 0 and at most 0.05. */
  advance(grounds: readonly BodyWalls[], seconds: number): void {
    const { bodies, neighbors, encounters, rightOfWay } = this
    this.lineup.take(seconds)
    if (this.aims.length < 2 * bodies.count) {
      this.aims = grown(this.aims, 2 * bodies.count)
      this.starts = grown(this.starts, 2 * bodies.count)
    }
    const { aims } = this
    neighbors.update(bodies, grounds, seconds)
    this.slider.survey(grounds)
    encounters.find(neighbors, grounds)
    this.dodges.aim(encounters, neighbors.sights, aims, seconds)
    this.pace.adjust(encounters, neighbors.sights, aims, seconds)
    this.breadth.keep(encounters, seconds)
    rightOfWay.settle(encounters, seconds)
    this.headway.keep(encounters, aims, grounds, seconds)
    this.pressing.restrain(encounters, aims, grounds, seconds)
    this.move(grounds, seconds)
    this.contacts.part(encounters, aims, grounds, seconds)
    for (
      let round = 0;
      round < MOST_RECOILS && this.pressing.recoil(encounters, this.starts, grounds, seconds);
      round++
    )
      this.contacts.part(encounters, aims, grounds, seconds)
    this.measureVelocities(seconds)
    this.lineup.giveBack()
  }

  private move(grounds: readonly BodyWalls[], seconds: number): void {
    const { aims, slider } = this
    const { count, positions, grounds: groundOf } = this.bodies
    this.starts.set(positions.subarray(0, 2 * count))
    for (let slot = 0; slot < count; slot++) {
      if (groundOf[slot] === AWAY || (aims[2 * slot] === 0 && aims[2 * slot + 1] === 0)) continue
      slider.move(slot, grounds[groundOf[slot]].walls, seconds * aims[2 * slot], seconds * aims[2 * slot + 1])
    }
  }

  private measureVelocities(seconds: number): void {
    const { starts } = this
    const { count, positions, velocities } = this.bodies
    for (let at = 0; at < 2 * count; at++) velocities[at] = (positions[at] - starts[at]) / seconds
  }
}
