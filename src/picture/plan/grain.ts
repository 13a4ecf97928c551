// A pencil or a dry pen leaves a stroke full of pinholes, through which a route would slip.
import { fillCavity, findCavities } from './cavities.js'
import { type InkSheet, inkedCells } from './sheet.js'

/** A hole is a pinhole up to this share of the picture's area: 4 pixels in a megapixel. */
const PINHOLE_SHARE = 4e-6
/** Strokes are grainy from this many pinholes for each pixel of the drawing's extent. */
const GRAINY = 0.02
/** The widest break in a grainy stroke, as a share of the drawing's extent. A door is ten times as wide. */
const WIDEST_BREAK = 0.006

/** Returns their number. */
export function fillPinholes(sheet: InkSheet): number {
  const pinholes = findCavities(sheet, PINHOLE_SHARE * sheet.data.length)
  for (const hole of pinholes) fillCavity(sheet, hole)
  return pinholes.length
}

/** If the strokes are grainy, bridges the breaks in them that are narrower than the pen. */
export function bridgeBreaks(sheet: InkSheet, extent: number, pen: number, pinholeCount: number): void {
  if (pinholeCount < GRAINY * extent) return
  const { data, width, height } = sheet
  const most = Math.min(pen, WIDEST_BREAK * extent)
  const bridges: number[] = []
  for (const cell of inkedCells(sheet)) {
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
