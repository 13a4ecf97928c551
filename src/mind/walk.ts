/**
 * A mind on its way. It plans in the world that it believes, takes unseen ground for open, and plans again when what it
 * sees spoils the plan: navigation under the free-space assumption (Koenig, Tovey and Smirnov, 2003).
 *
 * Every step is checked against the true walls. In a world that holds still the walk ends, because each new plan needs
 * something newly learned and nothing is forgotten on the way; and it ends at the goal if the body can get there.
 */
import type { Archive, Transfer } from '../base/archive.js'
import { haveSameItems } from '../base/arrays.js'
import type { Random } from '../base/random.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import type { World } from '../world/world.js'
import { explainPlainly } from './choice/why.js'
import { WalkingBody } from './memory/body.js'
import { type BodyStep, stepsOf } from './memory/body-steps.js'
import { isNews, type MentalMap, type News } from './memory/mental-map.js'
import { type Junction, junctionsOf, MixUps } from './memory/mix-ups.js'
import { type WayOut, WaysOut } from './memory/ways-out.js'
import type { MindPlan, MindRoute, RouteGait } from './mind-route.js'
import type { PlanRequest } from './planner.js'
import type { Species } from './species.js'
import { spending, type Thought } from './work.js'

export interface WalkOptions {
  readonly world: World
  readonly species: Species
  readonly map: MentalMap
  readonly random: Random
  readonly request: PlanRequest
  /** Plans in the world that is given, which is mostly the believed one. */
  plan(world: World, request: PlanRequest, isAhead: boolean): Thought<MindPlan>
  /** Changes when the same world may give another plan. If it is `undefined`, a plan made ahead only builds the districts. */
  moodVersion(): number | undefined
  /** On the map's clock. */
  readonly setOutAt: number
}

/** A point of a walk at which the mind thought again, and why. */
export interface Incident {
  readonly kind: 'rethink' | 'mix-up' | WayOut
  readonly position: Point
}

/** The plan that is being followed. It leads to the goal as believed or as it truly is, or else astray. */
interface FollowedPlan {
  readonly route: MindRoute
  readonly junctions: readonly Junction[]
  readonly steps: BodyStep[]
  readonly kind: 'believed' | 'true' | 'astray'
  readonly isCut: boolean
  hasLearned: boolean
}

/**
 * A plan that is needed. In the world as believed: the way to the goal, or to a wrong turn. In the true world: the way out of a wall,
 * whether there is any way, or the way along which it is led.
 */
interface WalkQuestion {
  readonly kind: 'way' | 'wrong-turn' | 'step-out' | 'any-way' | 'lead'
  readonly changes: Partial<PlanRequest>
}

/** Thinking that was done ahead. It only saves time: the answer is the same without it. */
interface Forethought {
  /** What it holds for. */
  readonly basis: readonly unknown[]
  readonly thought: Thought<MindPlan>
  plan?: MindPlan
}

/** In the body's radii. A spot that is no farther than this from the best that can be reached is as good. */
const SAME_SPOT = 1e-3
/** How many plans of one walk may fail before a stranger gropes. */
const PATIENCE = 8

export class Walk {
  readonly incidents: Incident[] = []
  /** The plan with which it set out. */
  firstPlan: MindRoute | undefined = undefined
  /** The plan with which it ended, once it has. Its status is the walk's. */
  lastPlan: MindRoute | undefined = undefined
  private startMoved = false
  private hasStood = false
  private surprises = 0
  private question: WalkQuestion | undefined = undefined
  private forethought: Forethought | undefined = undefined
  private followed: FollowedPlan | undefined = undefined
  private readonly body: WalkingBody
  private readonly waysOut: WaysOut
  private readonly mixUps: MixUps

  constructor(readonly options: WalkOptions) {
    const { world, species, map, random, request } = options
    this.body = new WalkingBody(world, species, map, request.from)
    this.waysOut = new WaysOut(map, options.setOutAt)
    this.mixUps = new MixUps(map, random)
  }

  get position(): Point {
    return this.body.position
  }

  /** Of the plan that it follows, if it has one. */
  get districts(): MindRoute['districts'] {
    return this.followed?.route.districts ?? []
  }

  get isOver(): boolean {
    return this.lastPlan !== undefined
  }

  /** Between which points it must plan before it can go on, if it must. */
  get pendingTrip(): Pick<PlanRequest, 'from' | 'goals'> | undefined {
    return this.question && this.requestFor(this.question)
  }

