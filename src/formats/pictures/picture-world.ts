// From pixels to a world: find the walls or read a plan, close the outside, paint the terrains, coarsen.

import type { Point } from '../../geometry/point.js'
import { coarsen, freeCellNear } from '../../picture/coarsen.js'
import type { Figure } from '../../picture/linework/linework.js'
import type { LineworkReading } from '../../picture/linework/read-linework.js'
import { absorbFringes, matchColors } from '../../picture/match-colors.js'
import { closeOutside, inReadingOrder } from '../../picture/outside/close-outside.js'
import type { Pixels } from '../../picture/pixels.js'
import { DOOR_METERS, usualWidthOf } from '../../picture/plan/findings.js'
import type { Raster } from '../../picture/raster.js'
import { guessMetersPerPixel } from '../../picture/scale.js'
import { maskBelow } from '../../picture/threshold.js'
import { setDrawnDoors } from '../../world/drawn-doors.js'
import { GUESSED_SCALE } from '../../world/floor-scale.js'
import type { Legend } from '../../world/legend.js'
import { World, type WorldOptions } from '../../world/world.js'
import { findWalls, type WallReading } from './find-walls.js'
import { addLabelPlaces } from './label-places.js'
import type { RoomLabel } from './labels.js'
import type { PictureOptions } from './options.js'
import { keepFindings } from './plan-findings.js'
import { choosesInk, PLAN_RULE, planNotes, planWalls } from './plan-walls.js'
import { type PictureSettings, settingsOf } from './settings.js'

const PLAN_HINT = 'If this is a floor plan, set plan (--plan), so that its doors and labels do not block.'

/** A pixel's symbol is 0 for ground, 1 for wall, and for a color its number, counted from 1, plus this. */
const COLOR_SYMBOL_OFFSET = 1

/** What is known of a picture that was drawn from a file of lines and text. */
export interface PictureSource {
  /** The side of a pixel in world units. Default 1. */
  readonly pixelSize?: number
  /** In pixels. With `plan`, they become places. */
  readonly labels?: readonly RoomLabel[]
  /** The plan as its lines give it, which spares the network. */
  readonly reading?: LineworkReading | undefined
  /** The lines that it was drawn from, for when the network reads it badly. */
  readonly figures?: () => readonly Figure[] | undefined
  /** How walls were told from floor, if that was done in drawing it. */
  readonly rule?: string | undefined
}

/** The `cellSize` of `worldOptions` is in pixels. */
export async function pictureWorld(
  pixels: Pixels,
  worldOptions: WorldOptions,
  options: PictureOptions,
  source: PictureSource = {},
): Promise<World> {
  const { pixelSize = 1, labels = [], rule } = source
  const settings = settingsOf(options, worldOptions.cellSize, pixelSize)
  const { terrains, colorTolerance, cellSize } = settings
  const colors = terrains.map(({ color }) => color.value)
  const matches = colors.length > 0 ? matchColors(pixels, colors, colorTolerance) : undefined
  const { mask, rules, notes, findings, stairs, lifts, doors } = settings.plan
    ? await readAsPlan(pixels, settings, matches, source)
    : readAsDrawn(pixels, settings, matches, rule)
  const doorWidth = findings && usualWidthOf(findings.doorWidths)
  const scale = worldOptions.metersPerUnit === undefined ? guessScale(mask, doorWidth, pixelSize) : undefined
  const outside = findings
    ? { openings: inReadingOrder(findings.entrances), notes: [] }
    : closeOutside(mask, settings.outside)
  if (matches !== undefined) paintTerrains(mask, matches, settings)

  const world = worldOf(mask, outside.openings, settings, worldOptions)
  const cellRule =
    cellSize > 1
      ? [`A cell is ${cellSize} pixels wide and is wall if any of them is, so narrow passages may close.`]
      : []
  if (scale !== undefined) {
    world.metersPerUnit = scale.meters
    // A plan's doors are a fair measure. The passages of any other picture are too weak a one to stretch a floor by.
    world.state.scaleDoubt = doorWidth ? GUESSED_SCALE : Infinity
  }
  const place = ({ x, y }: Point): Point =>
    world.centerOf({ column: Math.floor(x / cellSize), row: Math.floor(y / cellSize) })
  if (findings !== undefined) {
    notes.push(...planNotes(findings, settings, place))
    const meter = 1 / (world.metersPerUnit * pixelSize)
    notes.push(...addLabelPlaces(world, labels, findings, { stairs, lifts }, meter, place))
    keepFindings(world, findings)
    if (doors !== undefined) setDrawnDoors(world.state.floors[0], doors.map(place))
  }
  world.notes.push(...notes, ...outside.notes, ...cellRule, ...(scale ? [scale.note] : []))
  world.state.wallRule = [...rules, ...cellRule, ...(settings.plan ? [] : [PLAN_HINT])].join(' ')
  return world
}

interface PictureWalls extends Partial<LineworkReading> {
  readonly mask: Raster
  /** How walls were told from floor. They are the first of the notes. */
  readonly rules: string[]
  readonly notes: string[]
}

function readAsDrawn(
  pixels: Pixels,
  settings: PictureSettings,
  matches: Raster | undefined,
  rule?: string,
): PictureWalls {
  const reading = findWalls(pixels, settings, matches)
  if (matches !== undefined) overrideByColor(reading, matches, settings)
  const mask = maskBelow(reading.gray, reading.threshold)
  if (matches !== undefined) absorbFringes(pixels, mask, matches, settings.colorTolerance)
  const rules = rule ? [rule] : reading.hint === undefined ? [reading.rule] : [reading.rule, reading.hint]
  return { mask, rules, notes: [...rules, ...doubtsAbout(mask, pixels), ...unusedColors(matches, settings)] }
}

