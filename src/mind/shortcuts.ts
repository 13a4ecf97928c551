/** Where a walked line may leave the way that was chosen. */
import type { Point } from '../geometry/point.js'
import { filterOf, type QueryFilter } from '../nav/query-filter.js'
import { visitTerrains } from '../nav/walls/segment-cost.js'
import type { World } from '../world/world.js'
import { type SpeciesFilter, speciesFilterOf } from './abilities.js'
import { applies, isUsers, type WayFilter } from './choice/filters.js'
import type { PerceivedCosts } from './choice/perceived-costs.js'
import type { WayStage } from './choice/task.js'
import { ringTestOf } from './choice/way-ground.js'
import type { Area } from './layout/areas/area.js'
import { SLIVER } from './mind-route.js'
import type { Species } from './species.js'

/** A shortcut keeps out of an area that seems this much longer than the best of the chosen ground. */
const SHORTCUT_LIKING = 1.25

type ShortcutRule = (a: Point, b: Point) => boolean

/** A shortcut may leave the chosen areas, but not for a worse one; and not at all if a user's filter chose them. */
export function shortcutRule(
  stages: readonly WayStage[],
  perceived: PerceivedCosts,
  filters: readonly WayFilter[],
  { world, speciesFilter: { query } }: { world: World; speciesFilter: SpeciesFilter },
): ShortcutRule | undefined {
  const { waters } = perceived.character.species
  const isStrict = filters.some(isUsers)
  const [weighsLength, shuns] = [applies(filters, 'length'), applies(filters, 'avoid')]
  const filter = filterOf(world.state, query)
  const isUniform = hasOneTerrain(world, filter)
  if (isUniform && perceived.isPlain && !isStrict) return undefined
  const planned = new Set(stages.map(({ area }) => area))
  const least = Math.min(...stages.map(({ area }) => area.cost))
  const liked = Math.max(least, Math.min(...stages.map(({ area }) => perceived.rateOf(area))))
  const isWorse = (area: Area): boolean =>
    area.cost > least ||
    (weighsLength && perceived.rateOf(area) > SHORTCUT_LIKING * liked) ||
    (shuns && perceived.reasonToAvoid(area) !== undefined) ||
    waters.includes(area.terrain)
  const isBarred = ({ area }: { area: Area }): boolean => !planned.has(area) && (isStrict || isWorse(area))
  const entersRing = shuns ? ringTestOf(stages, perceived) : undefined
  // Samples can miss a corner, and a corner of a pond would be swum.
  const terrains = new Set(stages.map(({ area }) => area.terrain))
  const keepsOff = offWorseTerrain(world, filter, waters, least, terrains)
  return (a, b) =>
    (isUniform || keepsOff(a, b)) && !entersRing?.(a, b) && !perceived.atlas.layout.areasAlong(a, b).some(isBarred)
}

/** For a line that is drawn from an exact route: a shortcut takes no water, and no ground dearer than the best of that route. */
export function shortcutRuleAlong(points: readonly Point[], world: World, species: Species): ShortcutRule | undefined {
  const filter = filterOf(world.state, speciesFilterOf(world, species).query)
  if (hasOneTerrain(world, filter)) return undefined
  let least = Infinity
  for (let at = 1; at < points.length; at++) {
    visitTerrains(world.state.floorOf(points[at]), filter, [points[at - 1], points[at]], (terrain, share) => {
      if (share >= SLIVER) least = Math.min(least, filter.costs[terrain])
    })
  }
  return offWorseTerrain(world, filter, species.waters, least, new Set())
}

function hasOneTerrain({ state }: World, { passable }: QueryFilter): boolean {
  return passable.filter((id) => state.floors.some(({ painted }) => painted.counts[id] > 0)).length === 1
}

/** Water is worse, and so is what costs more than `least`, unless the way was `planned` over it. */
function offWorseTerrain(
  world: World,
  filter: QueryFilter,
  waters: readonly string[],
  least: number,
  planned: ReadonlySet<string>,
): ShortcutRule {
  return (a, b) => {
    const floor = world.state.floorOf(a)
    let clips = false
    visitTerrains(floor, filter, [a, b], (terrain, share) => {
      const name = floor.terrains.names[terrain]
      const isWorse = waters.includes(name) || (filter.costs[terrain] > least && !filter.blocked[terrain])
      clips ||= isWorse && share >= SLIVER && !planned.has(name)
    })
    return !clips
  }
}
