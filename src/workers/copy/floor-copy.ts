import { joinBytes } from '../../base/arrays.js'
import { OBSTACLES, PAINT, SIDES } from '../../world/change-log.js'
import type { Floor } from '../../world/floor.js'
import type { FloorImage, FloorPatch } from './changes.js'

export function floorImage({ name, painted, frame, boundaries, shapes }: Floor): FloorImage {
  const { axes, cellSize, origin, yAxis, lattice } = frame
  return {
    name,
    size: [painted.columns, painted.rows, painted.layers],
    frame: { origin, yAxis, hex: lattice.hex, ...(axes === undefined ? { cellSize } : { axes }) },
    cells: painted.terrain.slice(),
    closedSides: new Map(boundaries.closedSides),
    hasShapes: shapes !== undefined,
    area: shapes?.area && { rings: shapes.area.rings, scale: shapes.area.scale },
  }
}

/** One patch, or none if nothing has changed since a version. `undefined` if the thin walls have changed too often to list. */
export function floorPatches(floor: Floor, index: number, version: number): FloorPatch[] | undefined {
  const { grid, painted, shapes, boundaries, changes } = floor
  if (!changes.hasChanged(version, PAINT | SIDES | OBSTACLES, grid)) return []
  const sideBoxes = changes.boxesSince(version, SIDES, grid)
  if (sideBoxes === undefined) return undefined
  const closedSides = new Map<number, number>()
  for (const box of sideBoxes) {
    grid.forEachRow(box, (first, end) => {
      for (let cell = first; cell < end; cell++) closedSides.set(cell, boundaries.closedSidesOf(cell))
    })
  }
  const boxes = changes.boxesSince(version, PAINT, grid) ?? [grid.wholeBox()]
  const rows: Uint8Array[] = []
  for (const box of boxes) grid.forEachRow(box, (first, end) => rows.push(painted.terrain.subarray(first, end)))
  return [{ floor: index, boxes, cells: joinBytes(rows), closedSides, hasShapes: shapes !== undefined }]
}
