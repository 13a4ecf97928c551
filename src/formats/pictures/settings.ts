import { checkChoice, checkDistance, checkFlag, checkPositive, invalidOption, isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { MAX_TERRAINS } from '../../base/limits.js'
import { costOf, type TerrainDefinition } from '../../world/terrain.js'
import type { PictureOptions } from './options.js'

/** In levels of 255. It takes in the noise of a JPEG, and keeps apart the colors that a person would tell apart. */
const DEFAULT_TOLERANCE = 40
/** Coarsening thickens a wall by less than a cell, so a body loses less than half its radius on each side. */
const CELLS_PER_RADIUS = 2
/** Wall and ground take two of a world's terrains. */
const MOST_COLORS = MAX_TERRAINS - 2
const METHODS = ['auto', 'local', 'alpha'] as const

/** `value` has red in its lowest byte. */
interface PackedColor {
  text: string
  value: number
}

/** The options of a picture, checked and with their defaults. */
export interface PictureSettings {
  threshold: NonNullable<PictureOptions['threshold']>
  wallColor: PackedColor | undefined
  floorColor: PackedColor | undefined
  colorTolerance: number
  invert: boolean
  terrains: { color: PackedColor; terrain: TerrainDefinition }[]
  /** In pixels as decoded, as is `wallWidth`. */
  cellSize: number
  /** The side of a decoded pixel, in world units. */
  pixelSize: number
  outside: NonNullable<PictureOptions['outside']>
  plan: boolean
  wallWidth: number | undefined
  onProgress: PictureOptions['onProgress']
}

export function settingsOf(options: PictureOptions, cellSize: number | undefined, pixelSize: number): PictureSettings {
  const {
    threshold = 'auto',
    wallColor,
    floorColor,
    colorTolerance = DEFAULT_TOLERANCE,
    outside = 'auto',
    wallWidth,
    onProgress,
  } = options
  if (!isLevel(threshold) && !METHODS.some((method) => method === threshold)) {
    throw invalidOption('threshold', 'a level from 0 to 255, "auto", "local" or "alpha"', threshold)
  }
  if (!isLevel(colorTolerance)) throw invalidOption('colorTolerance', 'a number from 0 to 255', colorTolerance)
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw invalidOption('onProgress', 'a function', onProgress)
  const settings: PictureSettings = {
    threshold,
    wallColor: wallColor === undefined ? undefined : colorOf(wallColor, 'wallColor'),
    floorColor: floorColor === undefined ? undefined : colorOf(floorColor, 'floorColor'),
    colorTolerance,
    invert: checkFlag(options.invert, 'invert'),
    terrains: terrainsOf(options.colors),
    cellSize: cellSizeOf(cellSize, options.bodyRadius),
    pixelSize,
    outside: checkChoice(outside, ['auto', 'open', 'closed'], 'outside'),
    plan: checkFlag(options.plan, 'plan'),
    wallWidth: wallWidth === undefined ? undefined : checkPositive(wallWidth, 'wallWidth') / pixelSize,
    onProgress,
  }
  const conflict = conflictIn(options, settings)
  if (conflict !== undefined) throw new WayfolkError('invalid-option', conflict)
  return settings
}

function conflictIn(options: PictureOptions, settings: PictureSettings): string | undefined {
  const { threshold, wallColor, floorColor, plan, wallWidth } = settings
  const isByColor = wallColor !== undefined || floorColor !== undefined
  if (isByColor && threshold !== 'auto') {
    return 'Walls are chosen either by threshold or by wallColor and floorColor. Give only one of the two.'
  }
  if (isByColor && wallColor?.value === floorColor?.value) return 'wallColor and floorColor are the same. Change one.'
  if (options.colorTolerance !== undefined && !isByColor && options.colors === undefined) {
    return 'colorTolerance is for matching colors. Give wallColor, floorColor or colors with it.'
  }
  return wallWidth !== undefined && !plan ? 'wallWidth is for floor plans. Give plan with it.' : undefined
}

function isLevel(value: unknown): boolean {
  return typeof value === 'number' && value >= 0 && value <= 255
}

/** The `#` may be left out, since a shell takes it for a comment. */
function colorOf(text: unknown, name: string): PackedColor {
  const digits = typeof text === 'string' ? /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text)?.[1].toLowerCase() : undefined
  if (digits === undefined) throw invalidOption(name, 'a color such as "#3366ff" or "#36f"', text)
  const full = digits.length === 3 ? digits.replace(/./g, '$&$&') : digits
  return { text: `#${full}`, value: Number.parseInt(full.slice(4) + full.slice(2, 4) + full.slice(0, 2), 16) }
}

function terrainsOf(colors: PictureOptions['colors'] = {}): PictureSettings['terrains'] {
  if (!isRecord(colors) || colors instanceof Map) {
    throw invalidOption('colors', 'a plain object such as { "#3366ff": { name: "water", cost: 3 } }', colors)
  }
  const entries = Object.entries(colors)
  if (entries.length > MOST_COLORS) {
    throw new WayfolkError('too-large', `colors has ${entries.length} entries. Give at most ${MOST_COLORS}.`)
  }
  return entries.map(([key, entry]) => {
    const color = colorOf(key, 'A key of colors')
    if (typeof entry !== 'string' && !isRecord(entry)) {
      throw invalidOption(`The entry of colors for ${describe(key)}`, "a terrain's name or { name, cost }", entry)
    }
    const stated: Partial<TerrainDefinition> = typeof entry === 'string' ? { name: entry } : entry
    const terrain = { ...stated, name: stated.name ?? color.text }
    costOf(terrain)
    return { color, terrain }
  })
}

function cellSizeOf(cellSize: number | undefined, bodyRadius = 0): number {
  checkDistance(bodyRadius, 'bodyRadius')
  if (cellSize === undefined) return Math.max(1, Math.floor(bodyRadius / CELLS_PER_RADIUS))
  if (checkPositive(cellSize, 'cellSize') >= 1) return cellSize
  throw new WayfolkError(
    'invalid-option',
    `On a picture, cellSize is the side of a cell in pixels, 1 or more, not ${cellSize}. For meters per pixel, give scale.`,
  )
}
