/** Meters east and north of a spot in Oslo as longitude and latitude, by the lengths of a degree there. */
export const inOslo = (east: number, north: number) => [10.75 + east / 55_951, 59.91 + north / 111_411]

/** GeoJSON in degrees: open ground from `west` to 300 m east, with places 120 m east and 200 m north. */
export function parkOf(west = -300): string {
  const feature = (name: string, type: string, coordinates: unknown) => ({
    type: 'Feature',
    properties: { name },
    geometry: { type, coordinates },
  })
  const ring = [inOslo(west, -300), inOslo(300, -300), inOslo(300, 300), inOslo(west, 300)]
  const features = [
    feature('Park', 'Polygon', [ring]),
    feature('East', 'Point', inOslo(120, 0)),
    feature('North', 'Point', inOslo(0, 200)),
  ]
  return JSON.stringify({ type: 'FeatureCollection', features })
}
