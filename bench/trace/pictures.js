import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { importLibrary } from '../contestants/library.js'
import { DATA_FOLDER } from '../folders.js'
import { UsageError } from '../usage-error.js'

const CURVED = ['circular.jpg', 'theta-transparent.png', 'pen-photo.jpg']
/** Shrunk or repeated along both axes by these factors, to show how the time grows. */
const RESIZED = { 'perfect2k.png': [0.25, 0.5], 'circular.jpg': [2] }

/** The pictures of `mazes/` and `plans/` as matrices in which 1 is wall. */
export async function* readPictures({ mapFilters, quick }) {
  const { loadWorld } = await importLibrary('wayfolk/node')
  for (const folder of ['mazes', 'plans']) {
    const list = join(DATA_FOLDER, folder, 'cases.json')
    if (!existsSync(list)) throw new UsageError(`There is no file ${list}. Set WAYFOLK_DATA to the data folder.`)
    for (const { file: name } of JSON.parse(readFileSync(list, 'utf8'))) {
      if (mapFilters.length > 0 && !mapFilters.some((text) => name.toLowerCase().includes(text))) continue
      const world = await loadWorld(join(DATA_FOLDER, folder, name))
      yield { name, isCurved: CURVED.includes(name), matrix: matrixOf(world, 1) }
      for (const factor of quick ? [] : (RESIZED[name] ?? [])) {
        yield { name: `${name}, area × ${factor ** 2}`, isResized: true, matrix: matrixOf(world, factor) }
      }
    }
  }
}

function matrixOf(world, factor) {
  const { columns, rows } = world.size
  const cellAt = (column, row) => (world.terrainAt(world.centerOf({ column, row })) === 'wall' ? 1 : 0)
  return Array.from({ length: Math.ceil(rows * factor) }, (_, row) =>
    Array.from({ length: Math.ceil(columns * factor) }, (_, column) => cellAt(column % columns, row % rows)),
  )
}

/** Whether a corner lies where walls and passages are one pixel wide: no square of four like pixels touches it. */
export function isFineDetail(matrix, { x, y }) {
  for (let row = y - 1.5; row < y + 1; row++) {
    for (let column = x - 1.5; column < x + 1; column++) {
      const [above, below] = [matrix[row], matrix[row + 1]]
      if (above && below && (above[column] + above[column + 1] + below[column] + below[column + 1]) % 4 === 0)
        return false
    }
  }
  return true
}
