import type { Archive } from '../../base/archive.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { pointBetween } from '../../geometry/segment.js'
import type { Link } from '../../world/links.js'
import type { World } from '../../world/world.js'
import { speciesFilterOf } from '../abilities.js'
import { type RouteGait, withGaits } from '../mind-route.js'
import type { Species } from '../species.js'
import type { MentalMap, News } from './mental-map.js'
import { MindSenses } from './senses.js'
import { WalkedTrail } from './trail.js'

/** What came of trying to move, and what was seen afterward or felt in the way. */
export interface MoveOutcome {
  readonly outcome: 'under-way' | 'there' | 'barred'
  readonly news: News
}

/** A walker in the true world. Moving takes time, and shows it more. */
export class WalkingBody {
  senses: MindSenses
  /** All of its way, and the part since `startStretch`. */
  whole: WalkedTrail
  stretch: WalkedTrail
  private version = -1

  constructor(
    private readonly world: World,
    private readonly species: Species,
    private readonly map: MentalMap,
    start: Point,
  ) {
    this.whole = new WalkedTrail(start)
    this.stretch = new WalkedTrail(start)
    this.senses = new MindSenses(world, speciesFilterOf(world, species), map)
  }

  get position(): Point {
    return this.whole.end
  }

  get radius(): number {
    return speciesFilterOf(this.world, this.species).radius
  }

  /** Returns whether the world has been edited since the last call, or this is the first. */
  catchUp(): boolean {
    const { world } = this
    if (world.state.version === this.version) return false
    this.version = world.state.version
    this.senses = new MindSenses(world, speciesFilterOf(world, this.species), this.map)
    return true
  }

  startStretch(): void {
    this.stretch = new WalkedTrail(this.position)
  }

  /** Gets out of a wall. Before the first step, that leaves no trail. */
  moveTo(point: Point): void {
    if (this.whole.legs.length === 0) [this.whole, this.stretch] = [new WalkedTrail(point), new WalkedTrail(point)]
    this.turn()
    for (const trail of [this.whole, this.stretch]) trail.walkTo(point)
    this.turn()
  }

  /** Takes one stride toward a point. A step that `isSure` was planned among the true walls, and needs no check. */
  strideTo(goal: Point, isSure: boolean): MoveOutcome {
    const { senses, position } = this
    const next = pointBetween(position, goal, senses.strideAt(position) / distanceBetween(position, goal))
    if (!isSure && !senses.isClear(position, next)) return { outcome: 'barred', news: senses.grope(position, next) }
    for (const trail of [this.whole, this.stretch]) trail.walkTo(next)
    const stride = { points: [position, next], legs: [{ start: 0, end: 1, mode: 'walk' }] }
    this.map.tick(withGaits(this.world, this.species, stride, false).duration)
    return { outcome: next === goal ? 'there' : 'under-way', news: senses.look(next) }
  }

  /** Takes a link if it is as believed, and if there is room at its far end. */
  takeLink(believed: Link, end: Point, isSure: boolean): MoveOutcome {
    const { world, map, senses, position } = this
    const isAsBelieved = JSON.stringify(world.state.links.byId.get(believed.id)) === JSON.stringify(believed)
    if (!isAsBelieved) return { outcome: 'barred', news: map.touch(position, position, 0) }
    if (!isSure && !senses.fits(end)) return { outcome: 'barred', news: map.touch(end, end, this.radius) }
    for (const trail of [this.whole, this.stretch]) trail.takeLink(end, believed.kind, believed.id)
    map.tick((believed.cost * world.metersPerUnit) / this.species.speed)
    return { outcome: 'there', news: senses.look(end) }
  }

  /** Keeps the present position as a point of its way. */
  turn(): void {
    for (const trail of [this.whole, this.stretch]) trail.turn()
  }

  measure(trail: WalkedTrail, isHurried: boolean): RouteGait {
    return withGaits(this.world, this.species, trail, isHurried)
  }

  transfer(archive: Archive): void {
    for (const trail of [this.whole, this.stretch]) trail.transfer(archive)
    this.version = archive.version(this.version, this.world.state.version)
  }
}
