// A world file gives its points on each floor in that floor's own units, which may not be the world's.
import type { Point } from '../../geometry/point.js'
import type { WorldFile } from './schema.js'

/** `stretches` has each floor's factor, in the floors' order. */
export function withPointsStretched(document: WorldFile, stretches: ReadonlyMap<string, number>): WorldFile {
  const [first = 1] = stretches.values()
  const moved = <Spot extends Point>(point: Spot, floor = point.floor): Spot => {
    const factor = floor === undefined ? first : (stretches.get(floor) ?? 1)
    return { ...point, x: point.x * factor, y: point.y * factor }
  }
  const end = (where: Point | string, floor?: string): Point | string =>
    typeof where === 'string' ? where : moved(where, floor)
  const withEnds = <Way extends Record<'from' | 'to', Point | string>>(way: Way): Way => ({
    ...way,
    from: end(way.from),
    to: end(way.to),
  })
  return {
    ...document,
    places: document.places?.map((place) => ({ ...place, position: moved(place.position) })),
    links: document.links?.map(withEnds),
    boundaries: document.boundaries?.map(withEnds),
    obstacles: document.obstacles?.map((obstacle) => ({
      ...obstacle,
      rings: obstacle.rings.map((ring) => ring.map((point) => moved(point, obstacle.floor))),
    })),
    districts: document.districts?.map(({ ring, at, ...district }) => ({
      ...district,
      ring: ring?.map((point) => moved(point, district.floor)),
      at: at && end(at, district.floor),
    })),
  }
}
