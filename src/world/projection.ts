import type { Point, PointLike } from '../geometry/point.js'
import type { WorldState } from './world-state.js'

/** Degrees east and north, in the order of GeoJSON. */
export type LonLat = [longitude: number, latitude: number]

/** Ties a map in meters to the globe. Its functions need no `this`, so `route.points.map(projection.toLonLat)` works. */
export interface Projection {
  /** Polygons are equirectangular, which keeps edges straight. Roads are stereographic, which is truer over a country. */
  readonly kind: 'equirectangular' | 'stereographic'
  /** Where the point (0, 0) lies. From there, x runs east and y north. */
  readonly center: Readonly<LonLat>
  /** The map's point at a longitude and latitude. A third number, the height, is ignored. */
  readonly fromLonLat: (position: readonly number[]) => Point
  /** The longitude and latitude of a point of the map. */
  readonly toLonLat: (point: PointLike) => LonLat
  /** @internal A floor that counts from another center, moved so that it counts from this one. */
  readonly adopt: (floor: { state: WorldState; projection?: Projection }) => WorldState
  /** @internal Without the note on where points count from, unless `own` is this projection. */
  readonly notesOf: (notes: string[], own?: Projection) => string[]
}
