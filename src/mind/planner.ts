/** Plans one route in the world that a mind believes: the choice of districts, and then the line through them. */

import type { Point } from '../geometry/point.js'
import { BlockedCells } from '../nav/blocked-cells.js'
import { costRange, filterOf, type QueryFilter } from '../nav/query-filter.js'
import { ONE_CELL } from '../nav/travel.js'
import { discFits, hasOpenCellsRound } from '../nav/walls/disc-fits.js'
import { wallsOf } from '../nav/walls/floor-walls.js'
import type { Query } from '../route/options.js'
import type { Route } from '../route/route.js'
import type { Leg } from '../search/core/search.js'
import type { World } from '../world/world.js'
import type { WorldState } from '../world/world-state.js'
import { queryOfSpecies, type SpeciesFilter, speciesFilterOf } from './abilities.js'
import { areaLinksOf, type Spot } from './choice/area-links.js'
import { type Choice, Chooser } from './choice/choose.js'
import { type ExactSearch, exactWayFinder } from './choice/exact-ways.js'
import { isBuiltIn, type WayFilter } from './choice/filters.js'
import { wayFinderOf } from './choice/forks.js'
import { type Character, PerceivedCosts } from './choice/perceived-costs.js'
import type { WayFinder } from './choice/task.js'
import { wayWithinOf } from './choice/way-ground.js'
import { explainChoice, explainFailure, explainPlainly, type ToldLine, type Why } from './choice/why.js'
import { aimAt } from './curve/aims.js'
import { walkedLine } from './curve/walked-line.js'
import { atlasOf } from './districts.js'
import { exactRoute } from './exact-route.js'
import { type FocalPoint, PointBetween } from './layout/areas/focal-point.js'
import type { Layout } from './layout/layout.js'
import { districtsAlong, placeAlong } from './line-in-areas.js'
import { gaitIfAble, type MindPlan, type MindRoute, withGaits } from './mind-route.js'
import { type RegionAtlas, regionsOf } from './regions/region.js'
import { RegionLayout } from './regions/region-layout.js'
import { shortcutRule } from './shortcuts.js'
import { inOneStep, type Thought } from './work.js'

/** In meters: each passage makes a way seem this much longer, as intersections do (Sadalla and Staplin, 1980). */
const PASSAGE_METERS = 0.5

export interface PlanRequest {
  readonly from: Point
  readonly goals: readonly Point[]
  readonly closest: boolean
  readonly isHurried: boolean
  /** Whether a crowd asks, within a frame's budget. */
  readonly isOnBudget?: boolean
  /** For a walker whose plans keep failing: how much of the way it asks for. */
  readonly groping?: 'stretch' | 'all'
}

export class Planner {
  readonly speciesFilter: SpeciesFilter
  private readonly query: Query
  private readonly perceived: PerceivedCosts

  constructor(
    readonly world: World,
    private readonly character: Character,
    private readonly filters: readonly WayFilter[],
  ) {
    this.speciesFilter = speciesFilterOf(world, character.species)
    this.query = queryOfSpecies(world, character.species)
    this.perceived = new PerceivedCosts(character, atlasOf(world, this.speciesFilter))
  }

  /** `undefined` if the districts show no way. The exact search may still find one. */
  *choose(request: PlanRequest): Thought<Choice | undefined> {
    const { from, goals } = request
    const { world, perceived, character } = this
    const { metersPerUnit, state } = world
    const [{ layout }, filter] = [perceived.atlas, filterOf(state, this.query)]
    const spotAt = spotFinderOf(state, layout, filter, this.speciesFilter.radius)
    const start = yield* inOneStep(() => spotAt(from))
    if (start === undefined) return undefined
    const { swim, waters } = character.species
    const task = {
      layout,
      start,
      goals: yield* inOneStep(() => goals.map(spotAt)),
      regions: yield* inOneStep(() => this.regionsFor(request)),
      links: areaLinksOf(state, layout, filter, spotAt),
      passageCost: PASSAGE_METERS / metersPerUnit,
      swim: swim
        ? { distance: swim.distance / metersPerUnit, isWater: ({ terrain }: Spot['area']) => waters.includes(terrain) }
        : undefined,
    }
    return yield* this.chooseAmong(wayFinderOf(task))
  }

  private regionsFor({ from, goals, isOnBudget = false }: PlanRequest): RegionAtlas | undefined {
    const { atlas } = this.perceived
    const isSuited = this.character.hasOverview && atlas.layout.derived(RegionLayout).suits(from, goals, isOnBudget)
    return isSuited ? regionsOf(atlas) : undefined
  }

  private *chooseAmong(finder: WayFinder): Thought<Choice | undefined> {
    const { metersPerUnit, state } = this.world
    const filter = filterOf(state, this.query)
    const leastCost = Math.min(...state.floors.map(({ painted }) => costRange(filter, painted.counts).lowest))
    const scale = { metersPerUnit, leastCost, passageCost: PASSAGE_METERS / metersPerUnit }
    const chooser = yield* inOneStep(() => new Chooser(finder, this.perceived, this.filters, scale))
    return yield* chooser.choose()
  }

  /** `line` is the one that is walked. */
  explain(choice: Choice, line: ToldLine = choice.chosen.way): Why {
    return explainChoice(choice, line, this.perceived, this.world)
  }

