import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { importLibrary } from '../contestants/library.js'
import { DATA_FOLDER } from '../folders.js'
import { UsageError } from '../usage-error.js'

const { generateMaze } = await importLibrary('wayfolk')

export const PICTURES = [
  ['mazes', 'normal.png'],
  ['mazes', 'braid200.png'],
  ['mazes', 'circular.jpg'],
  ['mazes', 'theta-transparent.png'],
  ['mazes', 'hex-coloured.png'],
  ['mazes', 'triangle.png'],
  ['mazes', 'pen-photo.jpg'],
  ['plans', 'hospital_section.png'],
]

/** Read with default options. The ends come from the list beside the picture. */
export async function readPicture(folder, name) {
  const list = join(DATA_FOLDER, folder, 'cases.json')
  if (!existsSync(list)) throw new UsageError(`There is no file ${list}. Set WAYFOLK_DATA to the data folder.`)
  const { start, goal } = JSON.parse(readFileSync(list, 'utf8')).find(({ file }) => file === name)
  const { loadWorld } = await importLibrary('wayfolk/node')
  const [from, to] = [start, goal].map(([x, y]) => ({ x, y }))
  return { load: () => loadWorld(join(DATA_FOLDER, folder, name)), ends: { from, to } }
}

export const CORNERS = { from: 'start', to: 'goal' }

/** Even seeds have loops. Multiples of unrelated square roots spread each property evenly and independently. */
export function turnedMaze(seed) {
  const between = (least, most, prime) => least + (most - least) * ((seed * Math.sqrt(prime)) % 1)
  return generateMaze({
    seed,
    columns: Math.floor(between(4, 13, 2)),
    rows: Math.floor(between(4, 13, 3)),
    angle: between(0, 360, 5),
    wall: between(0.1, 1, 7),
    braid: seed % 2 === 0 ? between(0.3, 1, 11) : 0,
  })
}

export const perfectMaze = (seed) => generateMaze({ seed, columns: 32, rows: 32 })
