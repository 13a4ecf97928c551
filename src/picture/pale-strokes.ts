// Otsu's method makes two classes, so beside something black, gray walls fall in with the paper. This splits the light
// class again, and looks at a sample of its darker part to tell strokes from tints, shadows and the rims of dark walls.
import { R2_STEP } from '../base/even-spread.js'
import { cos, sin } from '../base/math.js'
import type { Point } from '../geometry/point.js'
import type { Raster } from './raster.js'
import { levelAtShare, otsuThreshold } from './threshold.js'

/** Enough to meet strokes that cover a thousandth of the picture some twenty times. */
const SAMPLES = 20_000
/** In pixels. A smaller picture is drawn cell by cell, and has no strokes. */
const LEAST_SIDE = 48
/** The widest stroke, as a share of the picture's longer side, and at least in pixels. */
const [WIDEST_SHARE, WIDEST_PIXELS] = [1 / 40, 8]
/** In pixels: how far the smoothed rim of a dark shape reaches. */
const RIM = 3
/** Pale strokes shorter in all than this many longer sides of the picture are a label or specks. */
const LEAST_LENGTH = 0.5
/** In levels of 255 below the paper. Fainter strokes are grain; those up to the second may be ruling or a watermark. */
const [VISIBLE_CONTRAST, CLEAR_CONTRAST] = [24, 56]
/** Beside strokes, broad areas may make up this share of the pale pixels: corners and crossings look broad. */
const MOST_BROAD_SHARE = 0.25
/** Strokes of one shade that are this much shorter in all than those of the other do not count. */
const LEAST_SHARE_OF_DARK = 0.15
/** A stroke that runs straight on for this share of the picture may be a line of graph paper. */
const RULED_SHARE = 0.6
/** Paper is darker than its middle level by this many standard deviations of its grain only in rare specks. */
const GRAIN_DEVIATIONS = 4
/** In pixels: a stroke goes on at least this far, and a speck does not. */
const LEAST_STROKE = 6
const DIRECTIONS = Array.from({ length: 16 }, (_, at) => [cos((at * Math.PI) / 8), sin((at * Math.PI) / 8)])

export interface StrokePixel extends Point {
  /** In pixels. */
  width: number
}

export interface PaleStrokes {
  /** The level that makes them wall. */
  threshold: number
  /** Whether they are walls beyond much doubt. */
  areWalls: boolean
}

/** `counts` is the histogram of `gray` without the pixels that are not 0 in `ignored`. */
export function findPaleStrokes(
  gray: Raster,
  counts: Int32Array,
  darkLevel: number,
  ignored: Raster | undefined,
): PaleStrokes | undefined {
  if (Math.min(gray.width, gray.height) < LEAST_SIDE) return undefined
  const threshold = otsuThreshold(counts.slice().fill(0, 0, darkLevel))
  if (threshold === undefined) return undefined
  const { pale, dark, broad, ruled } = new StrokeCounts(gray, darkLevel, threshold).sample(ignored)
  const length = (pale.length * gray.data.length) / SAMPLES
  if (length < LEAST_LENGTH * Math.max(gray.width, gray.height)) return undefined
  const contrast = meanLevelFrom(counts, threshold) - pale.levels / pale.pixels
  if (contrast < VISIBLE_CONTRAST || pale.length < LEAST_SHARE_OF_DARK * dark.length) return undefined

  // Beside a fuller dark drawing, pale strokes are more likely a solution or a decoration.
  const areTheDrawing = pale.length > dark.length && ruled < pale.pixels / 2
  const areClear = contrast >= CLEAR_CONTRAST && broad <= MOST_BROAD_SHARE * (broad + pale.pixels)
  return { threshold, areWalls: areClear && areTheDrawing }
}

/** The levels that would take in pale strokes, the highest first: just below the paper's grain, and twice by Otsu's method. */
export function paleLevels(counts: Int32Array, darkLevel: number): number[] {
  const light = counts.slice().fill(0, 0, darkLevel)
  const paper = levelAtShare(light, 0.5)
  const grain = levelAtShare(light, 0.84) - paper
  const faintest = paper - Math.max(VISIBLE_CONTRAST - 8, GRAIN_DEVIATIONS * grain)
  const split = otsuThreshold(light) ?? faintest
  // In shade the grain is coarser, and the first split falls within it.
  const lower = otsuThreshold(light.fill(0, Math.min(split, faintest))) ?? faintest
  return [faintest, ...[split, lower].filter((level) => level < faintest)].filter((level) => level > darkLevel)
}

/** A sample of the pixels of strokes between the two levels, with the stroke's width at each. */
export function samplePaleStrokes(gray: Raster, darkLevel: number, paleLevel: number): StrokePixel[] {
  return Math.min(gray.width, gray.height) < LEAST_SIDE ? [] : new StrokeCounts(gray, darkLevel, paleLevel).samplePale()
}