  /** The plan that it follows, made now if it has none, and the next of its passages. */
  intend(): { route: MindRoute; nextPassage: Point | undefined } | undefined {
    const isDecided = (): boolean => this.followed !== undefined && this.question === undefined
    if (!isDecided()) this.resume(isDecided)
    const { followed } = this
    const index = followed?.steps.findLast((step) => step.passageIndex !== undefined)?.passageIndex ?? -1
    return followed && { route: followed.route, nextPassage: followed.junctions[index]?.position }
  }

  /** Drops its plan, unless it is being led or has gone astray, so that it chooses again. */
  reconsider(): void {
    if (this.followed?.kind === 'believed' && this.followed.steps.length > 0) this.dropPlan()
  }

  /**
   * Walks up to the next passage, through the next link, or to the end, and gives that stretch. With a finite number of moves, it
   * pauses after those, and before each new plan, and then gives `undefined`.
   */
  advance(mostMoves: number): RouteGait | undefined {
    const { body, options } = this
    let [isDone, moves] = [false, 0]
    const mustPause = (): boolean => mostMoves < Infinity && (this.question !== undefined || moves >= mostMoves)
    this.resume((hasPassed) => {
      isDone = hasPassed && body.stretch.legs.length > 0
      moves++
      return isDone || mustPause()
    })
    if (!isDone && !this.isOver) return undefined
    const stretch = body.measure(body.stretch, options.request.isHurried)
    body.startStretch()
    return stretch
  }

  /** Does about so much of the work for the plan that it needs. */
  thinkAhead(limit: number): void {
    const { question } = this
    if (question === undefined) return
    this.doubting(() => spending(limit, () => this.ponder(question, this.worldFor(question), true)))
  }

  /** Of a walk in a crowd, which reads no more of a route than its line. */
  transfer(archive: Archive, transferDistricts: Transfer<MindRoute['districts']>): void {
    const transferRoute: Transfer<MindRoute> = (_, route) => ({
      ...(archive.value(route && { ...route, why: undefined, districts: [], focalPoints: [] }) as unknown as MindRoute),
      why: explainPlainly('It keeps to the plan that it had.'),
      districts: transferDistricts(archive, route?.districts),
    })
    this.lastPlan = archive.optional(this.lastPlan, transferRoute)
    this.followed = archive.optional(this.followed, (_, followed) => ({
      ...(archive.value(followed && { ...followed, route: undefined }) as unknown as FollowedPlan),
      route: transferRoute(archive, followed?.route),
    }))
    this.hasStood = archive.flag(this.hasStood)
    this.surprises = archive.integer(this.surprises)
    this.question = archive.value(this.question)
    for (const part of [this.body, this.waysOut, this.mixUps]) part.transfer(archive)
  }

  /** Walks to the end, and gives the route that it really took. */
  finish(): MindRoute {
    this.resume(() => false)
    const last = this.lastPlan as MindRoute
    if (last.cost === null) return last
    const { points, legs, length, cost, duration } = this.body.measure(this.body.whole, this.options.request.isHurried)
    return { ...last, points, legs, length, cost, duration, startMoved: this.startMoved }
  }

  /** Goes on until it is told to pause. */
  private resume(shouldPause: (hasPassed: boolean) => boolean): void {
    if (this.isOver) return
    this.doubting(() => {
      if (this.body.catchUp()) this.takeBearings()
      while (!this.isOver) if (shouldPause(this.move())) break
    })
    if (this.isOver) this.options.map.pass(0)
  }

  /** Its doubts hold only meanwhile, so that they outlast no abandoned walk. */
  private doubting(act: () => void): void {
    const { map } = this.options
    map.doubt = this.waysOut.doubt
    try {
      act()
    } finally {
      map.doubt = undefined
    }
  }

  private takeBearings(): void {
    const { body } = this
    const fits = body.senses.fits(body.position)
    if (!fits || this.followed?.kind === 'true') this.followed = undefined
    if (fits) this.heed(body.senses.look(body.position))
    // A walker steps out of a wall that was put on it, but starts in one only with `closest`.
    else this.ask('step-out', this.hasStood ? { closest: true } : {})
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
    if (question !== undefined) this.answer(question)
    else if (followed === undefined) this.think()
    else if (step === undefined) this.conclude(followed)
    else return this.take(step, followed)
    return false
  }

  private ask(kind: WalkQuestion['kind'], changes: WalkQuestion['changes'] = {}): void {
    this.question = { kind, changes }
  }

  private requestFor({ changes }: WalkQuestion): PlanRequest {
    return { ...this.options.request, from: this.position, ...changes }
  }

  private worldFor({ kind }: WalkQuestion): World {
    return kind === 'way' || kind === 'wrong-turn' ? this.options.map.believed() : this.options.world
  }

