import { joinBytes } from '../../base/arrays.js'
import type { BoundaryEdit } from '../../world/boundaries.js'
import type { CellGrid } from '../../world/cell-grid.js'
import type { CellBox } from '../../world/edit-log.js'
import type { Floor } from '../../world/floor.js'
import { forEachRow } from './box-rows.js'
import type { FloorImage, FloorPatch } from './changes.js'
import { EditBuffer } from './edit-buffer.js'

/** Follows a floor's painted cells through their edit log, and its thin walls edit by edit. */
export class FloorRecorder {
  private readonly boundaryEdits: EditBuffer<BoundaryEdit>
  /** The grid that held the painted cells at the last patch, and its version then. */
  private painted: CellGrid
  private paintedVersion: number

  constructor(
    private readonly floor: Floor,
    private readonly index: number,
  ) {
    this.painted = floor.painted
    this.paintedVersion = floor.painted.edits.version
    this.boundaryEdits = new EditBuffer(() => floor.boundaries.count)
    floor.boundaries.observers.add(this.boundaryEdits.add)
  }

  image(): FloorImage {
    const { name, painted, frame, boundaries, shapes } = this.floor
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

  /** One patch, or none if nothing has changed. `undefined` if the thin walls have changed too often to list. */
  patches(): FloorPatch[] | undefined {
    const { painted, shapes } = this.floor
    const gotShapes = painted !== this.painted
    const boxes = this.takeBoxes()
    const boundaries = this.boundaryEdits.take()
    if (boundaries === undefined) return undefined
    if (boxes.length === 0 && boundaries.length === 0 && !gotShapes) return []
    const rows: Uint8Array[] = []
    forEachRow(painted, boxes, (first, length) => rows.push(painted.terrain.subarray(first, first + length)))
    return [{ floor: this.index, boxes, cells: joinBytes(rows), boundaries, hasShapes: shapes !== undefined }]
  }

  stop(): void {
    this.floor.boundaries.observers.delete(this.boundaryEdits.add)
  }

  private takeBoxes(): CellBox[] {
    const { painted } = this.floor
    const earlier = this.painted.edits.since(this.paintedVersion, 0)
    // The first obstacle moves the painted cells to a grid of their own, which has a new log.
    const later = painted === this.painted ? [] : painted.edits.since(0, 0)
    this.painted = painted
    this.paintedVersion = painted.edits.version
    return earlier && later ? earlier.concat(later) : [painted.wholeBox()]
  }
}