function meanLevelFrom(counts: Int32Array, first: number): number {
  const light = counts.subarray(first)
  return first + light.reduce((sum, count, at) => sum + count * at, 0) / light.reduce((sum, count) => sum + count, 0)
}

/** Counts over the sample. A pixel of a stroke adds one over the stroke's width to its length. */
class StrokeCounts {
  readonly pale = { pixels: 0, length: 0, levels: 0 }
  readonly dark = { length: 0 }
  broad = 0
  ruled = 0
  private readonly widest: number

  constructor(
    private readonly gray: Raster,
    private readonly darkLevel: number,
    private readonly paleLevel: number,
  ) {
    this.widest = Math.max(WIDEST_PIXELS, Math.round(WIDEST_SHARE * Math.max(gray.width, gray.height)))
  }

  sample(ignored: Raster | undefined): this {
    const { width, height, data } = this.gray
    for (let count = 0; count < SAMPLES; count++) {
      const x = Math.floor(((count * R2_STEP.x) % 1) * width)
      const y = Math.floor(((count * R2_STEP.y) % 1) * height)
      const level = data[y * width + x]
      if (level >= this.paleLevel || ignored?.data[y * width + x]) continue
      if (level >= this.darkLevel) this.addPale(x, y, level)
      else this.dark.length += 1 / Math.min(this.widthAt(x, y, 1, 0, 0), this.widthAt(x, y, 0, 1, 0))
    }
    return this
  }

  samplePale(): StrokePixel[] {
    const found: StrokePixel[] = []
    for (let count = 0; count < SAMPLES; count++) {
      const x = Math.floor(((count * R2_STEP.x) % 1) * this.gray.width)
      const y = Math.floor(((count * R2_STEP.y) % 1) * this.gray.height)
      const level = this.levelAt(x, y)
      // The break in a wall that is about as light as the level lies close to its dark parts.
      const rim = level < (this.darkLevel + this.paleLevel) / 2 ? 1 : RIM
      if (level >= this.paleLevel || this.isRim(x, y, rim)) continue
      const width = Math.min(this.widthAt(x, y, 1, 0, this.darkLevel), this.widthAt(x, y, 0, 1, this.darkLevel))
      if (width < Infinity && DIRECTIONS.some(([dx, dy]) => this.goesOn(x, y, dx, dy))) found.push({ x, y, width })
    }
    return found
  }

  private goesOn(x: number, y: number, dx: number, dy: number): boolean {
    for (let step = 1; step <= LEAST_STROKE; step++) {
      if (this.levelAt(Math.round(x + step * dx), Math.round(y + step * dy)) >= this.paleLevel) return false
    }
    return true
  }

  private addPale(x: number, y: number, level: number): void {
    if (this.isRim(x, y)) return
    const [inRow, inColumn] = [this.widthAt(x, y, 1, 0, this.darkLevel), this.widthAt(x, y, 0, 1, this.darkLevel)]
    if (Math.min(inRow, inColumn) === Infinity) {
      this.broad++
      return
    }
    this.pale.pixels++
    this.pale.length += 1 / Math.min(inRow, inColumn)
    this.pale.levels += level
    const [dx, dy, side] = inRow < inColumn ? [0, 1, this.gray.height] : [1, 0, this.gray.width]
    if (this.reach(x, y, dx, dy, 0, side) + this.reach(x, y, -dx, -dy, 0, side) > RULED_SHARE * side) this.ruled++
  }

  private isRim(x: number, y: number, rim = RIM): boolean {
    for (let step = -rim; step <= rim; step++) {
      if (this.levelAt(x + step, y) < this.darkLevel || this.levelAt(x, y + step) < this.darkLevel) return true
    }
    return false
  }

  /** From paper to paper through the pixel. Infinity if that is too far for a stroke, or meets a level below `least`. */
  private widthAt(x: number, y: number, dx: number, dy: number, least: number): number {
    const width = this.reach(x, y, dx, dy, least, this.widest) + this.reach(x, y, -dx, -dy, least, this.widest) - 1
    return width > this.widest ? Infinity : width
  }

  private reach(x: number, y: number, dx: number, dy: number, least: number, most: number): number {
    for (let step = 1; step <= most; step++) {
      const level = this.levelAt(x + step * dx, y + step * dy)
      if (level >= this.paleLevel) return step
      if (level < least) break
    }
    return Infinity
  }

  /** Beyond the picture lies paper. */
  private levelAt(x: number, y: number): number {
    const { width, height, data } = this.gray
    return x < 0 || y < 0 || x >= width || y >= height ? 255 : data[y * width + x]
  }
}
