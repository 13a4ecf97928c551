/**
 * How a mind plans in voxels, or in any world under gravity. It takes the cheapest way that its abilities and its filters
 * allow, and goes straight from one ledge or ladder to the next wherever the ground lets it.
 */
import { formatNumber } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { distanceBetween, formatPoint, lengthOf, type Point } from '../../geometry/point.js'
import { hasGravity } from '../../gravity/with-gravity.js'
import type { Route } from '../../route/route.js'
import type { Leg } from '../../search/core/search.js'
import type { World } from '../../world/world.js'
import { speciesFilterOf } from '../abilities.js'
import { applies, type WayFilter } from '../choice/filters.js'
import type { Character } from '../choice/perceived-costs.js'
import { explainFailure, explainPlainly, type Why } from '../choice/why.js'
import { type Atlas, atlasOf, type District } from '../districts.js'
import type { FocalPoint } from '../layout/areas/focal-point.js'
import { districtsAlong } from '../line-in-areas.js'
import { listed, timesOf } from '../map-words.js'
import type { MindSettings } from '../mind-options.js'
import type { MindRoute } from '../mind-route.js'
import { Planner, type PlanRequest } from '../planner.js'
import type { Species } from '../species.js'
import { atOnce, inOneStep } from '../work.js'
import { roundFearedSpots } from './feared-spots.js'
import { lineThroughAir, routeUnderGravity } from './height-routes.js'
import { worldFor } from './species-mobility.js'

export function hasHeights(world: World): boolean {
  return hasGravity(world) || world.kind === 'voxel'
}

export class HeightPlanner {
  readonly species: Species
  readonly #hasVoxels: boolean

  constructor(
    readonly world: World,
    private readonly settings: MindSettings,
    /** How the character is now, and the filters that it applies. */
    private readonly temper: () => [Character, WayFilter[]],
  ) {
    this.species = settings.species
    this.#hasVoxels = world.state.floors.some(({ grid }) => grid.layers > 0)
    const { knowledge } = settings.map
    if (knowledge !== 'full' && knowledge !== 1) {
      throw new WayfolkError(
        'unsupported',
        'In voxels and under gravity, a Mind knows the whole level, so it takes no knowledge. Use a flat world for that.',
      )
    }
    this.#refuseDistrictsOnVoxels()
    worldFor(world, this.species)
  }

  /** Those of a side view, as if it were a flat map. */
  get districts(): District[] {
    return this.#hasVoxels ? [] : this.#atlas.districts
  }

  /** Changes whenever a plan that was made before may no longer be the one to take. */
  get version(): string {
    const { version, districts } = this.world.state
    return `${version} ${districts.version} ${this.temper()[0].mood.stirs}`
  }

