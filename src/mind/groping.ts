/**
 * How a stranger goes on once its plans have failed time after time: it no longer pictures districts on ground that it has never
 * seen, and takes the shortest way that it does not know to be barred. That spares a new survey at each wall that it finds.
 */
import { distanceBetween, type Point } from '../geometry/point.js'
import { pointBetween } from '../geometry/segment.js'
import type { Query } from '../route/options.js'
import type { World } from '../world/world.js'
import { queryOfSpecies, speciesFilterOf } from './abilities.js'
import { isUsers, type WayFilter } from './choice/filters.js'
import type { Character } from './choice/perceived-costs.js'
import { explainPlainly } from './choice/why.js'
import { walkedLine } from './curve/walked-line.js'
import { atlasOf } from './districts.js'
import { exactRoute } from './exact-route.js'
import { fitsCell } from './layout/radar/lattice.js'
import { districtsAlong } from './line-in-areas.js'
import { gaitIfAble, type MindPlan } from './mind-route.js'
import type { PlanRequest } from './planner.js'
import { shortcutRuleAlong } from './shortcuts.js'
import type { Species } from './species.js'
import type { Thought } from './work.js'

/** In the body's radii: how far ahead the line is drawn just after a surprise. The next one mostly comes sooner. */
const FIRST_STRETCH = 40

const REASON =
  'It has been wrong so often that it feels its way, by the shortest route that it does not know to be barred.'

/** Whatever it shuns or likes is told by districts, so only a stranger without any such thing may do without them. */
export function mayGrope(world: World, character: Character, filters: readonly WayFilter[]): boolean {
  const { hasOverview, avoid, mood, crowding } = character
  const hasTastes = avoid.length + mood.feelings.length > 0 || crowding !== undefined || filters.some(isUsers)
  return !hasOverview && !hasTastes && world.districts.every(({ tags }) => tags.length === 0)
}

/** `undefined` if it believes that there is no way, or comes to a link. */
export function* gropedPlan(
  { believed, real }: { believed: World; real: World },
  species: Species,
  request: PlanRequest,
): Thought<MindPlan | undefined> {
  const { from, goals, isHurried } = request
  const speciesFilter = speciesFilterOf(believed, species)
  const isOnCells = believed.state.floors.every((floor) => !floor.shapes && fitsCell(floor, speciesFilter.radius))
  const query: Query = {
    ...queryOfSpecies(believed, species),
    movement: isOnCells ? 'diagonal' : 'any-angle',
    isUnprepared: true,
  }
  const exact = yield* exactRoute(believed, species, query, request)
  if (exact.status !== 'found' || exact.legs[0].link !== undefined) return undefined
  const walked = exact.points.slice(0, exact.legs[0].end + 1)
  const cut = request.groping === 'stretch' ? firstStretchOf(walked, FIRST_STRETCH * speciesFilter.radius) : undefined
  if (cut === undefined && exact.legs.length > 1) return undefined
  const turns = cut ?? [...walked, goals[exact.goalIndex]]
  const line = yield* walkedLine(believed, speciesFilter, {
    from,
    via: turns.slice(0, -1).map((position) => ({ position })),
    to: turns[turns.length - 1],
    mayCross: shortcutRuleAlong(turns, believed, species),
  })
  if (line === undefined) return undefined
  const legs = [{ start: 0, end: line.points.length - 1, mode: 'walk' }]
  const gait = gaitIfAble(believed, species, { points: line.points, legs }, isHurried)
  if (gait === undefined) return undefined
  // It meets the doors as they really are. A crowd asks for none.
  const { districts, passages } = request.isOnBudget
    ? { districts: [], passages: [] }
    : yield* districtsAlong(gait, atlasOf(real, speciesFilterOf(real, species)))
  return {
    route: { ...exact, ...gait, why: explainPlainly(REASON), districts, focalPoints: [] },
    passages,
    isCut: !!cut,
  }
}

/** It ends in the middle of a straight, where the next line goes on without a kink. `undefined` if the way is no longer. */
function firstStretchOf(points: readonly Point[], length: number): Point[] | undefined {
  for (let at = 1, gone = 0; at < points.length - 1; at++) {
    gone += distanceBetween(points[at - 1], points[at])
    if (gone >= length) return [...points.slice(0, at + 1), pointBetween(points[at], points[at + 1], 0.5)]
  }
  return undefined
}