async function readAsPlan(
  pixels: Pixels,
  settings: PictureSettings,
  matches: Raster | undefined,
  { reading, figures, labels = [] }: PictureSource,
): Promise<PictureWalls> {
  let drawn: PictureWalls | undefined
  const inkOf = (invert: boolean): Raster => {
    drawn ??= readAsDrawn(pixels, { ...settings, invert }, matches)
    return drawn.mask
  }
  let plan = reading ?? (await planWalls(pixels, settings, inkOf))
  if (figures !== undefined && !choosesInk(settings) && settings.wallWidth === undefined) {
    const { secondReading } = await import('../../picture/linework/second-reading.js')
    const middles = labels.map(({ middle }) => middle)
    plan = secondReading(plan.findings, figures, pixels, middles, settings.outside === 'open') ?? plan
  }
  const rules = drawn && choosesInk(settings) ? drawn.rules : []
  return { ...plan, rules: [...rules, PLAN_RULE], notes: [...rules, ...unusedColors(matches, settings)] }
}

/** A matched pixel is wall if its color stands for wall, however light or dark it is. */
function overrideByColor({ gray }: WallReading, { data }: Raster, { terrains }: PictureSettings): void {
  const levels = terrains.map(({ terrain }) => (terrain.name === 'wall' ? 0 : 255))
  for (let index = 0; index < data.length; index++) if (data[index] > 0) gray.data[index] = levels[data[index] - 1]
}

function doubtsAbout(mask: Raster, { data }: Pixels): string[] {
  if (!mask.data.includes(0)) return ["The map is all wall. Give another threshold, or the floor's color."]
  if (mask.data.includes(1)) return []
  for (let alpha = 3; alpha < data.length; alpha += 4) {
    if (data[alpha] !== data[3])
      return ['The map has no walls. If they are light on a clear ground, give the threshold "alpha".']
  }
  return ["The map has no walls. If it should, give another threshold, or the walls' color."]
}

function unusedColors(matches: Raster | undefined, { terrains, colorTolerance }: PictureSettings): string[] {
  return terrains
    .filter((_, index) => !matches?.data.includes(index + 1))
    .map(
      ({ color }) =>
        `No pixel is within ${colorTolerance} levels of ${color.text}. Check the color, or raise colorTolerance.`,
    )
}

function guessScale(mask: Raster, doorWidth: number | undefined, pixelSize: number): { meters: number; note: string } {
  const guess = doorWidth ? DOOR_METERS / doorWidth : guessMetersPerPixel(mask)
  const meters = Number((guess === undefined ? 1 : guess / pixelSize).toPrecision(3))
  const source = doorWidth
    ? 'from the width of the doors'
    : guess
      ? 'from the width of the passages'
      : 'for want of any clue'
  return { meters, note: `A pixel was taken to be ${meters} m, ${source}. Give the scale if you know it.` }
}

function paintTerrains({ data }: Raster, matches: Raster, { terrains }: PictureSettings): void {
  for (let index = 0; index < data.length; index++) {
    const match = matches.data[index]
    // A stroke of a wall's color that is no wall by now was dropped from a plan.
    if (match > 0 && data[index] === 0 && terrains[match - 1].terrain.name !== 'wall') {
      data[index] = match + COLOR_SYMBOL_OFFSET
    }
  }
}

function worldOf(symbols: Raster, openings: readonly Point[], settings: PictureSettings, options: WorldOptions): World {
  const { cellSize, pixelSize, terrains } = settings
  const legend: Legend = {
    ...options.legend,
    ...Object.fromEntries(terrains.map(({ terrain }, index) => [index + 1 + COLOR_SYMBOL_OFFSET, terrain])),
  }
  const cells = cellSize > 1 ? coarsen(symbols, cellSize, ranksOf(legend, terrains.length)) : symbols
  const { width, height, data } = cells
  const rows = Array.from({ length: height }, (_, row) => data.subarray(row * width, (row + 1) * width))
  const { x, y } = options.origin ?? { x: -0.5, y: -0.5 }
  // With y up, the origin is the lower corner of the last row, which may reach past the picture.
  const overhang = options.yAxis === 'up' ? (height * cellSize - symbols.height) * pixelSize : 0
  const frame =
    cellSize > 1 || options.cellSize !== undefined
      ? { cellSize: cellSize * pixelSize, origin: { x, y: y - overhang } }
      : {}
  const world = World.fromMatrix(rows, { ...options, legend, ...frame })
  for (const [index, opening] of openings.entries()) {
    const cell = freeCellNear(opening, symbols, cells, cellSize)
    const column = Math.min(width - 1, cell.x)
    world.addPlace(`opening ${index + 1}`, world.centerOf({ column, row: Math.min(height - 1, cell.y) }))
  }
  return world
}

/** By symbol: the costlier a terrain, the higher, and wall above all. */
function ranksOf(legend: Legend, colorCount: number): number[] {
  const symbols = Array.from({ length: colorCount + 1 + COLOR_SYMBOL_OFFSET }, (_, symbol) => symbol)
  const sample = World.fromMatrix([symbols], { legend })
  const costs = new Map(sample.terrains.map(({ name, cost }) => [name, cost]))
  return symbols.map((symbol) => {
    const name = sample.terrainAt({ x: symbol, y: 0 })
    return name === 'wall' ? Infinity : Math.min(Number.MAX_VALUE, costs.get(name) ?? 1)
  })
}
