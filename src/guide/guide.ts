import { checkFlag, checkOptionNames, checkPositive, invalidOption, isRecord } from '../base/check.js'
import type { Point, Where } from '../geometry/point.js'
import { queryOfSpecies } from '../mind/abilities.js'
import { readSpecies, type Species } from '../mind/species.js'
import { Cache } from '../nav/cache.js'
import { filterOf } from '../nav/query-filter.js'
import type { Query } from '../route/options.js'
import { Plan } from '../route/plan.js'
import { meshQueryOf } from '../route/queries/nav-query-of.js'
import { locateGoals } from '../route/queries/node-query-of.js'
import type { Route } from '../route/route.js'
import { WALKING_SPEED } from '../world/links.js'
import type { Place, World } from '../world/world.js'
import { Building } from './building.js'
import { inEnglish } from './english.js'
import { placesNamed } from './names.js'
import { narrate } from './narrator.js'
import type { GuideStep, StepData } from './step.js'
import { visitorRoute } from './visitor-route.js'

/** A name as a visitor would type it, a point, or a place from `findPlaces` or `world.places`. */
export type GuideEnd = Where | Place

/** Options of `guide`. */
export interface GuideOptions {
  /** Keeps off stairs and escalators, and out of doors too narrow for a wheelchair. Default `false`. */
  stepFree?: boolean
  /** The narrowest gap to pass, in meters. Default 0.5, and 0.8 with `stepFree`. */
  width?: number
  /** Puts a step into words. It is given the step with its English `text`. Default: that text. */
  wording?: (step: GuideStep) => string
}

/** What `guide` answers. It is plain data. */
export interface Guide {
  /** The line to draw. If its `status` is not `'found'`, its `reason` and `message` say why. */
  route: Route
  /** Empty without a route. */
  steps: GuideStep[]
  /** The length of the walk, without the links. `null` without a route. */
  meters: number | null
  /** How long it takes at 1.3 m/s, with the links and the costs of terrains. `null` without a route. */
  seconds: number | null
}

const OPTIONS: ReadonlySet<string> = /* @__PURE__ */ new Set<keyof GuideOptions>(['stepFree', 'width', 'wording'])
/** In meters: the least clear width of a door that most building codes ask for a wheelchair. */
const WHEELCHAIR = 0.8
/** The kinds of link, and the terrains, that are not step-free. */
const STEPS = /(?<![a-z])(stair(s|cases?|ways?|wells?)?|steps|escalators?|ladders?|climb|jump)(?![a-z])/i
/** Such as a stair lift, or a ramp beside steps. */
const PAST_STEPS = /lift|elevator|ramp/i

const bodies = /* @__PURE__ */ new Cache<Species>(8)

/**
 * The way for a visitor: a route down the middle of the corridors, and the few steps that one person would tell another.
 * If the goal is a name on several floors, or a kind of place, it leads to the nearest. No way is a result: look at `route.status`.
 */
export function guide(world: World, from: GuideEnd, to: GuideEnd, options: GuideOptions = {}): Guide {
  const building = new Building(world, 'guide')
  checkOptionNames(options, OPTIONS, 'guide')
  const isStepFree = checkFlag(options.stepFree, 'stepFree')
  const { width = isStepFree ? WHEELCHAIR : building.species.width, wording } = options
  if (wording !== undefined && typeof wording !== 'function') throw invalidOption('wording', 'a function', wording)
  const [start] = endsOf(building, from, 'The start', false)
  const goals = endsOf(building, to, 'The goal', true)
  const route = routeOf(bodyIn(building, checkPositive(width, 'width'), isStepFree), start, goals, isStepFree)
  if (route.status !== 'found' && route.reason === 'too-narrow') {
    const between = `from ${start.place?.name ?? 'the start'} to ${goals[0].place?.name ?? 'the goal'}`
    route.message = `Every ${isStepFree ? 'step-free ' : ''}way ${between} is narrower than ${width} m somewhere.`
  }
  if (route.status !== 'found') return { route, steps: [], meters: null, seconds: null }
  const meters = route.length * world.metersPerUnit
  const steps = narrate(building, { ...route, from: start.place, to: goals[route.goalIndex].place })
  const seconds = (route.cost * world.metersPerUnit) / WALKING_SPEED
  return { route, steps: steps.map((step) => worded(step, wording)), meters, seconds }
}

interface TripEnd {
  readonly position: Point
  readonly place?: Place
}

function endsOf({ world, places }: Building, end: GuideEnd, name: string, canBeSeveral: boolean): TripEnd[] {
  if (typeof end === 'string')
    return placesNamed(places, end, canBeSeveral).map((place) => ({ position: place.position, place }))
  const isPlace = isRecord(end) && typeof end.name === 'string' && end.x === undefined && isRecord(end.position)
  const place = isPlace ? (end as unknown as Place) : undefined
  return [{ position: world.state.locate(place?.position ?? (end as Where), name), place }]
}

/** The building as a body finds it that may be wider than a walker. The steps still count every door. */
function bodyIn(building: Building, width: number, isStepFree: boolean): Building {
  if (width === building.species.width && !isStepFree) return building
  const shut = isStepFree ? stepsAmong(building.world.terrains.map(({ name }) => name)) : []
  const speeds = Object.fromEntries(shut.map((name) => [name, 0]))
  return new Building(
    building.world,
    'guide',
    bodies.get(JSON.stringify([width, shut]), () => readSpecies({ width, speeds })),
  )
}

function stepsAmong(names: Iterable<string>): string[] {
  return [...names].filter((name) => STEPS.test(name) && !PAST_STEPS.test(name))
}

function routeOf(building: Building, from: TripEnd, to: readonly TripEnd[], isStepFree: boolean): Route {
  const { world, body, species } = building
  const { state } = world
  const shut = stepsAmong(isStepFree ? state.links.kinds : []).map((kind) => [kind, Infinity] as const)
  const query: Query = {
    ...queryOfSpecies(world, species),
    costChanges: [...body.query.costChanges, ...shut],
  }
  // A label may lie on a wall or a desk, but a point in one is a mistake.
  const [start, ...goals] = [from, ...to].map(({ position, place }) =>
    place !== undefined || building.wallsAt(position).isFree(position.x, position.y)
      ? building.footingAt(position)
      : undefined,
  )
  const route =
    start && goals.some(Boolean)
      ? visitorRoute(building, { start, goals, filter: filterOf(state, query), isStepFree })
      : undefined
  if (route !== undefined) return route
  // The exact search says why there is no way, or finds one through a gap that the layout has missed.
  const ends = to.map(({ position }, at) => goals[at]?.position ?? position)
  const nav = meshQueryOf(state, query)
  return new Plan(nav, nav.locate(start?.position ?? from.position, 'The start'), locateGoals(nav, ends)).run()
}

function worded(data: StepData, wording: GuideOptions['wording']): GuideStep {
  const step = { text: inEnglish(data), ...data }
  const text = wording === undefined ? step.text : wording(step)
  if (typeof text !== 'string') throw invalidOption('What wording returns', 'text', text)
  return { ...step, text }
}