  /** Those that this species can use: the top of each jump and drop, and both ends of each ladder. */
  get focalPoints(): FocalPoint[] {
    const { links } = worldFor(this.world, this.species)
    const derived = links.slice(this.world.state.links.byId.size)
    const rungs = new Map<string, number>()
    for (const { kind, from } of derived)
      if (kind === 'climb') rungs.set(formatPoint(from), (rungs.get(formatPoint(from)) ?? 0) + 1)
    const points = derived
      .flatMap(({ kind, from, to }) => this.#focalPointsOf(kind, from, to))
      .filter(({ kind, position }) => kind !== 'ladder' || rungs.get(formatPoint(position)) === 1)
    return [...new Map(points.map((point) => [`${point.kind} ${formatPoint(point.position)}`, point])).values()]
  }

  /** By its abilities alone. */
  cheapest(request: PlanRequest): MindRoute {
    return this.describe(routeUnderGravity(this.world, this.species, request))
  }

  plan(request: PlanRequest): MindRoute {
    const { world, species } = this
    this.#refuseDistrictsOnVoxels()
    const best = routeUnderGravity(world, species, request)
    if (best.cost === null) return this.describe(best)
    const { route, why } = this.#filtered(best, request)
    let runLeft = request.isHurried && species.run ? species.run.distance / world.metersPerUnit : 0
    const legs = route.legs.map((leg) => {
      if (leg.link !== undefined) return leg
      runLeft -= lengthOf(route.points.slice(leg.start, leg.end + 1))
      return runLeft > 0 ? { ...leg, mode: 'run' } : leg
    })
    return this.describe({ ...route, legs }, why)
  }

  /** Adds the thinking behind a route, and how long it takes. `chosen` is why the filters took it, if they had a say. */
  describe(route: Route, chosen?: Why): MindRoute {
    const { points, legs, cost } = route
    const taken = legs.filter(({ link }) => link !== undefined)
    const counts = new Map<string, number>()
    for (const { mode } of taken) counts.set(mode, (counts.get(mode) ?? 0) + 1)
    const moves = [...counts].map(([mode, count]) => {
      const verb = ['jump', 'drop', 'climb'].includes(mode) ? `${mode}s` : `takes the ${mode}`
      return `${verb} ${timesOf(count)}`
    })
    const meters = formatNumber(Math.round(lengthOf(points) * this.world.metersPerUnit))
    const why =
      cost === null
        ? explainFailure(route)
        : (chosen ?? explainPlainly(`It takes the easiest way that its body allows, of about ${meters} m.`))
    const told = moves.length > 0 ? [`It ${listed(moves, 'and')}.`] : []
    return {
      ...route,
      why: { ...why, sentences: [...why.sentences, ...told] },
      districts: why.ways.length > 0 ? this.#districtsOn(route) : [],
      focalPoints: taken.flatMap(({ mode, start, end }) => this.#focalPointsOf(mode, points[start], points[end])),
      duration: cost === null ? null : this.durationOf(points, legs, cost),
    }
  }

  /** In seconds. A cost is a length at walking speed, and running saves a share of that. */
  durationOf(points: readonly Point[], legs: readonly Leg[], cost: number): number {
    const { speed, run } = this.species
    const runs = legs.filter(({ mode }) => mode === 'run')
    const ran = Math.min(
      cost,
      runs.reduce((sum, { start, end }) => sum + lengthOf(points.slice(start, end + 1)), 0),
    )
    return ((cost - ran) / speed + (run ? ran / run.speed : 0)) * this.world.metersPerUnit
  }

  get #atlas(): Atlas {
    return atlasOf(this.world, speciesFilterOf(this.world, this.species))
  }

  #districtsOn(route: Route): District[] {
    return atOnce(districtsAlong(lineThroughAir(this.world, route), this.#atlas)).districts
  }

  /** The route that the filters leave, and why, if there is anything for them to judge. */
  #filtered(best: Route, request: PlanRequest): { route: Route; why?: Why } {
    const { world, species, settings } = this
    const [character, filters] = this.temper()
    const isPartial = best.status === 'partial'
    const goals = isPartial || best.startMoved ? best.points.slice(-1) : request.goals
    const without = (blocked: Point[]): Route =>
      routeUnderGravity(world, species, { from: best.points[0], goals, closest: false }, blocked)
    const instead = ({ points, legs, length, cost, goalIndex }: Route): Route =>
      ({ ...best, points, legs, length, cost, ...(goals === request.goals && { goalIndex }) }) as Route
    if (this.#hasVoxels) {
      const round = applies(filters, 'avoid') ? roundFearedSpots(world, character, best, without) : undefined
      return { route: instead(round?.route ?? best), why: round?.why }
    }
    const reasons = world.districts.length + character.mood.feelings.length + character.avoid.length
    // Dividing a large level into districts takes longer than the route.
    if (reasons === 0 && !settings.filters && !settings.crowding) return { route: best }
    const planner = new Planner(world, character, filters)
    const search = {
      without: (blocked: Point[]) => inOneStep(() => without(blocked)),
      lineOf: (route: Route) => lineThroughAir(world, route),
    }
    const choice = atOnce(planner.chooseExactly(best, goals, search))
    const route = instead(choice?.chosen.route ?? best)
    return {
      route,
      why: choice && planner.explain(choice, { ...choice.chosen.way, districts: this.#districtsOn(route) }),
    }
  }

  #refuseDistrictsOnVoxels(): void {
    if (!this.#hasVoxels) return
    const { avoid, filters, crowding } = this.settings
    const given = {
      avoid: avoid.length,
      'filter of your own': filters?.some((filter) => typeof filter !== 'string'),
      crowding,
      'notice of those on the other floors': this.world.districts.length,
    }
    const [option] = Object.entries(given).find(([, value]) => value) ?? []
    if (option === undefined) return
    throw new WayfolkError(
      'unsupported',
      `Voxels have no districts, so a Mind there takes no ${option}. To keep it off some ground, paint a terrain there, and give its species a speed of 0 on that.`,
    )
  }

  #focalPointsOf(mode: string, from: Point, to: Point): FocalPoint[] {
    if (mode === 'climb') return [from, to].map((end) => this.#focalPointAt('ladder', end, from, to))
    if (mode !== 'jump' && mode !== 'drop') return []
    const { frame, grid } = this.world.state.floorOf(from)
    const [start, end] = [frame.cellAt(from), frame.cellAt(to)]
    const rise = grid.layers > 0 ? (end.layer as number) - (start.layer as number) : start.row - end.row
    return [...(rise <= 0 ? [from] : []), ...(rise >= 0 ? [to] : [])].map((end) =>
      this.#focalPointAt('ledge', end, from, to),
    )
  }

  /** Its jambs lie across the way, on the sides of its cell. */
  #focalPointAt(kind: FocalPoint['kind'], position: Point, from: Point, to: Point): FocalPoint {
    const half = this.world.state.floorOf(position).frame.cellSize / 2
    const isAlongX = position.z !== undefined && Math.abs(to.x - from.x) > Math.abs(to.y - from.y)
    const jamb = (side: number): Point =>
      isAlongX ? { ...position, y: position.y + side * half } : { ...position, x: position.x + side * half }
    const jambs = [jamb(-1), jamb(1)] as const
    return { position: { ...position }, kind, jambs, width: distanceBetween(...jambs), tortuous: [false, false] }
  }
}