  /** The plan, unless the time for thinking has run out. */
  private ponder(question: WalkQuestion, world: World, isAhead: boolean): MindPlan | undefined {
    const { options } = this
    const { version, districts, placeVersion } = world.state
    const basis = [
      question,
      world,
      version,
      districts.version,
      placeVersion,
      // The ground of a district that was given by a point is that of the true world.
      districts.list().some(({ at }) => at !== undefined) && options.world.state.version,
      options.map.familiarityVersion,
      options.moodVersion(),
    ]
    if (this.forethought === undefined || !haveSameItems(this.forethought.basis, basis))
      this.forethought = { basis, thought: options.plan(world, this.requestFor(question), isAhead) }
    this.forethought.plan ??= this.forethought.thought.next().value as MindPlan | undefined
    return this.forethought.plan
  }

  private answer(question: WalkQuestion): void {
    const world = this.worldFor(question)
    if (this.options.moodVersion() === undefined) this.forethought = undefined
    const plan = spending(Infinity, () => this.ponder(question, world, false)) as MindPlan
    const { kind, changes } = question
    const { route } = plan
    this.question = this.forethought = undefined
    if (kind === 'way') this.setOut(this.follow(plan, world, 'believed'))
    else if (kind === 'lead') this.follow(plan, world, 'true')
    else if (kind === 'step-out') this.stepOut(route)
    else if (kind === 'any-way') this.learnTruth(route)
    else if (route.status === 'found') {
      this.follow(plan, world, 'astray')
      this.incidents.push({ kind: 'mix-up', position: { ...(changes.goals as Point[])[0] } })
    }
  }

  private think(): void {
    this.options.map.touch(this.position, this.position, this.body.radius)
    this.ask('way', this.surprises >= PATIENCE ? { groping: 'stretch' } : {})
  }

  private setOut(followed: FollowedPlan): void {
    this.firstPlan ??= followed.route
    // A start that had to be moved is one that the mind wrongly believes blocked.
    if (followed.route.startMoved) this.ask('lead')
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
    followed.hasLearned ||= isNews(news)
    const hasArrived = followed.steps.length === 0 && followed.route.status === 'found' && !followed.isCut
    if (!hasArrived && this.body.senses.spoils(news, this.position, followed.steps)) this.thinkAgain('rethink')
  }

  /** The way is barred. If that has taught it nothing, the same plan would come again, so it is led. */
  private balk({ hasLearned, kind }: FollowedPlan, news: News): void {
    this.thinkAgain(hasLearned || isNews(news) || kind !== 'believed' ? 'rethink' : 'guide')
  }

  /** At the end of a plan, which may have had no steps. */
  private conclude({ route, kind, isCut }: FollowedPlan): void {
    const { map } = this.options
    this.followed = undefined
    if (kind === 'astray') return
    // One stretch after another could go round in circles, so the rest is planned at once.
    if (isCut) this.ask('way', { groping: 'all' })
    else if (route.status === 'found' || kind === 'true' || (map.doubt === undefined && map.knowsAll)) this.end(route)
    // Asking the true world spares a search that is bound to fail.
    else this.ask('any-way')
  }

  private learnTruth(truth: MindRoute): void {
    const end = truth.points.at(-1)
    if (end === undefined || (truth.status === 'partial' && this.isAt(end))) this.end(truth)
    else this.thinkAgain(this.waysOut.next(truth))
  }

  private isAt(point: Point): boolean {
    return point.floor === this.position.floor && distanceBetween(point, this.position) <= SAME_SPOT * this.body.radius
  }

  private thinkAgain(kind: Incident['kind']): void {
    this.incidents.push({ kind, position: this.position })
    this.surprises++
    this.options.map.doubt = this.waysOut.doubt
    this.dropPlan()
    if (kind === 'guide') this.ask('lead')
  }

  private dropPlan(): void {
    this.followed = undefined
    this.question = undefined
  }

  private maybeErr({ kind, junctions, route }: FollowedPlan, index: number): void {
    if (kind !== 'believed' || index >= junctions.length) return
    const beyond = junctions[index + 1]?.position ?? route.points[route.points.length - 1]
    const wrong = this.mixUps.wrongTurn(junctions[index], beyond, (point) =>
      this.body.senses.sees(this.position, point),
    )
    if (wrong !== undefined) this.ask('wrong-turn', { goals: [wrong], closest: false })
  }

  private follow(plan: MindPlan, world: World, kind: FollowedPlan['kind']): FollowedPlan {
    const [junctions, steps] = [junctionsOf(plan, world.metersPerUnit), stepsOf(plan, world, this.position)]
    this.body.turn()
    this.followed = { route: plan.route, junctions, steps, kind, isCut: plan.isCut ?? false, hasLearned: false }
    return this.followed
  }

  private end(route: MindRoute): void {
    this.firstPlan ??= route
    this.lastPlan = route
  }
}
