// Both libraries implement Recast's method, so they get the same settings. The rest are recast-navigation's defaults.

/** A voxel's width in cells. A floor's outermost voxels count as a ledge, so a corridor of one cell needs four. */
export const VOXEL_SIZE = 0.25
/** A tile's side in voxels. */
export const TILE_VOXELS = 128
/** No limit. The default of 12 voxels cuts straight walls into many polygons, and makes queries up to three times as slow. */
export const MAX_EDGE_VOXELS = 0
/** Voxels between height samples. A flat floor needs none, but 0 crashes recast-navigation. */
export const DETAIL_SAMPLE_VOXELS = 6