  *plan(request: PlanRequest): Thought<MindPlan> {
    const { goals, isHurried } = request
    const isLogical =
      this.character.species.tactical &&
      this.perceived.arousal === 0 &&
      this.character.avoid.length === 0 &&
      this.filters.every((filter) => isBuiltIn(filter, 'avoid') || isBuiltIn(filter, 'length'))
    const chosen = isLogical ? undefined : yield* this.planByDistricts(request)
    if (chosen !== undefined) return chosen
    const exact = yield* exactRoute(
      this.world,
      this.character.species,
      { ...this.query, closest: request.closest, isUnprepared: true },
      request,
    )
    if (exact.cost === null) {
      return {
        route: { ...exact, why: explainFailure(exact), districts: [], focalPoints: [], duration: null },
        passages: [],
      }
    }
    const [start, end] = [exact.points[0], exact.points[exact.points.length - 1]]
    const hasOtherEnds = exact.startMoved || exact.status === 'partial'
    const moved =
      hasOtherEnds && !isLogical ? yield* this.planByDistricts({ ...request, from: start, goals: [end] }) : undefined
    if (moved !== undefined) {
      const { points, legs, length, cost, why, districts, focalPoints, duration } = moved.route
      const found = { points, legs, length: length as number, cost: cost as number }
      return { ...moved, route: { ...exact, ...found, why, districts, focalPoints, duration } }
    }
    const choice = isLogical ? undefined : yield* this.chooseExactly(exact, hasOtherEnds ? [end] : goals)
    const taken = choice?.chosen.route ?? exact
    const { longestSwim, ...gait } = withGaits(this.world, this.character.species, taken, isHurried)
    const { districts, passages } = yield* districtsAlong(gait, this.perceived.atlas)
    const why = choice
      ? yield* inOneStep(() => this.explain(choice, { districts, length: gait.length }))
      : explainPlainly(isLogical ? 'It takes the logical best route.' : 'It takes the shortest route that fits.')
    const goalIndex = (hasOtherEnds ? exact : taken).goalIndex as number
    return { route: { ...exact, ...gait, goalIndex, why, districts, focalPoints: [] }, passages }
  }

  /** The same choice among exact routes, of which `best` is the shortest. */
  *chooseExactly(
    best: Route,
    goals: readonly Point[],
    search = this.exactSearchFor(best.points[0], goals),
  ): Thought<Choice | undefined> {
    const finder = yield* exactWayFinder(best, goals, this.perceived, search)
    return finder && (yield* this.chooseAmong(finder))
  }

  private exactSearchFor(from: Point, goals: readonly Point[]): ExactSearch {
    const { world, query, character } = this
    function* without(points: Point[]): Thought<Route> {
      const blocked = new BlockedCells(world.state, points, from, ONE_CELL)
      const route = yield* exactRoute(
        world,
        character.species,
        { ...query, blocked, isUnprepared: true },
        { from, goals },
      )
      blocked.release()
      return route
    }
    return { without }
  }

  private *planByDistricts(request: PlanRequest): Thought<MindPlan | undefined> {
    const { from, isHurried } = request
    const choice = yield* this.choose(request)
    if (choice === undefined) return undefined
    const { stages, way } = choice.chosen
    const points: Point[] = []
    const legs: Leg[] = []
    const focalPoints: FocalPoint[] = []
    const mayCross = yield* inOneStep(() => shortcutRule(stages, this.perceived, this.filters, this))
    let [start, here] = [from, from]
    const wayWithin = wayWithinOf(stages, this.perceived, this.filters)
    let via: FocalPoint[] = []
    for (const { area, point, passage, leap, oneWay } of stages) {
      via.push(...(yield* inOneStep(() => (oneWay ?? area).cross(here, point).via)))
      here = leap?.to.point ?? point
      if (passage !== undefined) {
        const { position, kind, jambs } = passage.point
        via.push(point === position ? passage.point : new PointBetween({ position: point, kind, jambs }, passage.sides))
        continue
      }
      const line = yield* walkedLine(this.world, this.speciesFilter, {
        from: start,
        via: via.map(aimAt),
        to: point,
        mayCross,
        wayWithin,
      })
      if (line === undefined) return undefined
      legs.push({ start: points.length, end: points.length + line.points.length - 1, mode: 'walk' })
      for (const one of line.points) points.push(one)
      for (const aim of line.aimedAt) focalPoints.push(aim)
      if (leap !== undefined)
        legs.push({ start: points.length - 1, end: points.length, mode: leap.link.kind, link: leap.link.id })
      start = here
      via = []
    }
    const gait = gaitIfAble(this.world, this.character.species, { points, legs }, isHurried)
    if (gait === undefined) return undefined
    const { atlas } = this.perceived
    // A shortcut may cut across a district that the way does not have. That matters once districts have names and tags.
    const districts = atlas.hasLabels ? (yield* districtsAlong(gait, atlas)).districts : [...way.districts]
    const route: MindRoute = {
      status: 'found',
      ...gait,
      goalIndex: stages[stages.length - 1].goal as number,
      startMoved: false,
      expanded: choice.options.length,
      why: yield* inOneStep(() => this.explain(choice, { districts, length: gait.length })),
      districts,
      focalPoints,
    }
    return { route, passages: placeAlong(gait.points, stages) }
  }
}

/** It holds on to no mind, since all minds of a body share the links that it finds. */
function spotFinderOf(
  state: WorldState,
  layout: Layout,
  filter: QueryFilter,
  radius: number,
): (point: Point) => Spot | undefined {
  return (point) => {
    const floor = state.floorOf(point)
    const fits = hasOpenCellsRound(floor, filter, point, radius) || discFits(wallsOf(floor, filter), point, radius)
    const area = fits ? layout.areaAt(point) : undefined
    return area && { point, area }
  }
}
