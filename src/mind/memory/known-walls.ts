import type { Point } from '../../geometry/point.js'
import { outlineOfRings, subtract } from '../../geometry/polygons/overlay.js'
import { Polygon } from '../../geometry/polygons/polygon.js'
import { type Bounds, largestCoordinateOf } from '../../geometry/polygons/rings.js'
import { ringsOf } from '../../picture/trace/rings.js'
import type { GroundMemory } from './ground-memory.js'
import type { Tiling } from './tiling.js'

/** What lies outside a floor's polygon within the known patches, exactly; or `undefined` if nothing does. */
export function knownWalls(ground: GroundMemory, tiling: Tiling, area: Polygon): Polygon | undefined {
  const runs = knownRuns(ground, tiling)
  if (runs.length === 0) return undefined
  const { xs, ys, firsts } = ringsOf(subtract([outlineOfRings(runs)], [area.outline]))
  if (xs.length === 0) return undefined
  const rings = firsts
    .slice(1)
    .map((end, ring) => Array.from(xs.subarray(firsts[ring], end), (x, at) => ({ x, y: ys[firsts[ring] + at] })))
  return new Polygon(rings, largestCoordinateOf(tiling.floor.bounds))
}

export function ringAround({ left, top, right, bottom }: Bounds): Point[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ]
}

/** A rectangle for each unbroken row of known patches. */
function knownRuns(ground: GroundMemory, tiling: Tiling): Point[][] {
  const { patchSide, floor } = tiling
  const isKnown = (column: number, row: number): boolean =>
    column < floor.grid.columns && ground.sourceOf(tiling, tiling.patchOfCell(column, row)) !== undefined
  const runs: Point[][] = []
  for (let row = 0; row < floor.grid.rows; row += patchSide) {
    for (let column = 0; column < floor.grid.columns; column += patchSide) {
      const first = column
      while (isKnown(column, row)) column += patchSide
      if (column === first) continue
      const run = ringAround({ left: first, top: row, right: column, bottom: row + patchSide })
      runs.push(run.map(({ x, y }) => floor.frame.fromGrid(x - 0.5, y - 0.5)))
    }
  }
  return runs
}
