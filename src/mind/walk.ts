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
import { isNews, type MentalMap, type News } from './memory/mental-map.js'
import { MixUps } from './memory/mix-ups.js'
import { type WayOut, WaysOut } from './memory/ways-out.js'
import type { MindPlan, MindRoute, RouteGait } from './mind-route.js'
import type { PlanRequest } from './planner.js'
import type { Species } from './species.js'
import { spending, type Thought, WORK, work } from './work.js'

export interface WalkOptions {
  readonly world: World
  readonly species: Species
  readonly map: MentalMap
  readonly random: Random
  readonly request: PlanRequest
  /** Plans in the world that is given, which is mostly the believed one. */
  plan(world: World, request: PlanRequest): Thought<MindPlan>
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

/** A plan that is needed, in the world as believed or as it truly is, and what is then done with it. */
interface WalkQuestion {
  readonly about: 'believed' | 'true'
  readonly changes: Partial<PlanRequest>
  readonly answer: (plan: MindPlan, world: World) => void
  /** The planning so far, which holds while its world has this version. */
  progress?: { world: World; version: string | undefined; thought: Thought<MindPlan> }
}

/** In the body's radii. A spot that is no farther than this from the best that can be reached is as good. */
const SAME_SPOT = 1e-3

export class Walk {
  readonly incidents: Incident[] = []
  /** The plan with which it set out. */
  firstPlan: MindRoute | undefined = undefined
  /** The plan with which it ended, once it has. Its status is the walk's. */
  lastPlan: MindRoute | undefined = undefined
  /** How often edits or other minds have undone its planning since it last had a plan. */
  setbacks = 0
  private startMoved = false
  private hasStood = false
  private question: WalkQuestion | undefined = undefined
  private followed: FollowedPlan | undefined = undefined
  private readonly body: WalkingBody
  private readonly waysOut: WaysOut
  private readonly mixUps: MixUps

  constructor(private readonly options: WalkOptions) {
    const { world, species, map, random, request } = options
    this.body = new WalkingBody(world, species, map, request.from)
    this.waysOut = new WaysOut(map)
    this.mixUps = new MixUps(map, world, random)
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
    const isDecided = (): boolean => this.followed !== undefined && this.question === undefined
    if (!isDecided()) this.resume(Infinity, isDecided)
    const { followed } = this
    const passageIndex = followed?.steps.findLast((step) => step.passageIndex !== undefined)?.passageIndex
    return followed && { plan: followed.plan, passageIndex }
  }

  /** Drops its plan, unless it is being led or has gone astray, so that it chooses again. */
  reconsider(): void {
    if (this.followed?.kind === 'believed' && this.followed.steps.length > 0) this.dropPlan()
    else if (this.question?.progress !== undefined) this.question.progress.version = undefined
  }

  /**
   * Walks up to the next passage, through the next link, or to the end, and gives that stretch. After about `limit` of
   * work it pauses, and gives `undefined`.
   */
  advance(limit: number): RouteGait | undefined {
    const { body, options } = this
    let isDone = false
    this.resume(limit, (hasPassed) => {
      isDone = hasPassed && body.stretch.legs.length > 0
      return isDone || work.done > work.deadline
    })
    if (!isDone && !this.isOver) return undefined
    const stretch = body.measure(body.stretch, options.request.isHurried)
    body.startStretch()
    return stretch
  }

  /** Walks to the end, and gives the route that it really took. */
  finish(): MindRoute {
    this.resume(Infinity, () => false)
    const last = this.lastPlan as MindRoute
    if (last.cost === null) return last
    const { points, legs, length, cost, duration } = this.body.measure(this.body.whole, this.options.request.isHurried)
    return { ...last, points, legs, length, cost, duration, startMoved: this.startMoved }
  }

  /** Goes on until it is told to pause. Its doubts hold only meanwhile, so that they outlast no abandoned walk. */
  private resume(limit: number, shouldPause: (hasPassed: boolean) => boolean): void {
    if (this.isOver) return
    const { map } = this.options
    map.doubt = this.waysOut.doubt
    try {
      if (this.body.catchUp()) this.takeBearings()
      spending(limit, () => {
        while (!this.isOver) if (shouldPause(this.move())) break
      })
    } finally {
      map.doubt = undefined
    }
    if (this.isOver) map.pass(0)
  }

  private takeBearings(): void {
    const { body } = this
    const fits = body.senses.fits(body.position)
    if (!fits || this.followed?.kind === 'true') this.followed = undefined
    if (fits) this.heed(body.senses.look(body.position))
    // A walker steps out of a wall that was put on it, but starts in one only with `closest`.
    else this.ask('true', this.hasStood ? { closest: true } : {}, ({ route }) => this.stepOut(route))
    this.hasStood ||= fits
  }

