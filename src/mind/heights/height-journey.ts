import { lengthOf, type Point } from '../../geometry/point.js'
import type { Route } from '../../route/route.js'
import type { Leg } from '../../search/core/search.js'
import type { Why } from '../choice/why.js'
import type { District } from '../districts.js'
import type { Journey, Stretch } from '../journey.js'
import type { MindRoute } from '../mind-route.js'
import type { PlanRequest } from '../planner.js'
import type { HeightPlanner } from './height-planner.js'

type PublicJourney = Pick<Journey, 'status' | 'position' | 'districts' | 'nextPassage' | 'why' | 'step' | 'run'>

/** A `Journey` under gravity. Each step takes one leg, and after an edit of the level or a new emotion it plans again from where it is. */
export class HeightJourney implements PublicJourney {
  status: Journey['status'] = 'walking'
  readonly #points: Point[]
  readonly #legs: Leg[] = []
  #cost = 0
  #plan: MindRoute
  #startMoved: boolean
  /** The legs of the plan that it has taken, and the planner's version when it was made. */
  #taken = 0
  #version: string

  constructor(
    private readonly planner: HeightPlanner,
    private readonly request: PlanRequest,
    private readonly onAdvance: (position: Point, seconds: number) => void,
  ) {
    this.#plan = planner.plan(request)
    this.#version = planner.version
    this.#startMoved = this.#plan.startMoved
    this.#points = [this.#plan.points[0] ?? request.from]
  }

  get position(): Point {
    return { ...this.#points[this.#points.length - 1] }
  }

  /** Where it next leaves the ground. */
  get nextPassage(): Point | undefined {
    const { legs, points } = this.#currentPlan()
    const leg = legs.slice(this.#taken).find(({ link }) => link !== undefined)
    return leg && { ...points[leg.start] }
  }

  get districts(): District[] {
    return this.#currentPlan().districts
  }

  get why(): Why {
    return this.#currentPlan().why
  }

  step(): Stretch {
    const plan = this.#currentPlan()
    const leg = plan.legs.at(this.#taken++)
    if (this.#taken >= plan.legs.length) this.status = plan.status
    if (leg === undefined)
      return { points: [this.position], legs: [{ start: 0, end: 0, mode: 'walk' }], length: 0, duration: 0 }
    const points = plan.points.slice(leg.start, leg.end + 1)
    const legs = [{ ...leg, start: 0, end: points.length - 1 }]
    // The plan has one cost for all its legs, which they share by their lengths.
    const cost = ((plan.cost as number) * lengthOf(points)) / (lengthOf(plan.points) || 1)
    const duration = this.planner.durationOf(points, legs, cost)
    const start = this.#points.length - 1
    this.#legs.push({ ...leg, start, end: start + points.length - 1 })
    this.#points.push(...points.slice(1))
    this.#cost += cost
    this.onAdvance(this.position, duration)
    return { points, legs, length: leg.link === undefined ? lengthOf(points) : 0, duration }
  }

  run(): MindRoute {
    while (this.status === 'walking') this.step()
    const [plan, points, legs] = [this.#plan, this.#points, this.#legs]
    if (plan.cost === null) return plan
    const walks = legs.filter(({ link }) => link === undefined)
    const length = walks.reduce((sum, { start, end }) => sum + lengthOf(points.slice(start, end + 1)), 0)
    const walked = { ...plan, points, legs, length, cost: this.#cost, startMoved: this.#startMoved } as Route
    // The plan's last sentence tells its own moves, if it has any.
    const { why } = plan
    const sentences = why.sentences.slice(0, plan.legs.some(({ link }) => link !== undefined) ? -1 : undefined)
    return this.planner.describe(walked, why.filters.length + why.ways.length > 0 ? { ...why, sentences } : undefined)
  }

  #currentPlan(): MindRoute {
    const { planner } = this
    if (this.status !== 'walking' || this.#version === planner.version) return this.#plan
    this.#plan = planner.plan({ ...this.request, from: this.position })
    this.#version = planner.version
    this.#taken = 0
    if (this.#plan.startMoved) {
      this.#points[this.#points.length - 1] = this.#plan.points[0]
      this.#startMoved = true
    }
    return this.#plan
  }
}
