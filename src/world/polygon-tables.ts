import { DistrictTable } from './districts.js'
import { ObstacleTable } from './obstacles.js'
import type { PolygonTables } from './world-state.js'

/** What a `WorldState` needs to take obstacles and districts. Importing it brings in the geometry of polygons. */
export const POLYGON_TABLES: PolygonTables = (state) => ({
  obstacles: new ObstacleTable(state),
  districts: new DistrictTable(state),
})
