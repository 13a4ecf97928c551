import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Link } from '../../world/links.js'
import type { World } from '../../world/world.js'
import { physiqueOf } from '../abilities.js'
import { type Gait, withGaits } from '../mind-route.js'
import type { Species } from '../species.js'
import { pointBetween } from './course.js'
import type { MentalMap, News } from './mental-map.js'
import { Senses } from './senses.js'
import { Trail } from './trail.js'

/** What came of trying to move, and what was seen afterward or felt in the way. */
export interface Move {
  readonly outcome: 'under-way' | 'there' | 'barred'
  readonly news: News
}

/** A walker in the true world. Moving takes time, and shows it more. */
export class Body {
  senses: Senses
  /** All of its way, and the part since `startStretch`. */
  whole: Trail
  stretch: Trail
  private version: number

  constructor(
    private readonly world: World,
    private readonly species: Species,
    private readonly map: MentalMap,
    start: Point,
  ) {
    this.whole = new Trail(start)
    this.stretch = new Trail(start)
    this.senses = new Senses(world, physiqueOf(world, species), map)
    this.version = world.state.version
  }

  get position(): Point {
    return this.whole.end
  }

  get radius(): number {
    return physiqueOf(this.world, this.species).radius
  }

  /** Returns whether the world has been edited since the last call. */
  catchUp(): boolean {
    const { world } = this
    if (world.state.version === this.version) return false
    this.version = world.state.version
    this.senses = new Senses(world, physiqueOf(world, this.species), this.map)
    return true
  }

  startStretch(): void {
    this.stretch = new Trail(this.position)
  }

  /** Gets out of a wall. Before the first step, that leaves no trail. */
  moveTo(point: Point): void {
    if (this.whole.legs.length === 0) [this.whole, this.stretch] = [new Trail(point), new Trail(point)]
    this.turn()
    for (const trail of [this.whole, this.stretch]) trail.walkTo(point)
    this.turn()
  }

  /** Takes one stride toward a point. A step that `isSure` was planned among the true walls, and needs no check. */
  strideTo(goal: Point, isSure: boolean): Move {
    const { senses, position } = this
    const next = pointBetween(position, goal, senses.strideAt(position) / distanceBetween(position, goal))
    if (!isSure && !senses.isClear(position, next)) return { outcome: 'barred', news: senses.grope(position, next) }
    for (const trail of [this.whole, this.stretch]) trail.walkTo(next)
    const stride = { points: [position, next], legs: [{ start: 0, end: 1, mode: 'walk' }] }
    this.map.tick(withGaits(this.world, this.species, stride, false).duration)
    return { outcome: next === goal ? 'there' : 'under-way', news: senses.look(next) }
  }

  /** Takes a link if it is as believed, and if there is room at its far end. */
  takeLink(believed: Link, end: Point, isSure: boolean): Move {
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

  measure(trail: Trail, isHurried: boolean): Gait {
    return withGaits(this.world, this.species, trail, isHurried)
  }
}
