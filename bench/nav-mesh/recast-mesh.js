import { init } from 'recast-navigation'
import { generateTileCache, generateTiledNavMesh } from 'recast-navigation/generators'
import { floorTriangles } from './floor-triangles.js'
import { DETAIL_SAMPLE_VOXELS, MAX_EDGE_VOXELS, TILE_VOXELS, VOXEL_SIZE } from './mesh-settings.js'

/** The side of a tile that can be rebuilt. 96 fails to build. */
const CACHED_TILE_VOXELS = 64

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

/** The same for a point, with a tile cache that takes obstacles. Call the `destroy` of both when done. */
export function buildTileCache(map) {
  const { positions, indices } = floorTriangles(map)
  const built = generateTileCache(positions, indices, {
    cs: VOXEL_SIZE,
    tileSize: CACHED_TILE_VOXELS,
    walkableRadius: 0,
    maxEdgeLen: MAX_EDGE_VOXELS,
  })
  if (!built.success) throw new Error(`recast-navigation built no tile cache: ${built.error}`)
  return built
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
