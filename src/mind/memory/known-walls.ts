/** The walls of a floor made of polygons, as far as they are known: an exact piece of them for each tile. */
import { type Bounds, largestCoordinateOf, ringAround } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { outlineOfRings, subtract } from '../../geometry/polygons/overlay.js'
import { Polygon } from '../../geometry/polygons/polygon.js'
import { ringsOfOutline } from '../../picture/trace/rings.js'
import type { GroundMemory } from './ground-memory.js'
import { TILE_PATCHES, type Tiling } from './tiling.js'

/** The known patches of a tile into which a wall reaches. */
export function knownWallPatches(ground: GroundMemory, tiling: Tiling, tile: number): number[] {
  const patches: number[] = []
  for (let patch = tile * TILE_PATCHES; patch < (tile + 1) * TILE_PATCHES; patch++) {
    if (ground.sourceOf(tiling, patch) !== undefined && tiling.hasAreaWall(patch)) patches.push(patch)
  }
  return patches
}

/** What lies outside a floor's polygon within some patches, or `undefined` if nothing does. */
export function wallsWithin(patches: readonly number[], tiling: Tiling, area: Polygon): Polygon | undefined {
  if (patches.length === 0) return undefined
  const { patchSide, floor } = tiling
  const squares = patches.map((patch) => {
    const [left, top] = [tiling.columnOf(patch), tiling.rowOf(patch)]
    const ring = ringAround({ left, top, right: left + patchSide, bottom: top + patchSide })
    return ring.map(({ x, y }) => floor.frame.fromGrid(x - 0.5, y - 0.5))
  })
  const known = new Polygon(squares)
  const near = area.rings.map((ring) => simplifiedOutside(ring, known.bounds)).filter((ring) => ring.length > 2)
  const rings = ringsOfOutline(near.length > 0 ? subtract([known.outline], [outlineOfRings(near)]) : known.outline)
  if (rings.length === 0) return undefined
  const walls = new Polygon(rings, largestCoordinateOf(floor.bounds))
  return walls.isEmpty ? undefined : walls
}

/**
 * A ring of fewer corners that is the same within a rectangle. A corner can go if it lies beyond one side together with
 * both of its neighbors. Unlike clipping, that rounds nothing.
 */
function simplifiedOutside(ring: readonly Point[], { left, top, right, bottom }: Bounds): Point[] {
  const sidesBeyond = ({ x, y }: Point): number =>
    Number(x < left) | (Number(x > right) << 1) | (Number(y < top) << 2) | (Number(y > bottom) << 3)
  const kept = [ring[0]]
  for (let at = 1; at < ring.length; at++) {
    const shared =
      sidesBeyond(kept[kept.length - 1]) & sidesBeyond(ring[at]) & sidesBeyond(ring[(at + 1) % ring.length])
    if (shared === 0) kept.push(ring[at])
  }
  return kept
}
