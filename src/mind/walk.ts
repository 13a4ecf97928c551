/**
 * A mind on its way. It plans in the world that it believes, takes unseen ground for open, and plans again when what it
 * sees spoils the plan: navigation under the free-space assumption (Koenig, Tovey and Smirnov, 2003).
 *
 * Every step is checked against the true walls. In a world that holds still the walk ends, because each new plan needs
 * something newly learned and nothing is forgotten on the way; and it ends at the goal if the body can get there.
 */
import type { Random } from '../base/random.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import type { World } from '../world/world.js'
import { Body } from './memory/body.js'
import { type Step, stepsOf } from './memory/course.js'
import type { MentalMap, News } from './memory/mental-map.js'
import { MixUps } from './memory/mix-ups.js'
import { type WayOut, WaysOut } from './memory/ways-out.js'
import type { Gait, MindPlan, MindRoute } from './mind-route.js'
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
  private startMoved = false
  private course: Course | undefined = undefined
  private readonly body: Body
  private readonly waysOut: WaysOut
  private readonly mixUps: MixUps

  constructor(private readonly options: WalkOptions) {
    const { world, species, map, random, errand } = options
    this.body = new Body(world, species, map, errand.from)
    this.waysOut = new WaysOut(map)
    this.mixUps = new MixUps(map, species, random)
  }

  get position(): Point {
    return this.body.position
  }

  /** Of the plan that it follows, if it has one. */
  get districts(): MindRoute['districts'] {
    return this.course?.plan.route.districts ?? []
  }

  get isOver(): boolean {
    return this.lastPlan !== undefined
  }

  /** The plan that it follows, made now if it has none, and the index of the next of its passages. */
  intend(): { plan: MindPlan; passageIndex: number | undefined } | undefined {
    if (this.course === undefined) this.resume(() => this.course !== undefined)
    const { course } = this
    const passageIndex = course?.steps.findLast((step) => step.passageIndex !== undefined)?.passageIndex
    return course && { plan: course.plan, passageIndex }
  }

  /** Drops its plan, unless it is being led or has gone astray, so that it chooses again. */
  reconsider(): void {
    if (this.course?.kind === 'believed' && this.course.steps.length > 0) this.course = undefined
  }

  /** Walks up to the next passage, through the next link, or to the end, and gives that stretch. */
  advance(): Gait {
    const { body } = this
    body.startStretch()
    this.resume((hasPassed) => hasPassed && body.stretch.legs.length > 0)
    return body.measure(body.stretch, this.options.errand.isHurried)
  }

  /** Walks to the end, and gives the route that it really took. */
  finish(): MindRoute {
    this.resume(() => false)
    const last = this.lastPlan as MindRoute
    if (last.cost === null) return last
    const { points, legs, length, cost, duration } = this.body.measure(this.body.whole, this.options.errand.isHurried)
    return { ...last, points, legs, length, cost, duration, startMoved: this.startMoved }
  }

  /** Goes on until it is told to pause. Its doubts hold only meanwhile, so that they outlast no abandoned walk. */
  private resume(shouldPause: (hasPassed: boolean) => boolean): void {
    if (this.isOver) return
    const { map } = this.options
    map.doubt = this.waysOut.doubt
    try {
      if (this.body.catchUp() || this.firstPlan === undefined) this.takeBearings()
      while (!this.isOver) if (shouldPause(this.move())) break
    } finally {
      map.doubt = undefined
    }
    if (this.isOver) map.pass(0)
  }

  private takeBearings(): void {
    const { body, options } = this
    const fits = body.senses.fits(body.position)
    if (!fits || this.course?.kind === 'true') this.course = undefined
    if (!fits) {
      // A walker steps out of a wall that was put on it, but starts in one only with `closest`.
      const { route } = this.planIn(options.world, this.firstPlan === undefined ? {} : { closest: true })
      if (route.cost === null) this.end(route)
      else body.moveTo(route.points[0])
      this.startMoved ||= route.startMoved && body.whole.legs.length === 0
    }
    if (!this.isOver) this.heed(body.senses.look(body.position))
  }

  /** Thinks, or takes a stride. Returns whether it has come through a passage or a link. */
  private move(): boolean {
    const { course } = this
    const step = course?.steps.at(-1)
    if (course === undefined) this.think()
    else if (step === undefined) this.conclude(course)
    else return this.take(step, course)
    return false
  }

  private think(): void {
    const { map, world } = this.options
    map.touch(this.position, this.position, this.body.radius)
    const course = this.follow(map.believed(), 'believed')
    this.firstPlan ??= course.plan.route
    // A start that had to be moved is one that the mind wrongly believes blocked.
    if (course.plan.route.startMoved) this.follow(world, 'true')
    else this.maybeErr(course, 0)
  }

  private take({ to, link, passageIndex }: Step, course: Course): boolean {
    const { body } = this
    const isSure = course.kind === 'true'
    const { outcome, news } = link === undefined ? body.strideTo(to, isSure) : body.takeLink(link, to, isSure)
    if (outcome === 'there') course.steps.pop()
    if (outcome === 'there' && passageIndex === undefined) body.turn()
    if (outcome === 'barred') this.balk(course, news)
    else this.heed(news)
    if (outcome !== 'there') return false
    if (passageIndex !== undefined && this.course === course) this.maybeErr(course, passageIndex + 1)
    return passageIndex !== undefined || link !== undefined
  }

  private heed(news: News): void {
    const { course } = this
    if (course === undefined || course.kind === 'true') return
    course.hasLearned ||= news.discoveries.length > 0
    const hasArrived = course.steps.length === 0 && course.plan.route.status === 'found'
    if (!hasArrived && this.body.senses.spoils(news, this.position, course.steps)) this.thinkAgain('rethink')
  }

  /** The way is barred. If that has taught it nothing, the same plan would come again, so it is led. */
  private balk({ hasLearned, kind }: Course, { isSurprise, discoveries }: News): void {
    this.thinkAgain(hasLearned || isSurprise || discoveries.length > 0 || kind !== 'believed' ? 'rethink' : 'guide')
  }

  /** At the end of a plan, which may have had no steps. */
  private conclude({ plan: { route }, kind }: Course): void {
    const { world, map } = this.options
    this.course = undefined
    if (kind === 'astray') return
    const isFinal = route.status === 'found' || kind === 'true' || (map.doubt === undefined && map.knowsAll)
    // Asking the true world spares a search that is bound to fail.
    const truth = isFinal ? route : this.planIn(world).route
    const end = truth.points.at(-1)
    if (isFinal || end === undefined || (truth.status === 'partial' && this.isAt(end))) this.end(truth)
    else this.thinkAgain(this.waysOut.next(truth))
  }

  private isAt(point: Point): boolean {
    return point.floor === this.position.floor && distanceBetween(point, this.position) <= SAME_SPOT * this.body.radius
  }

  private thinkAgain(kind: Incident['kind']): void {
    this.incidents.push({ kind, position: this.position })
    this.options.map.doubt = this.waysOut.doubt
    this.course = undefined
    if (kind === 'guide') this.follow(this.options.world, 'true')
  }

  private maybeErr(course: Course, passageIndex: number): void {
    if (course.kind !== 'believed') return
    const isInSight = (point: Point): boolean => this.body.senses.sees(this.position, point)
    const wrong = this.mixUps.wrongTurn(course.plan, passageIndex, isInSight)
    if (wrong === undefined) return
    const astray = this.follow(this.options.map.believed(), 'astray', { goals: [wrong], closest: false })
    if (astray.plan.route.status === 'found') this.incidents.push({ kind: 'mix-up', position: { ...wrong } })
    else this.course = course
  }

  private follow(world: World, kind: Course['kind'], changes: Partial<Errand> = {}): Course {
    const plan = this.planIn(world, changes)
    this.body.turn()
    this.course = { plan, steps: stepsOf(plan, world, this.position), kind, hasLearned: false }
    return this.course
  }

  private planIn(world: World, changes: Partial<Errand> = {}): MindPlan {
    return this.options.plan(world, { ...this.options.errand, from: this.position, ...changes })
  }

  private end(route: MindRoute): void {
    this.firstPlan ??= route
    this.lastPlan = route
  }
}
