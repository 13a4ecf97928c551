// A hollow wall is a long, narrow cavity. It becomes solid, together with the lines that bound it.
import { type Cavity, fillCavity, findCavities } from './cavities.js'
import type { InkSheet } from './sheet.js'

/** The most breadth of a hollow: in door widths, or with no doors to go by, in pen widths and of the extent. */
export const MOST_IN_DOORS = 0.4
const MOST_IN_PENS = 8
const MOST_OF_EXTENT = 0.012
/** A hollow is at least this many times as long as it is broad. The treads of stairs are shorter. */
export const LEAST_ELONGATION = 8
/** The most area of one hollow, as a share of the squared extent. More is a system of corridors. */
const MOST_AREA = 0.03

/** `sheet` is the ink with its doors opened, so that rooms and corridors are no cavities of their own. */
export function findHollows(sheet: InkSheet, extent: number, pen: number, doorWidth: number | undefined): Cavity[] {
  const most = doorWidth ? MOST_IN_DOORS * doorWidth : Math.min(MOST_IN_PENS * pen, MOST_OF_EXTENT * extent)
  return findCavities(sheet, MOST_AREA * extent ** 2).filter(
    ({ area, breadth }) => breadth <= most && area / breadth >= LEAST_ELONGATION * Math.max(breadth, pen),
  )
}

/** Draws the hollows on `target`, with the ink of `source` up to `pen` pixels round them. */
export function drawHollows(hollows: Cavity[], source: InkSheet, target: InkSheet, pen: number): void {
  const isDrawn = new Uint8Array(target.data.length)
  let front: number[] = []
  for (const hollow of hollows) {
    fillCavity(target, hollow)
    for (let i = 0; i < hollow.runs.length; i += 2) {
      for (let cell = hollow.runs[i]; cell < hollow.runs[i + 1]; cell++) front.push(cell)
    }
  }
  for (let layer = 0; layer < pen; layer++) {
    const next: number[] = []
    for (const cell of front) {
      for (let side = 0; side < 8; side++) {
        const neighbor = cell + target.around[side]
        if (isDrawn[neighbor] || !source.data[neighbor]) continue
        isDrawn[neighbor] = target.data[neighbor] = 1
        next.push(neighbor)
      }
    }
    front = next
  }
}
