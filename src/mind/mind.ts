import type { Archive } from '../base/archive.js'
import { checkChoice, checkDistance, checkOptionNames, checkShare, checkWholeNumber } from '../base/check.js'
import { type SeededRandom, seededRandom, transferRandom } from '../base/random.js'
import { type Point, transferPoint, type Where } from '../geometry/point.js'
import type { Route } from '../route/route.js'
import { keyOfPlace } from '../world/place-key.js'
import { checkWorld, type World } from '../world/world.js'
import { speciesFilterOf } from './abilities.js'
import { filtersFor, inOrderOfWeight, type WayFilter } from './choice/filters.js'
import type { Character } from './choice/perceived-costs.js'
import type { Why } from './choice/why.js'
import { type Atlas, atlasOf, type District, revived } from './districts.js'
import { EMOTIONS, type Emotion, Mood } from './emotions.js'
import { gropedPlan, mayGrope } from './groping.js'
import { HeightJourney } from './heights/height-journey.js'
import { HeightPlanner, hasHeights } from './heights/height-planner.js'
import { worldFor } from './heights/species-mobility.js'
import { Journey } from './journey.js'
import type { FocalPoint } from './layout/areas/focal-point.js'
import { districtsAlong } from './line-in-areas.js'
import { MentalMap } from './memory/mental-map.js'
import {
  type MindFunctions,
  type MindMemory,
  type MindOptions,
  type MindSettings,
  readMindOptions,
} from './mind-options.js'
import type { MindPlan, MindRoute } from './mind-route.js'
import { type MindGoal, type PlanOptions, placesOf, readPlanRequest } from './plan-request.js'
import { Planner, type PlanRequest } from './planner.js'
import { type Region, regionsOf } from './regions/region.js'
import { shortestRoute } from './shortest-route.js'
import type { Species, Traits } from './species.js'
import { Walk } from './walk.js'
import { atOnce, type Thought } from './work.js'

/** Which way a mind would go, without the line that it would walk. */
export interface MindChoice {
  /** From the start's to the goal's. */
  districts: District[]
  /** The points at which it goes from each district to the next. */
  passages: Point[]
  /** Which of the goals it would take; 0 for a single goal. */
  goalIndex: number
  /** The reasons for the choice. */
  why: Why
}

const NEAREST_OPTIONS: ReadonlySet<string> = new Set(['kind', 'count'])

/** One character, who chooses its way as a living being does: by what it believes, is able to do, and feels. */
export class Mind {
  /** @internal */
  readonly settings: MindSettings
  private readonly map: MentalMap
  private readonly mood: Mood
  /** In voxels and under gravity, where it plans by exact routes. */
  private readonly heights: HeightPlanner | undefined
  private random: SeededRandom | undefined = undefined
  /** Where its last walk has left it. */
  private position: Point | undefined = undefined

  constructor(
    /** The true world, of which the mind may know only a part. */
    readonly world: World,
    options: MindOptions = {},
  ) {
    checkWorld(world, 'A Mind')
    this.settings = readMindOptions(world, options)
    this.heights = hasHeights(world) ? new HeightPlanner(world, this.settings, () => this.temperOf()) : undefined
    this.mood = new Mood(options.emotions)
    this.mood.feelings = this.settings.feelings
    this.map = new MentalMap(world, this.heights ? { ...this.settings.map, saved: undefined } : this.settings.map)
  }

  /** @internal */
  get species(): Species {
    return this.settings.species
  }

  /** Its species' traits, with its own in their place. */
  get traits(): Traits {
    return { ...this.settings.traits }
  }

  /** Of its body, in world units. */
  get radius(): number {
    return speciesFilterOf(this.world, this.settings.species).radius
  }

  /** Its walking speed, in world units a second. */
  get speed(): number {
    return this.settings.species.speed / this.world.metersPerUnit
  }

  /** From 0 to 1. The higher, the fewer filters it applies and the worse it judges lengths. */
  get arousal(): number {
    return this.mood.arousal
  }

