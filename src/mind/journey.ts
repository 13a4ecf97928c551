import type { Point } from '../geometry/point.js'
import type { Leg, Route } from '../search/route.js'
import { explainIncidents, explainPlainly, type Why } from './choice/why.js'
import type { District } from './districts.js'
import type { MindRoute } from './mind-route.js'
import type { Walk } from './walk.js'

/** What was walked in one go. */
export interface Stretch {
  points: Point[]
  legs: Leg[]
  /** In world units, and in seconds. */
  length: number
  duration: number
}

/** A walk that a game advances one passage at a time. The mind sees the world as it is at each advance. */
export class Journey {
  /** @internal */
  constructor(
    private readonly walk: Walk,
    private readonly onAdvance: (position: Point, seconds: number) => void,
    private readonly describe: (route: Pick<Route, 'points' | 'legs'>) => District[],
  ) {}

  /** `'walking'` until it has ended, and then the status of its route. */
  get status(): 'walking' | Route['status'] {
    return this.walk.lastPlan?.status ?? 'walking'
  }

  get position(): Point {
    return { ...this.walk.position }
  }

  /** The district plan that it follows now, from where it last made up its mind. */
  get districts(): District[] {
    return [...(this.walk.intend()?.plan.route.districts ?? [])]
  }

  /** `undefined` once it is in the last district. */
  get nextPassage(): Point | undefined {
    const { plan, passageIndex = -1 } = this.walk.intend() ?? {}
    const position = plan?.passages[passageIndex]?.position
    return position && { ...position }
  }

  get why(): Why {
    return (this.walk.intend()?.plan.route ?? this.walk.lastPlan)?.why ?? explainPlainly('It has not set out yet.')
  }

  /** Walks up to the next passage, through the next link, or to the end. */
  advance(): Stretch {
    const { points, legs, length, duration } = this.walk.advance()
    this.onAdvance(this.position, duration)
    return { points, legs, length, duration }
  }

  /** Walks to the end, and gives all of the route that it really took. */
  finish(): MindRoute {
    while (!this.walk.isOver) this.advance()
    const route = this.walk.finish()
    const { why, focalPoints } = this.walk.firstPlan as MindRoute
    const sentences = [...why.sentences, ...explainIncidents(this.walk.incidents)]
    return { ...route, why: { ...why, sentences }, districts: this.describe(route), focalPoints }
  }
}
