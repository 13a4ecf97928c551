// Letters, dashes and specks are small figures that touch no wall. So are columns, but those are compact and broad.
import { fillCavity, findCavities } from './cavities.js'
import { extentOf, groupsOf, type InkSheet, inkedCells, sheetOf } from './sheet.js'

/** A figure is small below this share of a door's width, or with no doors to go by, of the drawing's extent. */
const SMALL_IN_DOORS = 0.75
const SMALL_OF_EXTENT = 0.025
/** Among solid walls, thin lines that stand free are furniture up to this many times what counts as small. */
const FURNITURE = 4
/** The most share of a piece of furniture that looks solid, where its lines crowd. */
const FURNITURE_SOLID = 0.7
/** With its inside, a square column covers 0.5 of its squared extent, or 0.25 if turned, and a round one 0.39. */
const COLUMN_FILL = 0.24
/** The share of the way round the smallest convex figure that a column's outline may add. Letters add more. */
const COLUMN_OUTLINE = 1.12
/** The least extent of a column, as a share of what counts as small. */
const LEAST_COLUMN = 0.45

/** Erases the loose marks, and returns their number. `solid` is the ink that is known to be wall, if any is. */
export function dropLooseMarks(
  sheet: InkSheet,
  extent: number,
  doorWidth: number | undefined,
  solid?: InkSheet,
): number {
  const small = doorWidth ? SMALL_IN_DOORS * doorWidth : SMALL_OF_EXTENT * extent
  let count = 0
  for (const cells of groupsOf(sheet, inkedCells(sheet))) {
    const size = extentOf(sheet, cells)
    const isFurniture =
      solid &&
      size < FURNITURE * small &&
      cells.reduce((sum, cell) => sum + solid.data[cell], 0) < FURNITURE_SOLID * cells.length
    if ((size >= small && !isFurniture) || (size >= LEAST_COLUMN * small && isColumn(sheet, cells, size))) continue
    for (const cell of cells) sheet.data[cell] = 0
    count++
  }
  return count
}

function isColumn(sheet: InkSheet, cells: Int32Array, size: number): boolean {
  const figure = cutOut(sheet, cells)
  const cavities = findCavities(figure, Infinity)
  if (cavities.length > 1) return false
  for (const cavity of cavities) fillCavity(figure, cavity)
  const filled = inkedCells(figure)
  let edges = 0
  for (const cell of filled)
    for (let side = 0; side < 8; side += 2) edges += 1 - figure.data[cell + figure.around[side]]
  const [width, height] = [figure.width - 2, figure.height - 2]
  return filled.length >= COLUMN_FILL * size ** 2 && edges <= COLUMN_OUTLINE * 2 * (width + height)
}

function cutOut(sheet: InkSheet, cells: Int32Array): InkSheet {
  const columns = cells.map((cell) => cell % sheet.width)
  const rows = cells.map((cell) => Math.floor(cell / sheet.width))
  const [left, top] = [columns, rows].map((values) => values.reduce((a, b) => Math.min(a, b)))
  const [right, bottom] = [columns, rows].map((values) => values.reduce((a, b) => Math.max(a, b)))
  const [width, height] = [right - left + 1, bottom - top + 1]
  const data = new Uint8Array(width * height)
  for (let i = 0; i < cells.length; i++) data[(rows[i] - top) * width + columns[i] - left] = 1
  return sheetOf({ width, height, data })
}