  /** Those of the world that it believes, for a body like its own. */
  get focalPoints(): readonly FocalPoint[] {
    return this.heights?.focalPoints ?? this.atlasIn(this.map.believed()).layout.focalPoints
  }

  /** Those of the world that it believes, for a body like its own. */
  get districts(): District[] {
    return this.heights?.districts ?? this.atlasIn(this.map.believed()).districts
  }

  /** The few large parts into which those districts fall: 4 to 40, unless there are fewer districts or more floors. */
  get regions(): Region[] {
    return this.heights ? [] : regionsOf(this.atlasIn(this.map.believed())).regions
  }

  /** The world as it believes it. Minds share this object: do not edit it, and use it before any mind's next call. */
  believedWorld(): World {
    return this.heights ? worldFor(this.world, this.species) : this.map.believed()
  }

  /** The route as it would be walked if the world is as believed. Planning changes nothing in the mind. */
  plan(from: Where, to: MindGoal, options: PlanOptions = {}): MindRoute {
    const request = this.requestOf(from, to, options)
    return this.heights?.plan(request) ?? atOnce(this.plannerIn(this.map.believed()).plan(request)).route
  }

  /** The choice of districts alone, which is much quicker. `undefined` if they show no way; `plan` may still find one. */
  choose(from: Where, to: MindGoal): MindChoice | undefined {
    const request = this.requestOf(from, to, {})
    if (this.heights) return undefined
    const planner = this.plannerIn(this.map.believed())
    const choice = atOnce(planner.choose(request))
    if (choice === undefined) return undefined
    const { way, stages } = choice.chosen
    return {
      districts: [...way.districts],
      passages: way.passages.map((point) => ({ ...point })),
      goalIndex: stages[stages.length - 1].goal as number,
      why: planner.explain(choice),
    }
  }

  /** The route of least `length` that its body could take in the true world, to compare its own with. */
  shortest(from: Where, to: MindGoal, options: PlanOptions = {}): Route {
    const request = this.requestOf(from, to, options)
    return this.heights?.cheapest(request) ?? shortestRoute(this.world, this.species, request)
  }

  /** Plans to the places of a kind that it would go to first, second and so on. Default `count`: 1. */
  nearest(from: Where, options: { kind: string; count?: number }): { place: string; route: MindRoute }[] {
    checkOptionNames(options, NEAREST_OPTIONS, 'nearest')
    const count = checkWholeNumber(options.count ?? 1, 1, 'count')
    const left = placesOf(this.world, options.kind)
    const found: { place: string; route: MindRoute }[] = []
    while (found.length < count) {
      const route = this.plan(from, left.map(keyOfPlace))
      if (route.status !== 'found') break
      found.push({ place: left.splice(route.goalIndex, 1)[0].name, route: { ...route, goalIndex: 0 } })
    }
    return found
  }

  /** Goes there, seeing, erring and learning, and gives the route that it really took. */
  walk(from: Where, to: MindGoal, options: PlanOptions = {}): MindRoute {
    return this.journey(from, to, options).run()
  }

  /** `walk`, one passage at a time. */
  journey(from: Where, to: MindGoal, options: PlanOptions = {}): Journey {
    const request = this.requestOf(from, to, options)
    // Only a crowd uses more of a journey, and it takes no such world.
    if (this.heights) return new HeightJourney(this.heights, request, this.onAdvance) as unknown as Journey
    return this.journeyFor(request, this.map.setOut())
  }

  /** Sets an emotion, from 0 to 1. It colors the place given, or else the one where its last walk has left it. */
  feel(emotion: Emotion, strength = 1, where?: Where): void {
    const position = where === undefined ? this.position : this.world.state.locate(where, 'The place')
    this.mood.feel(checkChoice(emotion, EMOTIONS, 'The emotion'), checkShare(strength, 'The strength'), position)
  }

  /** Lets time pass: emotions calm down, and memories fade. */
  wait(seconds: number): void {
    this.mood.pass(checkDistance(seconds, 'seconds'))
    this.map.pass(seconds)
  }

