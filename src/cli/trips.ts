// Where the characters of `wayfolk walk --people` go when no ends are given.
import { checkSeed, pickFrom, seededRandom } from '../base/random.js'
import { type Mind, type Place, WayfolkError, type Where } from '../index.js'

export interface CommandTrip {
  from: Where
  to: Where | Where[]
}

/** Draws trips between two of the world's places, or if it has too few, between the centers of two districts. */
export function randomTrips(mind: Mind, seed: number | undefined): () => CommandTrip {
  const { places } = mind.world
  // Another stream than that of the characters, so that who walks says nothing of where.
  const random = seededRandom(~checkSeed(seed))
  const isRepeated = (place: Place): boolean => places.some((other) => other !== place && other.name === place.name)
  const whereOf = (place: Place): Where => (isRepeated(place) ? place.position : place.name)
  const spots = places.length >= 2 ? places.map(whereOf) : largestPartOf(mind)
  if (spots.length < 2) {
    throw new WayfolkError('invalid-argument', 'The map has no two places or joined districts. Give --from and --to.')
  }
  return () => {
    const from = pickFrom(spots, random)
    const others = spots.filter((spot) => spot !== from)
    return { from, to: pickFrom(others, random) }
  }
}

/** The centers of the most districts that passages join, which leaves out closed rooms. */
function largestPartOf({ districts }: Mind): Where[] {
  const unvisited = new Map(districts.map((district) => [district.name, district]))
  let largest: Where[] = []
  for (const first of unvisited.values()) {
    const part = [first]
    unvisited.delete(first.name)
    for (const district of part) {
      for (const { to } of district.passages()) {
        const next = unvisited.get(to)
        if (next !== undefined) part.push(next)
        unvisited.delete(to)
      }
    }
    if (part.length > largest.length) largest = part.map(({ center }) => center)
  }
  return largest
}
