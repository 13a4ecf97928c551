/**
 * How a mind plans in voxels, or in any world under gravity. There are no districts to choose among. It takes the cheapest
 * way that its abilities allow, and goes straight from one ledge or ladder to the next wherever the ground lets it.
 */
import { formatNumber } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { distanceBetween, formatPoint, lengthOf, type Point } from '../../geometry/point.js'
import { hasGravity } from '../../gravity/with-gravity.js'
import { Plan } from '../../route/plan.js'
import { locateGoals } from '../../route/queries/node-query-of.js'
import type { Route } from '../../route/route.js'
import type { Leg } from '../../search/core/search.js'
import type { World } from '../../world/world.js'
import { speciesFilterOf } from '../abilities.js'
import { explainFailure } from '../choice/why.js'
import type { FocalPoint } from '../layout/areas/focal-point.js'
import { listed, timesOf } from '../map-words.js'
import type { MindOptions } from '../mind-options.js'
import type { MindRoute } from '../mind-route.js'
import type { PlanRequest } from '../planner.js'
import type { Species } from '../species.js'
import { worldFor } from './species-mobility.js'

export function hasHeights(world: World): boolean {
  return hasGravity(world) || world.kind === 'voxel'
}

export class HeightPlanner {
  constructor(
    readonly world: World,
    readonly species: Species,
    { knowledge = 'full', filters, crowding, avoid }: MindOptions,
  ) {
    const given = {
      knowledge: knowledge !== 'full' && knowledge !== 1,
      filters,
      crowding,
      avoid: avoid?.length || species.avoid.length,
    }
    const [option] = Object.entries(given).find(([, value]) => value) ?? []
    if (option !== undefined) {
      throw new WayfolkError(
        'unsupported',
        `In voxels and under gravity, a Mind knows the whole level and has no districts, so it takes no ${option}. Use a flat world for that.`,
      )
    }
    worldFor(world, species)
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

  plan({ from, goals, closest, isHurried }: PlanRequest): MindRoute {
    const { world, species } = this
    const nav = worldFor(world, species).queryOf({ ...speciesFilterOf(world, species).query, closest })
    const route = new Plan(nav, nav.locate(from, 'The start'), locateGoals(nav, goals)).run()
    let runLeft = isHurried && species.run ? species.run.distance / world.metersPerUnit : 0
    const legs = route.legs.map((leg) => {
      if (leg.link !== undefined) return leg
      runLeft -= lengthOf(route.points.slice(leg.start, leg.end + 1))
      return runLeft > 0 ? { ...leg, mode: 'run' } : leg
    })
    return this.describe({ ...route, legs })
  }

  /** Adds the thinking behind a route, and how long it takes. */
  describe(route: Route): MindRoute {
    const { points, legs, cost } = route
    const taken = legs.filter(({ link }) => link !== undefined)
    const counts = new Map<string, number>()
    for (const { mode } of taken) counts.set(mode, (counts.get(mode) ?? 0) + 1)
    const moves = [...counts].map(([mode, count]) => {
      const verb = ['jump', 'drop', 'climb'].includes(mode) ? `${mode}s` : `takes the ${mode}`
      return `${verb} ${timesOf(count)}`
    })
    const meters = formatNumber(Math.round(lengthOf(points) * this.world.metersPerUnit))
    const sentences =
      cost === null
        ? explainFailure(route).sentences
        : [`It takes the easiest way that its body allows, of about ${meters} m.`]
    if (moves.length > 0) sentences.push(`It ${listed(moves, 'and')}.`)
    return {
      ...route,
      why: { ways: [], filters: [], relaxed: [], sentences },
      districts: [],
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