  /** What it has seen and felt, for the option `memory` of a later mind in this world. */
  saveMemory(): MindMemory {
    const memory = { ...this.map.save(), feelings: structuredClone([...this.mood.feelings]) }
    return memory
  }

  /** All that has changed since it was made. @internal */
  transfer(archive: Archive): void {
    this.map.transfer(archive)
    this.mood.transfer(archive)
    this.random = archive.optional(this.random, transferRandom)
    this.position = archive.optional(this.position, transferPoint)
  }

  /** `journey`, for a crowd. @internal */
  journeyOnBudget(from: Point, goals: readonly Point[]): Journey {
    return this.journeyFor({ ...this.requestOf(from, goals, {}), isOnBudget: true }, this.map.setOut())
  }

  /** One of its own, in a crowd. @internal */
  transferJourney(archive: Archive, given: Journey | undefined): Journey {
    const request = archive.value(given?.walk.options.request)
    const journey = given ?? this.journeyFor(request, 0)
    // Only `crowding` reads the districts of a plan.
    journey.transfer(archive, (_, districts) =>
      this.settings.crowding ? archive.value(districts).map((facts) => revived(facts, () => this.districts)) : [],
    )
    return journey
  }

  private journeyFor(request: PlanRequest, setOutAt: number): Journey {
    const { world, map, mood, settings } = this
    const { species, crowding, filters } = settings
    const callsUser = crowding !== undefined || filters?.some((filter) => typeof filter !== 'string')
    this.random ??= seededRandom(settings.seed)
    const walk = new Walk({
      world,
      map,
      species,
      random: this.random,
      request,
      setOutAt,
      // The user's functions may answer otherwise by the time that the plan is due.
      plan: (believed, asked, isAhead) => this.planOnWalk(believed, asked, isAhead && callsUser ? {} : settings),
      moodVersion: () => (callsUser ? undefined : mood.version),
    })
    return new Journey(
      walk,
      this.onAdvance,
      (route) => atOnce(districtsAlong(route, this.atlasIn(world))).districts,
      (districts) => `${mood.stirs} ${crowding ? districts.map((one) => crowding(one)) : ''}`,
    )
  }

  private *planOnWalk(believed: World, request: PlanRequest, functions: MindFunctions): Thought<MindPlan> {
    const temper = this.temperOf(functions)
    const gropes = request.groping !== undefined && mayGrope(believed, ...temper)
    const groped = gropes ? yield* gropedPlan({ believed, real: this.world }, this.species, request) : undefined
    return groped ?? (yield* new Planner(believed, ...temper).plan(request))
  }

  private readonly onAdvance = (position: Point, seconds: number): void => {
    this.position = position
    this.mood.pass(seconds)
  }

  private requestOf(from: Where, to: MindGoal, options: PlanOptions): PlanRequest {
    return readPlanRequest(
      this.heights ? worldFor(this.world, this.species) : this.world,
      { from, to, options },
      this.arousal,
    )
  }

  private atlasIn(world: World): Atlas {
    return atlasOf(world, speciesFilterOf(world, this.settings.species))
  }

  private plannerIn(world: World): Planner {
    return new Planner(world, ...this.temperOf())
  }

  /** How it is now, and the filters that it applies. */
  private temperOf({ crowding, filters }: MindFunctions = this.settings): [Character, WayFilter[]] {
    const { settings, map, mood } = this
    const { species, traits, avoid, seed } = settings
    const usual = species.tactical
      ? (['avoid', 'length'] as const)
      : filtersFor(traits.intelligence * (1 - mood.arousal))
    // What it was told to avoid, it avoids however dull or aroused it is.
    const told = avoid.length > 0 ? (['avoid'] as const) : []
    const familiarity = map.needsNoLook ? undefined : (point: Point): number => map.familiarity(point)
    const character = { species, traits, avoid, seed, crowding, mood, familiarity, hasOverview: map.hasOverview }
    return [character, inOrderOfWeight(filters ?? [...usual, ...told])]
  }
}
