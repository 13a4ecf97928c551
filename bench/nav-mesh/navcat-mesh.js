import { generateTiledNavMesh } from 'navcat/blocks'
import { floorTriangles } from './floor-triangles.js'
import { DETAIL_SAMPLE_VOXELS, MAX_EDGE_VOXELS, TILE_VOXELS, VOXEL_SIZE } from './mesh-settings.js'

const VOXEL_HEIGHT = 0.2

/** navcat's mesh of a grid map, for bodies of `radius` cells. It has no defaults, so it gets recast-navigation's. */
export function buildNavcatMesh(map, { radius = 0 } = {}) {
  const radiusVoxels = Math.ceil(radius / VOXEL_SIZE)
  return generateTiledNavMesh(floorTriangles(map), {
    cellSize: VOXEL_SIZE,
    cellHeight: VOXEL_HEIGHT,
    tileSizeVoxels: TILE_VOXELS,
    tileSizeWorld: TILE_VOXELS * VOXEL_SIZE,
    walkableRadiusVoxels: radiusVoxels,
    walkableRadiusWorld: radius,
    walkableClimbVoxels: 2,
    walkableClimbWorld: 2 * VOXEL_HEIGHT,
    walkableHeightVoxels: 2,
    walkableHeightWorld: 2 * VOXEL_HEIGHT,
    walkableSlopeAngleDegrees: 60,
    borderSize: radiusVoxels + 3,
    // recast-navigation squares the sides that it is given.
    minRegionArea: 8 ** 2,
    mergeRegionArea: 20 ** 2,
    maxSimplificationError: 1.3,
    maxEdgeLength: MAX_EDGE_VOXELS,
    maxVerticesPerPoly: 6,
    detailSampleDistance: DETAIL_SAMPLE_VOXELS * VOXEL_SIZE,
    detailSampleMaxError: VOXEL_HEIGHT,
  }).navMesh
}
