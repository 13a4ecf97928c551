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
import { WalkingBody } from './memory/body.js'
import { type BodyStep, stepsOf } from './memory/body-steps.js'
import type { MentalMap, News } from './memory/mental-map.js'
import { MixUps } from './memory/mix-ups.js'
import { type WayOut, WaysOut } from './memory/ways-out.js'
import type { MindPlan, MindRoute, RouteGait } from './mind-route.js'
import type { PlanRequest } from './planner.js'
import type { Species } from './species.js'

export interface WalkOptions {
  readonly world: World
  readonly species: Species
  readonly map: MentalMap
  readonly random: Random
  readonly request: PlanRequest
  /** Plans in the world that is given, which is mostly the believed one. */
  plan(world: World, request: PlanRequest): MindPlan
}

/** A point of a walk at which the mind thought again, and why. */
export interface Incident {
  readonly kind: 'rethink' | 'mix-up' | WayOut
  readonly position: Point
}

/** The plan that is being followed. It leads to the goal as believed or as it truly is, or else astray. */
interface FollowedPlan {
  readonly plan: MindPlan
  readonly steps: BodyStep[]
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
  private followed: FollowedPlan | undefined = undefined
  private readonly body: WalkingBody
  private readonly waysOut: WaysOut
  private readonly mixUps: MixUps

  constructor(private readonly options: WalkOptions) {
    const { world, species, map, random, request } = options
    this.body = new WalkingBody(world, species, map, request.from)
    this.waysOut = new WaysOut(map)
    this.mixUps = new MixUps(map, species, random)
  }

  get position(): Point {
    return this.body.position
  }

  /** Of the plan that it follows, if it has one. */
  get districts(): MindRoute['districts'] {
    return this.followed?.plan.route.districts ?? []
  }

  get isOver(): boolean {
    return this.lastPlan !== undefined
  }

  /** The plan that it follows, made now if it has none, and the index of the next of its passages. */
  intend(): { plan: MindPlan; passageIndex: number | undefined } | undefined {
    if (this.followed === undefined) this.resume(() => this.followed !== undefined)
    const { followed } = this
    const passageIndex = followed?.steps.findLast((step) => step.passageIndex !== undefined)?.passageIndex
    return followed && { plan: followed.plan, passageIndex }
  }

  /** Drops its plan, unless it is being led or has gone astray, so that it chooses again. */
  reconsider(): void {
    if (this.followed?.kind === 'believed' && this.followed.steps.length > 0) this.followed = undefined
  }

  /** Walks up to the next passage, through the next link, or to the end, and gives that stretch. */
  advance(): RouteGait {
    const { body } = this
    body.startStretch()
    this.resume((hasPassed) => hasPassed && body.stretch.legs.length > 0)
    return body.measure(body.stretch, this.options.request.isHurried)
  }

  /** Walks to the end, and gives the route that it really took. */
  finish(): MindRoute {
    this.resume(() => false)
    const last = this.lastPlan as MindRoute
    if (last.cost === null) return last
    const { points, legs, length, cost, duration } = this.body.measure(this.body.whole, this.options.request.isHurried)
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
    if (!fits || this.followed?.kind === 'true') this.followed = undefined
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
    const { followed } = this
    const step = followed?.steps.at(-1)
    if (followed === undefined) this.think()
    else if (step === undefined) this.conclude(followed)
    else return this.take(step, followed)
    return false
  }

  private think(): void {
    const { map, world } = this.options
    map.touch(this.position, this.position, this.body.radius)
    const followed = this.follow(map.believed(), 'believed')
    this.firstPlan ??= followed.plan.route
    // A start that had to be moved is one that the mind wrongly believes blocked.
    if (followed.plan.route.startMoved) this.follow(world, 'true')
    else this.maybeErr(followed, 0)
  }

  private take({ to, link, passageIndex }: BodyStep, followed: FollowedPlan): boolean {
    const { body } = this
    const isSure = followed.kind === 'true'
    const { outcome, news } = link === undefined ? body.strideTo(to, isSure) : body.takeLink(link, to, isSure)
    if (outcome === 'there') followed.steps.pop()
    if (outcome === 'there' && passageIndex === undefined) body.turn()
    if (outcome === 'barred') this.balk(followed, news)
    else this.heed(news)
    if (outcome !== 'there') return false
    if (passageIndex !== undefined && this.followed === followed) this.maybeErr(followed, passageIndex + 1)
    return passageIndex !== undefined || link !== undefined
  }

  private heed(news: News): void {
    const { followed } = this
    if (followed === undefined || followed.kind === 'true') return
    followed.hasLearned ||= news.discoveries.length > 0
    const hasArrived = followed.steps.length === 0 && followed.plan.route.status === 'found'
    if (!hasArrived && this.body.senses.spoils(news, this.position, followed.steps)) this.thinkAgain('rethink')
  }

  /** The way is barred. If that has taught it nothing, the same plan would come again, so it is led. */
  private balk({ hasLearned, kind }: FollowedPlan, { isSurprise, discoveries }: News): void {
    this.thinkAgain(hasLearned || isSurprise || discoveries.length > 0 || kind !== 'believed' ? 'rethink' : 'guide')
  }

  /** At the end of a plan, which may have had no steps. */
  private conclude({ plan: { route }, kind }: FollowedPlan): void {
    const { world, map } = this.options
    this.followed = undefined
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
    this.followed = undefined
    if (kind === 'guide') this.follow(this.options.world, 'true')
  }

  private maybeErr(followed: FollowedPlan, passageIndex: number): void {
    if (followed.kind !== 'believed') return
    const isInSight = (point: Point): boolean => this.body.senses.sees(this.position, point)
    const wrong = this.mixUps.wrongTurn(followed.plan, passageIndex, isInSight)
    if (wrong === undefined) return
    const astray = this.follow(this.options.map.believed(), 'astray', { goals: [wrong], closest: false })
    if (astray.plan.route.status === 'found') this.incidents.push({ kind: 'mix-up', position: { ...wrong } })
    else this.followed = followed
  }

  private follow(world: World, kind: FollowedPlan['kind'], changes: Partial<PlanRequest> = {}): FollowedPlan {
    const plan = this.planIn(world, changes)
    this.body.turn()
    this.followed = { plan, steps: stepsOf(plan, world, this.position), kind, hasLearned: false }
    return this.followed
  }

  private planIn(world: World, changes: Partial<PlanRequest> = {}): MindPlan {
    return this.options.plan(world, { ...this.options.request, from: this.position, ...changes })
  }

  private end(route: MindRoute): void {
    this.firstPlan ??= route
    this.lastPlan = route
  }
}
