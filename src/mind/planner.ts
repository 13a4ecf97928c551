/** Plans one route in the world that a mind believes: the choice of districts, and then the line through them. */
import type { Point } from '../geometry/point.js'
import { costRange, filterOf, isBarred } from '../nav/query-filter.js'
import { discFits } from '../nav/walls/disc-fits.js'
import type { Query } from '../route/options.js'
import type { Leg } from '../search/core/search.js'
import type { World } from '../world/world.js'
import { barredLinksOf, speciesFilterOf } from './abilities.js'
import { type Choice, Chooser } from './choice/choose.js'
import { isUsers, type WayFilter } from './choice/filters.js'
import { type Character, PerceivedCosts } from './choice/perceived-costs.js'
import type { AreaLink, Spot } from './choice/task.js'
import { explainChoice, explainLine, explainPlainly, type Why } from './choice/why.js'
import { walkedLine } from './curve/walked-line.js'
import { atlasOf } from './districts.js'
import { exactRoute } from './exact-route.js'
import type { FocalPoint } from './layout/layout.js'
import { layoutOf } from './layout/layout-of.js'
import { districtsAlong, placeAlong } from './line-in-areas.js'
import { type MindPlan, type MindRoute, withGaits } from './mind-route.js'
import { shortcutRule } from './shortcuts.js'
import type { SpeciesFilter } from './species-filter.js'

/** In meters: each passage makes a way seem this much longer, as intersections do (Sadalla and Staplin, 1980). */
const PASSAGE_METERS = 0.5

export interface PlanRequest {
  readonly from: Point
  readonly goals: readonly Point[]
  readonly closest: boolean
  readonly isHurried: boolean
}

export class Planner {
  private readonly speciesFilter: SpeciesFilter
  private readonly query: Query
  private readonly perceived: PerceivedCosts

  constructor(
    private readonly world: World,
    private readonly character: Character,
    private readonly filters: readonly WayFilter[],
  ) {
    this.speciesFilter = speciesFilterOf(world, character.species)
    const barredLinks = barredLinksOf(world, character.species)
    this.query = barredLinks.length > 0 ? { ...this.speciesFilter.query, barredLinks } : this.speciesFilter.query
    this.perceived = new PerceivedCosts(character, atlasOf(world, layoutOf(world, this.speciesFilter)))
  }

  /** `undefined` if the districts show no way. The exact search may still find one. */
  choose(from: Point, goals: readonly Point[]): Choice | undefined {
    const { world, perceived, character } = this
    const { metersPerUnit, state } = world
    const start = this.spotAt(from)
    // Areas know nothing of one-way steps.
    if (start === undefined || state.keepsToCells) return undefined
    const { swim, waters } = character.species
    const task = {
      layout: perceived.atlas.layout,
      start,
      goals: goals.map((goal) => this.spotAt(goal)),
      leaps: this.leaps(),
      passageCost: PASSAGE_METERS / metersPerUnit,
      swim: swim
        ? { distance: swim.distance / metersPerUnit, isWater: ({ terrain }: Spot['area']) => waters.includes(terrain) }
        : undefined,
    }
    const filter = filterOf(state, this.query)
    const leastCost = Math.min(...state.floors.map(({ painted }) => costRange(filter, painted.counts).lowest))
    return new Chooser(task, perceived, this.filters, { metersPerUnit, leastCost }).choose()
  }

  /** `crossed` are the districts of the line that is walked. */
  explain(choice: Choice, crossed = choice.chosen.way.districts): Why {
    const why = explainChoice(choice, this.perceived, this.world.metersPerUnit)
    why.sentences.push(...explainLine(choice, crossed, this.perceived))
    return why
  }

