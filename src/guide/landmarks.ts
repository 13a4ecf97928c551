/** The amenities that are worth naming on a long run, so that a visitor knows that the way is right. */
import type { Building } from './building.js'
import type { Run } from './runs.js'
import { isSignpost, type Sight } from './sights.js'

/** In meters: the shortest run with a landmark, and how far that is from both its ends. */
const LONG_RUN = 10
const MID_RUN = 2.5
/** In meters: on a run this long, any room will do. */
const VERY_LONG_RUN = 30
const AMENITIES: ReadonlySet<string | undefined> = new Set(['toilets', 'stairs', 'lift', 'landmark'])

export function landmarkOn(building: Building, { start, end }: Run, sights: readonly Sight[]): Sight | undefined {
  const { meter } = building
  if (end - start < LONG_RUN * meter) return undefined
  const named = sights.filter(
    (sight) =>
      Math.min(sight.along - start, end - sight.along) > MID_RUN * meter && isSignpost(building, sights, sight),
  )
  const amenity = named.findLast(({ beyond }) => AMENITIES.has(building.labelOf(beyond).placeKind))
  return amenity ?? (end - start > VERY_LONG_RUN * meter ? named[named.length >> 1] : undefined)
}
