// Points that the user types, on a map that was read from longitude and latitude.
import { InvalidArgumentError } from 'commander'
import { hypot } from '../base/math.js'
import { type Navigable, type Point, type Projection, World } from '../index.js'
import { parsePoint } from './parse.js'

/** In meters. Degrees that lie this near to the map are meant for it, even if they miss it. */
const NEAR = 100_000
/** Nobody gives meters to a tenth of a millimeter. */
const FINE_PAIR = /\.\d{4}.*,.*\.\d{4}/
const IN_METERS = /(?<=\d)\s*m(?=\s*(,|\)?(@|$)))/g

/** `X,Y` is longitude and latitude wherever that makes sense. Otherwise it is meters, as `Xm,Ym` always is. */
export function pointOnGlobe(text: string, map: Navigable, projection: Projection): Point {
  const [numbers] = text.split('@')
  const plain = numbers.replace(IN_METERS, '')
  const point = parsePoint(plain + text.slice(numbers.length))
  if (plain !== numbers) return point
  const reach = NEAR + radiusOf(map)
  const isNear = ({ x, y }: Point): boolean => hypot(x, y) <= reach
  const [asGiven, swapped] = [
    [point.x, point.y],
    [point.y, point.x],
  ].map(([longitude, latitude]) =>
    Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90 ? projection.fromLonLat([longitude, latitude]) : undefined,
  )
  const isOnMap = (place: Point | undefined): boolean => place !== undefined && hypot(place.x, place.y) <= reach - NEAR
  if (asGiven && isNear(asGiven) && (isOnMap(asGiven) || !isOnMap(swapped))) return { ...point, ...asGiven }
  if (swapped && isNear(swapped)) throw new InvalidArgumentError(`Give the longitude first: ${point.y},${point.x}.`)
  if (isNear(point) && !FINE_PAIR.test(numbers)) return point
  const center = projection.center.map((degrees) => Number(degrees.toFixed(5)))
  throw new InvalidArgumentError(
    `It is far from the map. Give LON,LAT near ${center}, or meters from there as in 30m,-20m.`,
  )
}

/** In meters: how far the map reaches from its point (0, 0). */
function radiusOf(map: Navigable): number {
  const points = map instanceof World ? map.polygons.flat() : map.nodes().map(({ position }) => position)
  return points.reduce((farthest, { x, y }) => Math.max(farthest, hypot(x, y)), 0)
}