  plan(request: PlanRequest): MindPlan {
    const { from, goals, isHurried } = request
    const isLogical =
      this.character.species.tactical &&
      this.perceived.arousal === 0 &&
      this.character.avoid.length === 0 &&
      !this.filters.some(isUsers)
    const chosen = isLogical ? undefined : this.planByDistricts(from, goals, isHurried)
    if (chosen !== undefined) return chosen
    const exact = exactRoute(this.world, this.character.species, { ...this.query, closest: request.closest }, request)
    if (exact.cost === null) {
      return {
        route: { ...exact, why: explainPlainly(exact.message), districts: [], focalPoints: [], duration: null },
        passages: [],
      }
    }
    const [start, end] = [exact.points[0], exact.points[exact.points.length - 1]]
    const hasOtherEnds = exact.startMoved || exact.status === 'partial'
    const moved = hasOtherEnds && !isLogical ? this.planByDistricts(start, [end], isHurried) : undefined
    if (moved !== undefined) {
      const { points, legs, length, cost, why, districts, focalPoints, duration } = moved.route
      const found = { points, legs, length: length as number, cost: cost as number }
      return { ...moved, route: { ...exact, ...found, why, districts, focalPoints, duration } }
    }
    const sentence = isLogical
      ? 'It takes the logical best route.'
      : 'The districts show no way, so it takes the shortest route that fits.'
    const { longestSwim, ...gait } = withGaits(this.world, this.character.species, exact, isHurried)
    const { districts, passages } = districtsAlong(gait, this.perceived.atlas, this.speciesFilter.radius)
    return { route: { ...exact, ...gait, why: explainPlainly(sentence), districts, focalPoints: [] }, passages }
  }

  private planByDistricts(from: Point, goals: readonly Point[], isHurried: boolean): MindPlan | undefined {
    const choice = this.choose(from, goals)
    if (choice === undefined) return undefined
    const { stages, way } = choice.chosen
    const points: Point[] = []
    const legs: Leg[] = []
    const focalPoints: FocalPoint[] = []
    const mayCross = shortcutRule(stages, this.perceived, this.filters, {
      world: this.world,
      speciesFilter: this.speciesFilter,
    })
    let [start, here] = [from, from]
    let via: FocalPoint[] = []
    for (const { area, point, passage, leap } of stages) {
      via.push(...area.cross(here, point).via)
      here = leap?.to.point ?? point
      if (passage !== undefined) {
        via.push(passage.point)
        continue
      }
      const line = walkedLine(this.world, this.speciesFilter, { from: start, via, to: point, mayCross })
      if (line === undefined) return undefined
      legs.push({ start: points.length, end: points.length + line.points.length - 1, mode: 'walk' })
      for (const one of line.points) points.push(one)
      for (const aim of line.aimedAt) focalPoints.push(aim)
      if (leap !== undefined)
        legs.push({ start: points.length - 1, end: points.length, mode: leap.link.kind, link: leap.link.id })
      start = here
      via = []
    }
    const { longestSwim, ...gait } = withGaits(this.world, this.character.species, { points, legs }, isHurried)
    const { swim } = this.character.species
    // The line may stay in the water for longer than the way between its focal points does.
    if (swim && longestSwim * this.world.metersPerUnit > swim.distance) return undefined
    const { atlas } = this.perceived
    // A shortcut may cut across a district that the way does not have. That matters once districts have names and tags.
    const districts = atlas.hasLabels
      ? districtsAlong(gait, atlas, this.speciesFilter.radius).districts
      : [...way.districts]
    const route: MindRoute = {
      status: 'found',
      ...gait,
      goalIndex: stages[stages.length - 1].goal as number,
      startMoved: false,
      expanded: choice.options.length,
      why: this.explain(choice, districts),
      districts,
      focalPoints,
    }
    return { route, passages: placeAlong(gait.points, stages) }
  }

  private spotAt(point: Point): Spot | undefined {
    const { state } = this.world
    const fits = discFits(state.floorOf(point), filterOf(state, this.query), point, this.speciesFilter.radius)
    const area = fits ? this.perceived.atlas.layout.areaAt(point) : undefined
    return area && { point, area }
  }

  private leaps(): AreaLink[] {
    return [...this.world.state.links.byId.values()].flatMap((link) => {
      const [from, to] = link.open && link.cost < Infinity ? [this.spotAt(link.from), this.spotAt(link.to)] : []
      if (from === undefined || to === undefined) return []
      const forward = isBarred(this.query.barredLinks, link, false) ? [] : [{ link, from, to }]
      return link.oneWay || isBarred(this.query.barredLinks, link, true)
        ? forward
        : [...forward, { link, from: to, to: from }]
    })
  }
}
