/**
 * Which cells of a floor have another terrain than when a crowd last looked. The walls cannot tell it: what they report depends
 * on which of them were traced before, and a crowd's run must not.
 */
import { getOrAdd } from '../../base/maps.js'
import { boundsOfBoth } from '../../geometry/bounds.js'
import type { CellBox } from '../../world/cell-grid.js'
import { PAINT } from '../../world/change-log.js'
import type { Floor } from '../../world/floor.js'

/** The cells of one edit that went from one terrain to another. */
export interface Repaint {
  readonly before: number
  readonly after: number
  box: CellBox
}

/** `known` is the terrain as it was at a version, and is brought up to date. */
export function takeRepaints({ changes, grid, painted }: Floor, version: number, known: Uint8Array): Repaint[] {
  return (changes.boxesSince(version, PAINT, grid) ?? [grid.wholeBox()]).flatMap((dirty) => {
    const repaints = new Map<number, Repaint>()
    grid.forEachRow(dirty, (first, end) => {
      const row = grid.rowOf(first)
      for (let cell = first; cell < end; cell++) {
        const [before, after] = [known[cell], painted.terrain[cell]]
        if (before === after) continue
        known[cell] = after
        const column = grid.columnOf(cell)
        const box = { left: column, top: row, right: column, bottom: row }
        const repaint = getOrAdd(repaints, (before << 8) | after, () => ({ before, after, box }))
        repaint.box = boundsOfBoth(repaint.box, box)
      }
    })
    return [...repaints.values()]
  })
}
