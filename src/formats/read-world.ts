import { listChoices } from '../base/describe.js'
import type { Pixels } from '../picture/pixels.js'
import type { World } from '../world/world.js'
import { decodeInBrowser } from './decode-in-browser.js'
import { dxf, pdf } from './drawings/formats.js'
import { withFiles } from './files.js'
import type { Format, PictureDecoder, Reader } from './format.js'
import { isGraph } from './graph/recognize.js'
import { type Content, Input } from './input.js'
import { json } from './json.js'
import { movingAiMap } from './moving-ai-map.js'
import { type ReadOptions, worldOptionsOf } from './options.js'
import { refuseOtherFile } from './other-files.js'
import { isPixels, picture, worldFromPixels } from './picture.js'
import { PICTURE_OPTIONS } from './pictures/options.js'
import { isRosMapBehindComments, rosMap } from './ros/ros-map.js'
import { isScenario } from './scenario.js'
import { contentOf, type Source } from './source.js'
import { notesOnNames } from './text.js'
import { textMap } from './text-map.js'
import { TILE_OPTIONS } from './tiles/options.js'
import { tmx } from './tiles/tmx.js'
import { voxelMap } from './voxel-map.js'

/** The first that recognizes a file reads it. Plain text has no mark of its own, so it comes last. */
const MARKED_FORMATS: readonly Format[] = [picture, pdf, dxf, tmx, rosMap, json, movingAiMap, voxelMap]
const plainFormats = async (): Promise<Format[]> => [(await import('./matrix/csv.js')).csv, textMap]

const MOST_NESTED_FILES = 4

/**
 * Makes a world from a file's content, a `Response` or `ImageData`. The format is recognized by content: a Moving AI
 * grid or voxel map, a text map, a matrix, a tile map, a ROS map, GeoJSON, a saved world, a picture, a PDF or a DXF.
 */
export function readWorld(source: Source | Pixels, options: ReadOptions = {}): Promise<World> {
  return readWorldWith(decodeInBrowser, source, options)
}

export async function readWorldWith(
  decodePicture: PictureDecoder,
  source: Source | Pixels,
  options: ReadOptions,
): Promise<World> {
  const worldOptions = worldOptionsOf(options, 'readWorld')
  if (isPixels(source)) {
    return noteUnclaimed(await worldFromPixels(source, worldOptions, options), options, PICTURE_OPTIONS)
  }
  return worldFromContent(await contentOf(source, options.name), options, decodePicture)
}

export async function worldFromContent(
  content: Content,
  options: ReadOptions,
  decodePicture: PictureDecoder,
): Promise<World> {
  const decode: PictureDecoder = (bytes, name, mediaType) =>
    options.drawSvg && mediaType === 'image/svg+xml' ? options.drawSvg(bytes) : decodePicture(bytes, name, mediaType)
  return worldFromInput(await Input.open(withFiles(content, options.files)), options, decode, 0)
}

async function worldFromInput(
  input: Input,
  options: ReadOptions,
  decodePicture: PictureDecoder,
  depth: number,
  version?: number,
): Promise<World> {
  if (isScenario(input)) {
    throw input.error(
      'unknown-format',
      'This is a scenario, which holds queries and no map. Give the map that it names.',
    )
  }
  if (input.isText && isGraph(input)) {
    throw input.error('unknown-format', 'This is no map. If it is a graph, read it with readGraph or loadGraph.')
  }
  const claimed: (keyof ReadOptions)[] = []
  const notes: string[] = []
  const keepsVersion = (last: number, difference: string): boolean => {
    if (version === undefined || version > last) return false
    notes.push(`${difference}, since the world file is of version ${version}. "version": ${last + 1} changes that.`)
    return true
  }
  const reader: Reader = {
    options,
    decodePicture,
    claim: (names) => claimed.push(...names),
    keepsVersion1: (difference) => keepsVersion(1, difference),
    keepsVersion2: (difference) => keepsVersion(2, difference),
    async read(other, otherOptions, ownVersion) {
      if (depth < MOST_NESTED_FILES) return worldFromInput(other, otherOptions, decodePicture, depth + 1, ownVersion)
      throw input.error(
        'too-large',
        'The files refer to each other in a circle, or too deeply. Refer to the maps themselves.',
      )
    },
  }
  const recognizes = (candidate: Format): boolean => candidate.recognizes(input)
  const marked = (await isRosMapBehindComments(input)) ? rosMap : MARKED_FORMATS.find(recognizes)
  if (marked === undefined) refuseOtherFile(input)
  const format = marked ?? (await plainFormats()).find(recognizes)
  if (format !== undefined) {
    const world = await format.read(input, worldOptionsOf(options, 'readWorld'), reader)
    const names = [...world.places.map(({ name }) => name), ...world.floors, ...world.state.terrains.names]
    world.notes.push(...new Set(notes), ...notesOnNames(names).filter((note) => !world.notes.includes(note)))
    // A world file hands the options on to all its files, whatever their kinds.
    return depth > 0 ? world : noteUnclaimed(world, options, claimed)
  }
  const known = [...MARKED_FORMATS, ...(await plainFormats())].map(({ description }) => description).join(', ')
  throw input.error('unknown-format', `The content is in no known format (${known}). Convert it to one of these.`)
}

function noteUnclaimed(world: World, options: ReadOptions, claimed: readonly (keyof ReadOptions)[]): World {
  // The command gives bodyRadius for any map, when a route has a radius.
  const isIgnored = (name: keyof ReadOptions): boolean =>
    options[name] !== undefined && options[name] !== false && name !== 'bodyRadius' && !claimed.includes(name)
  const kinds = {
    'a picture': PICTURE_OPTIONS,
    'a Tiled or LDtk map': TILE_OPTIONS,
    'a PDF': ['page'] as const,
    GeoJSON: ['lonLat'] as const,
    'a ROS map': ['unknownGray'] as const,
  }
  for (const [kind, names] of Object.entries(kinds)) {
    const ignored = names.filter(isIgnored)
    if (ignored.length > 0) world.notes.push(`This is not ${kind}, so ${listChoices(ignored)} had no effect.`)
  }
  return world
}
