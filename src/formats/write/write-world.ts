import { checkChoice, checkOptionNames } from '../../base/check.js'
import { WayfolkError } from '../../base/errors.js'
import { refuseGravity } from '../../gravity/with-gravity.js'
import { encodePng, type Rgb } from '../../picture/encode-png.js'
import type { Floor } from '../../world/floor.js'
import { checkWorld, type World } from '../../world/world.js'
import { cellBytes } from '../world-file/packed-cells.js'
import { writeWorldFile } from '../world-file/write-world-file.js'
import { lossesOf, lossesOfGeoJson } from './losses.js'
import { OPEN_MARGIN_COMMENT } from './open-margin.js'
import { rowsOfGrid } from './rows.js'

/** Options of `writeWorld`. */
export interface WriteWorldOptions {
  /**
   * `'wayfolk'`, the default, loses nothing. `'geojson'` holds exact walls, obstacles and places. The others hold only
   * cells of wall and ground; `'map'` is Moving AI's.
   */
  format?: 'wayfolk' | 'geojson' | 'map' | 'text' | 'png'
}

/** What `writeWorld` gives. */
export interface WrittenWorld {
  /** The file's content. */
  bytes: Uint8Array<ArrayBuffer>
  /** What the format left out, as sentences for a person. */
  notes: string[]
}

const FORMATS = ['wayfolk', 'geojson', 'map', 'text', 'png'] as const
const WHITE: Rgb = [255, 255, 255]
const BLACK: Rgb = [0, 0, 0]

/** The content of a file that `readWorld` reads. */
export async function writeWorld(world: World, options: WriteWorldOptions = {}): Promise<WrittenWorld> {
  checkWorld(world, 'writeWorld')
  refuseGravity(world, 'Saving a world', 'Write the level itself, and call withGravity on what you read.')
  checkOptionNames(options, new Set(['format']), 'writeWorld')
  const format = checkChoice(options.format ?? 'wayfolk', FORMATS, 'format')
  if (format === 'wayfolk') return { bytes: new TextEncoder().encode(await writeWorldFile(world)), notes: [] }
  const { floors } = world.state
  if (floors.length > 1 || world.kind === 'voxel') {
    const has = floors.length > 1 ? `has ${floors.length} floors` : 'is made of voxels'
    const message = `A ${format} file holds one flat map, but this world ${has}. Write a .wayfolk.json file instead.`
    throw new WayfolkError('unsupported', message)
  }
  if (format === 'geojson') {
    const { geoJsonOfWorld } = await import('../geojson/write-geojson.js')
    return { bytes: new TextEncoder().encode(geoJsonOfWorld(world)), notes: lossesOfGeoJson(world) }
  }
  const bytes = format === 'png' ? await pictureOf(floors[0]) : new TextEncoder().encode(textOf(floors[0], format))
  return { bytes, notes: lossesOf(world) }
}

function textOf({ grid, terrains }: Floor, format: 'map' | 'text'): string {
  const header = format === 'map' ? `type octile\nheight ${grid.rows}\nwidth ${grid.columns}\nmap\n` : ''
  const wall = format === 'map' ? '@' : '#'
  const symbols = terrains.costs.map((cost) => (cost === Infinity ? wall : '.'))
  return `${header}${rowsOfGrid(grid, symbols).join('\n')}\n`
}

async function pictureOf({ grid, terrains }: Floor): Promise<Uint8Array<ArrayBuffer>> {
  const colors = terrains.costs.map((cost) => (cost === Infinity ? 1 : 0))
  const picture = { width: grid.columns, height: grid.rows, indexes: cellBytes(grid, colors) }
  const { zlibSync } = await import('fflate')
  return encodePng({ ...picture, palette: [WHITE, BLACK], comment: OPEN_MARGIN_COMMENT }, zlibSync)
}
