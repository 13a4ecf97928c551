import { checkOptionNames, checkPositive, invalidOption, isRecord } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import type { Pixels } from '../picture/pixels.js'
import type { WorldOptions } from '../world/world.js'
import { FRAME_OPTIONS } from './own-frame.js'
import { PICTURE_OPTIONS, type PictureOptions } from './pictures/options.js'
import type { Source } from './source.js'
import { TILE_OPTIONS, type TileOptions } from './tiles/options.js'

/**
 * How to read a map file. For a picture, `cellSize` is in pixels, and a cell that is no wall takes the costliest
 * terrain of its pixels. For a PDF or a DXF it is in the drawing's units, and 5 cm by default. A ROS map states where
 * its cells lie, so it takes no `cellSize`, `origin`, `yAxis`, `axes` or `hex`. In GeoJSON, `yAxis` is `'up'` by
 * default, and changes no coordinate.
 */
export interface ReadOptions extends WorldOptions, PictureOptions, TileOptions {
  /** What messages call the file. Default: its path, or the name of a `File`. */
  name?: string
  /**
   * Meters in one world unit: `metersPerUnit` by the name of the command's flag. Default: what the file states.
   * Otherwise a plan's usual door is 0.9 m wide, another picture's usual corridor 1.5 m, and any other map's cell or
   * unit 1 m.
   */
  scale?: number
  /** The tilesets, pictures and levels that the file refers to, by path or name. Default: none; `loadWorld` looks beside it. */
  files?: Readonly<Record<string, Source>>
  /**
   * GeoJSON: whether the coordinates are longitude and latitude, which become meters east and north of the map's middle.
   * Default: `true` if its `crs` says so, or if they look like degrees.
   */
  lonLat?: boolean
  /** PDF: the page to read, counted from 1. Default 1. */
  page?: number
  /** PDF: loads the library, as `() => import('unpdf/pdfjs')` does in a bundle. Default: it is imported by that name at run time. */
  pdfLibrary?: () => Promise<unknown>
  /** SVG: draws one at its own size. A browser's worker cannot, so there send the bytes to `readPixels` on the page. Default: the platform draws it. */
  drawSvg?: (svg: Uint8Array) => Promise<Pixels>
  /** ROS: gray 205 in a trinary map is unknown, as map savers mean it. `false` leaves it to the thresholds. Default `true`. */
  unknownGray?: boolean
  /** Whether each floor keeps the picture that it was read from, for `artworkOf`. Default: plans do, and those of a world file. */
  artwork?: boolean
}

const READ_OPTIONS: ReadonlySet<string> = new Set([
  'legend',
  ...FRAME_OPTIONS,
  'metersPerUnit',
  'scale',
  'name',
  'files',
  'page',
  'pdfLibrary',
  'drawSvg',
  'lonLat',
  'unknownGray',
  'artwork',
  'onTiles',
  ...PICTURE_OPTIONS,
  ...TILE_OPTIONS,
])

/** Checks the options, and gives those that the world takes. */
export function worldOptionsOf(options: ReadOptions, owner: string): WorldOptions {
  checkOptionNames(options, READ_OPTIONS, owner)
  const { name, scale, legend, cellSize, origin, yAxis, hex, axes, metersPerUnit } = options
  const stated = Object.entries({ legend, cellSize, origin, yAxis, hex, axes, metersPerUnit }).filter(
    ([, value]) => value !== undefined,
  )
  const worldOptions: WorldOptions = Object.fromEntries(stated)
  checkName(name)
  for (const key of ['onTiles', 'drawSvg'] as const) {
    if (options[key] !== undefined && typeof options[key] !== 'function')
      throw invalidOption(key, 'a function', options[key])
  }
  if (legend !== undefined && (!isRecord(legend) || legend instanceof Map)) {
    throw invalidOption('legend', 'a plain object such as { "~": { name: "water", cost: 3 } }', legend)
  }
  if (scale === undefined) return worldOptions
  if (metersPerUnit !== undefined) {
    throw new WayfolkError('invalid-option', 'scale and metersPerUnit are two names of one option. Give only one.')
  }
  return { ...worldOptions, metersPerUnit: checkPositive(scale, 'scale') }
}

export function checkName(name: unknown): void {
  if (name !== undefined && typeof name !== 'string') throw invalidOption('name', 'some text', name)
}