  private stepOut(route: MindRoute): void {
    const { body } = this
    if (route.cost === null) this.end(route)
    else body.moveTo(route.points[0])
    this.startMoved ||= route.startMoved && body.whole.legs.length === 0
    if (!this.isOver) this.heed(body.senses.look(body.position))
  }

  /** Thinks, or takes a stride. Returns whether it has come through a passage or a link. */
  private move(): boolean {
    const { followed, question } = this
    const step = followed?.steps.at(-1)
    if (question !== undefined) this.ponder(question)
    else if (followed === undefined) this.think()
    else if (step === undefined) this.conclude(followed)
    else return this.take(step, followed)
    return false
  }

  private ask(about: WalkQuestion['about'], changes: WalkQuestion['changes'], answer: WalkQuestion['answer']): void {
    if (this.question?.progress !== undefined) this.setbacks++
    this.question = { about, changes, answer }
  }

  private ponder(question: WalkQuestion): void {
    const { options } = this
    const world = question.about === 'true' ? options.world : options.map.believed()
    const version = `${world.state.version} ${world.state.districts.version}`
    if (question.progress?.world !== world || question.progress.version !== version) {
      if (question.progress !== undefined) this.setbacks++
      const thought = options.plan(world, { ...options.request, from: this.position, ...question.changes })
      question.progress = { world, version, thought }
    }
    const step = question.progress.thought.next()
    if (!step.done) return
    this.question = undefined
    this.setbacks = 0
    question.answer(step.value, world)
  }

  private think(): void {
    this.options.map.touch(this.position, this.position, this.body.radius)
    this.ask('believed', {}, (plan, believed) => {
      const followed = this.follow(plan, believed, 'believed')
      this.firstPlan ??= plan.route
      // A start that had to be moved is one that the mind wrongly believes blocked.
      if (plan.route.startMoved) this.beLed()
      else this.maybeErr(followed, 0)
    })
  }

  private take({ to, link, passageIndex }: BodyStep, followed: FollowedPlan): boolean {
    const { body } = this
    const isSure = followed.kind === 'true'
    work.done += 4 * WORK.passage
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
    followed.hasLearned ||= isNews(news)
    const hasArrived = followed.steps.length === 0 && followed.plan.route.status === 'found'
    if (!hasArrived && this.body.senses.spoils(news, this.position, followed.steps)) this.thinkAgain('rethink')
  }

  /** The way is barred. If that has taught it nothing, the same plan would come again, so it is led. */
  private balk({ hasLearned, kind }: FollowedPlan, news: News): void {
    this.thinkAgain(hasLearned || isNews(news) || kind !== 'believed' ? 'rethink' : 'guide')
  }

  /** At the end of a plan, which may have had no steps. */
  private conclude({ plan: { route }, kind }: FollowedPlan): void {
    const { map } = this.options
    this.followed = undefined
    if (kind === 'astray') return
    if (route.status === 'found' || kind === 'true' || (map.doubt === undefined && map.knowsAll)) {
      this.end(route)
      return
    }
    // Asking the true world spares a search that is bound to fail.
    this.ask('true', {}, ({ route: truth }) => {
      const end = truth.points.at(-1)
      if (end === undefined || (truth.status === 'partial' && this.isAt(end))) this.end(truth)
      else this.thinkAgain(this.waysOut.next(truth))
    })
  }

  private isAt(point: Point): boolean {
    return point.floor === this.position.floor && distanceBetween(point, this.position) <= SAME_SPOT * this.body.radius
  }

  private thinkAgain(kind: Incident['kind']): void {
    this.incidents.push({ kind, position: this.position })
    this.options.map.doubt = this.waysOut.doubt
    this.dropPlan()
    if (kind === 'guide') this.beLed()
  }

  private dropPlan(): void {
    this.followed = undefined
    this.question = undefined
  }

  private beLed(): void {
    this.ask('true', {}, (plan, world) => this.follow(plan, world, 'true'))
  }

  private maybeErr(followed: FollowedPlan, passageIndex: number): void {
    if (followed.kind !== 'believed') return
    const isInSight = (point: Point): boolean => this.body.senses.sees(this.position, point)
    const wrong = this.mixUps.wrongTurn(followed.plan, passageIndex, isInSight)
    if (wrong === undefined) return
    this.ask('believed', { goals: [wrong], closest: false }, (plan, believed) => {
      if (plan.route.status !== 'found') return
      this.follow(plan, believed, 'astray')
      this.incidents.push({ kind: 'mix-up', position: { ...wrong } })
    })
  }

  private follow(plan: MindPlan, world: World, kind: FollowedPlan['kind']): FollowedPlan {
    this.body.turn()
    this.followed = { plan, steps: stepsOf(plan, world, this.position), kind, hasLearned: false }
    return this.followed
  }

  private end(route: MindRoute): void {
    this.firstPlan ??= route
    this.lastPlan = route
  }
}
