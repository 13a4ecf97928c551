import { init } from 'recast-navigation'
import { generateTiledNavMesh } from 'recast-navigation/generators'
import { floorTriangles } from './floor-triangles.js'
import { DETAIL_SAMPLE_VOXELS, MAX_EDGE_VOXELS, TILE_VOXELS, VOXEL_SIZE } from './mesh-settings.js'

await init()

/** recast-navigation's mesh of a grid map, for bodies of `radius` cells. Call its `destroy` when done. */
export function buildRecastMesh(map, { radius = 0 } = {}) {
  const { positions, indices } = floorTriangles(map)
  const { success, navMesh, error } = generateTiledNavMesh(positions, indices, {
    cs: VOXEL_SIZE,
    tileSize: TILE_VOXELS,
    walkableRadius: Math.ceil(radius / VOXEL_SIZE),
    maxEdgeLen: MAX_EDGE_VOXELS,
    detailSampleDist: DETAIL_SAMPLE_VOXELS,
  })
  if (!success) throw new Error(`recast-navigation built no mesh: ${error}`)
  return navMesh
}

/** The size of a mesh's tiles. They lie in WebAssembly memory, which the heap's statistics leave out. */
export function recastMeshBytes(navMesh) {
  let bytes = 0
  for (let tile = 0; tile < navMesh.getMaxTiles(); tile++) bytes += navMesh.getTile(tile).dataSize()
  return bytes
}

export function recastPolygonCount(navMesh) {
  let count = 0
  for (let tile = 0; tile < navMesh.getMaxTiles(); tile++) count += navMesh.getTile(tile).header()?.polyCount() ?? 0
  return count
}
