import type { Archive, Transfer } from '../base/archive.js'
import type { Point } from '../geometry/point.js'
import type { Route } from '../route/route.js'
import type { Leg } from '../search/core/search.js'
import { explainIncidents, explainPlainly, type Why } from './choice/why.js'
import type { District } from './districts.js'
import type { MindRoute } from './mind-route.js'
import type { Walk } from './walk.js'

/** What was walked in one go. */
export interface Stretch {
  /** The line that was walked, in world units. */
  points: Point[]
  /** How each stretch of the points is traveled. */
  legs: Leg[]
  /** In world units. */
  length: number
  /** In seconds. */
  duration: number
}

/** A walk that a game advances one passage at a time. The mind sees the world as it is at each step. */
export class Journey {
  /** The districts of its plan when it last paused, and how they seemed then. */
  private paused: { districts: District[]; impression: string; version: number } | undefined = undefined

  /** @internal */
  constructor(
    /** @internal */
    readonly walk: Walk,
    private readonly onAdvance: (position: Point, seconds: number) => void,
    private readonly describe: (route: Pick<Route, 'points' | 'legs'>) => District[],
    private readonly impressionOf: (districts: readonly District[]) => string,
  ) {}

  /** `'walking'` until it has ended, and then the status of its route. */
  get status(): 'walking' | Route['status'] {
    return this.walk.lastPlan?.status ?? 'walking'
  }

  /** Where the character is now. */
  get position(): Point {
    return { ...this.walk.position }
  }

  /** The district plan that it follows now, from where it last made up its mind. */
  get districts(): District[] {
    return [...(this.intend()?.route.districts ?? [])]
  }

  /** `undefined` once it is in the last district. */
  get nextPassage(): Point | undefined {
    const position = this.intend()?.nextPassage
    return position && { ...position }
  }

  /** The reasons for the plan that it follows now. */
  get why(): Why {
    return (this.intend()?.route ?? this.walk.lastPlan)?.why ?? explainPlainly('It has not set out yet.')
  }

  /** Walks up to the next passage, through the next link, or to the end. */
  step(): Stretch {
    return this.advance(Infinity) as Stretch
  }

  /**
   * `step` with pauses, as `Walk.advance` has them. After one it gives `undefined`, and the next call goes on with the stretch.
   * @internal
   */
  advance(mostMoves: number): Stretch | undefined {
    this.heedChanges()
    const stretch = this.walkOn(mostMoves)
    this.pause(this.walk.districts)
    return stretch
  }

  /** Walks to the end, and gives all of the route that it really took. */
  run(): MindRoute {
    this.intend()
    while (!this.walk.isOver) this.walkOn(Infinity)
    const route = this.walk.finish()
    const { why, focalPoints } = this.walk.firstPlan as MindRoute
    const sentences = [
      ...why.sentences,
      ...explainIncidents(this.walk.incidents, route.length, this.walk.options.world),
    ]
    return { ...route, why: { ...why, sentences }, districts: this.describe(route), focalPoints }
  }

  /** @internal */
  transfer(archive: Archive, transferDistricts: Transfer<District[]>): void {
    this.walk.transfer(archive, transferDistricts)
    this.paused = archive.optional(this.paused, (_, paused) => ({
      districts: transferDistricts(archive, paused?.districts),
      impression: archive.text(paused?.impression) as string,
      version: archive.version(paused?.version ?? 0, this.districtsVersion),
    }))
  }

  private get districtsVersion(): number {
    return this.walk.options.world.state.districts.version
  }

  private intend(): ReturnType<Walk['intend']> {
    this.heedChanges()
    const intention = this.walk.intend()
    this.pause(this.walk.districts)
    return intention
  }

  /** It chooses again only after a pause in which something has changed, so it cannot waver for ever. */
  private heedChanges(): void {
    const { paused } = this
    if (paused === undefined) return
    if (paused.version !== this.districtsVersion || this.impressionOf(paused.districts) !== paused.impression)
      this.walk.reconsider()
  }

  private pause(districts: District[]): void {
    this.paused = { districts, impression: this.impressionOf(districts), version: this.districtsVersion }
  }

  private walkOn(mostMoves: number): Stretch | undefined {
    const gait = this.walk.advance(mostMoves)
    if (gait === undefined) return undefined
    const { points, legs, length, duration } = gait
    this.onAdvance(this.position, duration)
    return { points, legs, length, duration }
  }
}
