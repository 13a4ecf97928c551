/** Where a walked line may leave the way that was chosen. */
import type { Point } from '../geometry/point.js'
import { filterOf } from '../nav/query-filter.js'
import { visitTerrains } from '../nav/walls/segment-cost.js'
import type { World } from '../world/world.js'
import type { SpeciesFilter } from './abilities.js'
import { applies, isUsers, type WayFilter } from './choice/filters.js'
import type { PerceivedCosts } from './choice/perceived-costs.js'
import type { WayStage } from './choice/task.js'
import type { Area } from './layout/areas/area.js'
import { SLIVER } from './mind-route.js'

/** A shortcut keeps out of an area that seems this much longer than the best of the chosen ground. */
const SHORTCUT_LIKING = 1.25

/** A shortcut may leave the chosen areas, but not for a worse one; and not at all if a user's filter chose them. */
export function shortcutRule(
  stages: readonly WayStage[],
  perceived: PerceivedCosts,
  filters: readonly WayFilter[],
  { world, speciesFilter: { query } }: { world: World; speciesFilter: SpeciesFilter },
): ((a: Point, b: Point) => boolean) | undefined {
  const { waters } = perceived.character.species
  const isStrict = filters.some(isUsers)
  const [weighsLength, shuns] = [applies(filters, 'length'), applies(filters, 'avoid')]
  const filter = filterOf(world.state, query)
  const isUniform =
    filter.passable.filter((id) => world.state.floors.some(({ painted }) => painted.counts[id] > 0)).length === 1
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
  // Samples can miss a corner, and a corner of a pond would be swum.
  const terrains = new Set(stages.map(({ area }) => area.terrain))
  const clipsWorseTerrain = (a: Point, b: Point): boolean => {
    const floor = world.state.floorOf(a)
    let clips = false
    visitTerrains(floor, filter, [a, b], (terrain, share) => {
      const name = floor.terrains.names[terrain]
      const isWorse = waters.includes(name) || (filter.costs[terrain] > least && !filter.blocked[terrain])
      clips ||= isWorse && share >= SLIVER && !terrains.has(name)
    })
    return clips
  }
  return (a, b) => (isUniform || !clipsWorseTerrain(a, b)) && !perceived.atlas.layout.areasAlong(a, b).some(isBarred)
}
