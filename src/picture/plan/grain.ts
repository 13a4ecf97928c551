// A pencil or a dry pen leaves a stroke full of pinholes, through which a route would slip.
import { fillCavity, findCavities } from './cavities.js'
import { extentOf, inkedCells, type Sheet } from './sheet.js'

/** A hole is a pinhole up to this share of the picture's area: 4 pixels in a megapixel. */
const PINHOLE_SHARE = 4e-6
/** Strokes are grainy from this many pinholes for each pixel of the ink's extent. Small print has far fewer. */
const GRAINY = 0.1
/** The widest break in a grainy stroke, as a share of the ink's extent. A door is ten times as wide. */
const WIDEST_BREAK = 0.004

/** Fills the pinholes, and if there are many, bridges the breaks too. */
export function smoothGrain(sheet: Sheet): void {
  const pinholes = findCavities(sheet, PINHOLE_SHARE * sheet.data.length)
  if (pinholes.length === 0) return
  for (const hole of pinholes) fillCavity(sheet, hole)
  const ink = inkedCells(sheet)
  const extent = extentOf(sheet, ink)
  if (pinholes.length < GRAINY * extent) return
  const { data, width, height } = sheet
  const most = WIDEST_BREAK * extent
  const bridges: number[] = []
  for (const cell of ink) {
    const [column, row] = [cell % width, Math.floor(cell / width)]
    const room = Math.min(most, column, width - 1 - column, height - 1 - row)
    for (let side = 2; side <= 5; side++) {
      const step = sheet.around[side]
      let gap = 1
      while (gap < room && !data[cell + gap * step]) gap++
      if (gap < room) for (let i = 1; i < gap; i++) bridges.push(cell + i * step)
    }
  }
  for (const cell of bridges) data[cell] = 1
}
