/**
 * A mind on its way. It plans in the world that it believes, takes unseen ground for open, and plans again when what it
 * sees spoils the plan: navigation under the free-space assumption (Koenig, Tovey and Smirnov, 2003).
 *
 * Every step is checked against the true walls. In a world that holds still the walk ends, because each new plan needs
 * something newly learned and nothing is forgotten on the way; and it ends at the goal if the body can get there.
 */
import type { Random } from '../base/random.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import type { Route } from '../search/route.js'
import type { World } from '../world/world.js'
import { physiqueOf } from './abilities.js'
import { pointBetween, type Step, stepsOf } from './memory/course.js'
import type { MentalMap, News } from './memory/mental-map.js'
import { MixUps } from './memory/mix-ups.js'
import { Senses } from './memory/senses.js'
import { Trail } from './memory/trail.js'
import { type WayOut, WaysOut } from './memory/ways-out.js'
import { type Gait, type MindPlan, type MindRoute, withGaits } from './mind-route.js'
import type { Errand } from './planner.js'
import type { Species } from './species.js'

export interface WalkOptions {
  readonly world: World
  readonly species: Species
  readonly map: MentalMap
  readonly random: Random
  readonly errand: Errand
  /** Plans in the world that is given, which is mostly the believed one. */
  plan(world: World, errand: Errand): MindPlan
}

/** A point of a walk at which the mind thought again, and why. */
export interface Incident {
  readonly kind: 'rethink' | 'mix-up' | WayOut
  readonly position: Point
}

/** The plan that is being followed. It leads to the goal as believed or as it truly is, or else astray. */
interface Course {
  readonly plan: MindPlan
  readonly steps: Step[]
  readonly kind: 'believed' | 'true' | 'astray'
  hasLearned: boolean
}

/** In the body's radii. A spot that is no farther than this from the best that can be reached is as good. */
const SAME_SPOT = 1e-3

export class Walk {
  readonly incidents: Incident[] = []
  /** The plan with which it set out. */
  firstPlan: MindRoute | undefined = undefined
  /** The plan with which it ended, once it has. Its status is the walk's. */
  lastPlan: MindRoute | undefined = undefined
  private trail: Trail
  private piece: Trail
  private startMoved = false
  private course: Course | undefined = undefined
  private senses: Senses
  private waysOut: WaysOut
  private readonly mixUps: MixUps
  /** Of the world, when the walker last stood still. */
  private version: number

  constructor(private readonly options: WalkOptions) {
    const { world, species, map, random, errand } = options
    this.trail = new Trail(errand.from)
    this.piece = new Trail(errand.from)
    this.senses = new Senses(world, physiqueOf(world, species), map)
    this.waysOut = new WaysOut(map, map.clock)
    this.mixUps = new MixUps(map, random, world.metersPerUnit)
    this.version = world.state.version
  }

  get position(): Point {
    return this.trail.end
  }

  get isOver(): boolean {
    return this.lastPlan !== undefined
  }

  /** The plan that it follows now, and the index of the next of its passages. */
  get intention(): { plan: MindPlan; passageIndex: number | undefined } | undefined {
    const { course } = this
    const passageIndex = course?.steps.findLast((step) => step.passageIndex !== undefined)?.passageIndex
    return course && { plan: course.plan, passageIndex }
  }

  /** Its intention, after making up its mind if it has not yet. */
  intend(): Walk['intention'] {
    if (this.isOver || this.course !== undefined) return this.intention
    try {
      this.setOut()
      if (!this.isOver && this.course === undefined) this.think()
    } finally {
      this.options.map.doubt = undefined
    }
    return this.intention
  }

  /** All that has been walked so far, whether or not it led anywhere. */
  get walked(): Gait {
    return this.measure(this.trail)
  }

  /** Walks to the end, and gives the route that it really took. */
  finish(): Route & { duration: number | null } {
    while (!this.isOver) this.walkOn()
    const { why: _, districts: __, focalPoints: ___, ...last } = this.lastPlan as MindRoute
    if (last.cost === null) return last
    const { longestSwim: ____, ...gait } = this.walked
    return { ...last, ...gait, startMoved: this.startMoved }
  }

  /** Walks up to the next passage, through the next link, or to the end, and gives that stretch. */
  advance(): Gait {
    this.walkOn()
    return this.measure(this.piece)
  }

  private walkOn(): void {
    const { map } = this.options
    this.piece = new Trail(this.position)
    if (this.isOver) return
    try {
      this.setOut()
      while (!this.isOver && !(this.move() && this.piece.legs.length > 0));
    } finally {
      map.doubt = undefined
    }
    if (this.isOver) map.pass(0)
  }

  private setOut(): void {
    const { world, species, map } = this.options
    const isEdited = world.state.version !== this.version
    if (isEdited) {
      this.version = world.state.version
      this.senses = new Senses(world, physiqueOf(world, species), map)
      this.waysOut = new WaysOut(map, map.clock)
      if (this.course?.kind === 'true') this.drop()
    }
    map.doubt = this.waysOut.doubt
    if (!isEdited && this.firstPlan !== undefined) return
    if (!this.senses.fits(this.position)) this.moveStart()
    if (!this.isOver) this.heed(this.senses.look(this.position))
  }

  /** The body is in a wall, whatever the mind believes. */
  private moveStart(): void {
    const { route } = this.planIn(this.options.world)
    if (route.cost === null) this.end(route)
    if (route.cost === null || !route.startMoved) return
    this.drop()
    this.startMoved = true
    this.piece = new Trail(route.points[0])
    if (this.trail.legs.length === 0) this.trail = new Trail(route.points[0])
    else this.trail.walkTo(route.points[0])
    this.trail.turn()
  }

