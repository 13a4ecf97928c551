import { extname } from 'node:path'
import { WayfolkError } from '../base/errors.js'
import { type WriteWorldOptions, writeWorld } from '../formats/write/write-world.js'
import type { World } from '../world/world.js'
import { pathOf } from './paths.js'
import { writeWholeFiles } from './write-file.js'

const FORMAT_BY_ENDING: Readonly<Record<string, WriteWorldOptions['format']>> = {
  '.json': 'wayfolk',
  '.geojson': 'geojson',
  '.map': 'map',
  '.txt': 'text',
  '.png': 'png',
}

/**
 * Writes a world by the ending of the name: `.json`, which loses nothing, or `.geojson`, `.map`, `.txt` or `.png`. The
 * file is written whole or not at all. Returns what the format left out.
 */
export async function saveWorld(file: string | URL, world: World): Promise<string[]> {
  const path = pathOf(file)
  const format = FORMAT_BY_ENDING[extname(path).toLowerCase()]
  if (format === undefined) {
    const message = `Cannot tell what kind of map file ${path} is to be. End its name in .wayfolk.json, .geojson, .map, .txt or .png.`
    throw new WayfolkError('unknown-format', message)
  }
  const { bytes, notes } = await writeWorld(world, { format })
  await writeWholeFiles([[path, bytes]])
  return notes
}