  /** Thinks, or takes a stride. Returns whether it has come through a passage or a link. */
  private move(): boolean {
    const { course } = this
    const step = course?.steps.at(-1)
    if (course === undefined) this.think()
    else if (step === undefined) this.conclude(course)
    else return step.link === undefined ? this.stride(course, step) : this.takeLink(course, step)
    return false
  }

  private think(): void {
    const { map, world, species } = this.options
    map.touch(this.position, this.position, physiqueOf(world, species).radius)
    const course = this.follow(map.believed(), 'believed')
    this.firstPlan ??= course.plan.route
    // A start that had to be moved is one that the mind wrongly believes blocked.
    if (course.plan.route.startMoved) this.follow(world, 'true')
    else this.maybeErr(course, 0)
  }

  private conclude({ plan: { route }, kind }: Course): void {
    const { world, map, species } = this.options
    this.drop()
    if (kind === 'astray') return
    const isFinal = route.status === 'found' || kind === 'true' || (map.doubt === undefined && map.knowsAll)
    // Asking the true world only spares a search that is bound to fail.
    const truth = isFinal ? route : this.planIn(world).route
    const end = truth.points.at(-1)
    const isThere =
      end?.floor === this.position.floor &&
      end !== undefined &&
      distanceBetween(end, this.position) <= SAME_SPOT * physiqueOf(world, species).radius
    if (isFinal || end === undefined || (isThere && truth.status === 'partial')) this.end(truth)
    else this.findWayOut(truth)
  }

  private findWayOut(truth: Route): void {
    const { world, map } = this.options
    const wayOut = this.waysOut.next(truth)
    map.doubt = this.waysOut.doubt
    this.incidents.push({ kind: wayOut, position: this.position })
    if (wayOut === 'guide') this.follow(world, 'true')
  }

  private stride(course: Course, { to, passageIndex }: Step): boolean {
    const { senses, position, options } = this
    const next = pointBetween(position, to, senses.strideAt(position) / distanceBetween(position, to))
    if (course.kind !== 'true' && !senses.isClear(position, next)) {
      this.balk(course, senses.grope(position, next))
      return false
    }
    for (const trail of [this.trail, this.piece]) trail.walkTo(next)
    options.map.tick(withGaits(options.world, options.species, walkFrom(position, next), false).duration)
    if (next === to) course.steps.pop()
    if (next === to && passageIndex === undefined) this.turn()
    this.heed(senses.look(next))
    if (next !== to || passageIndex === undefined) return false
    if (this.course === course) this.maybeErr(course, passageIndex + 1)
    return true
  }

  private takeLink(course: Course, { to, link }: Step): boolean {
    const { world, map, species } = this.options
    const real = world.state.links.byId.get(link?.id ?? -1)
    if (real === undefined || JSON.stringify(real) !== JSON.stringify(link)) {
      this.balk(course, map.touch(this.position, this.position, 0))
      return false
    }
    if (course.kind !== 'true' && !this.senses.fits(to)) {
      this.balk(course, map.touch(to, to, physiqueOf(world, species).radius))
      return false
    }
    for (const trail of [this.trail, this.piece]) trail.takeLink(to, real.kind, real.id)
    map.tick((real.cost * world.metersPerUnit) / species.speed)
    course.steps.pop()
    this.heed(this.senses.look(to))
    return true
  }

  /** The way is barred. If that has taught it nothing, the same plan would come again, so it is led. */
  private balk(course: Course, { isSurprise, discoveries }: News): void {
    const hasLearned = course.hasLearned || isSurprise || discoveries.length > 0 || course.kind !== 'believed'
    this.drop()
    this.incidents.push({ kind: hasLearned ? 'rethink' : 'guide', position: this.position })
    if (!hasLearned) this.follow(this.options.world, 'true')
  }

  private heed(news: News): void {
    const { course, position } = this
    if (course === undefined || course.kind === 'true') return
    course.hasLearned ||= news.discoveries.length > 0
    if (course.steps.length === 0 && course.plan.route.status === 'found') return
    if (!this.senses.spoils(news, position, course.steps)) return
    this.drop()
    this.incidents.push({ kind: 'rethink', position })
  }

  private maybeErr({ plan, kind }: Course, passageIndex: number): void {
    if (kind !== 'believed') return
    const wrong = this.mixUps.wrongTurn(plan, passageIndex, (point) => this.senses.sees(this.position, point))
    if (wrong === undefined) return
    const { course } = this
    const astray = this.follow(this.options.map.believed(), 'astray', wrong)
    if (astray.plan.route.status === 'found') this.incidents.push({ kind: 'mix-up', position: { ...wrong } })
    else this.course = course
  }

  private follow(world: World, kind: Course['kind'], goal?: Point): Course {
    const plan = this.planIn(world, goal)
    this.turn()
    this.course = { plan, steps: stepsOf(plan, world), kind, hasLearned: false }
    return this.course
  }

  private planIn(world: World, goal?: Point): MindPlan {
    const errand = { ...this.options.errand, from: this.position }
    return this.options.plan(world, goal === undefined ? errand : { ...errand, goals: [goal], closest: false })
  }

  private end(route: MindRoute): void {
    this.firstPlan ??= route
    this.lastPlan = route
  }

  private drop(): void {
    this.course = undefined
  }

  private turn(): void {
    for (const trail of [this.trail, this.piece]) trail.turn()
  }

  private measure(trail: Trail): Gait {
    const { world, species, errand } = this.options
    return withGaits(world, species, trail, errand.isHurried)
  }
}

function walkFrom(from: Point, to: Point): Pick<Route, 'points' | 'legs'> {
  return { points: [from, to], legs: [{ start: 0, end: 1, mode: 'walk' }] }
}
