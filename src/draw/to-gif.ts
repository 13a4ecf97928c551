// Each frame holds only the pixels that changed, in a palette of their own. The rest is transparent, and packs well.

import { GifWriter } from 'omggif'
import { grown } from '../base/arrays.js'
import { checkOptionNames, invalidOption } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { log2, pow } from '../base/math.js'
import type { IndexedPicture } from '../picture/encode-png.js'
import { changesBetween, type PixelPatch } from './frame-changes.js'
import { rasterize } from './rasterize.js'
import type { Drawing } from './shapes.js'

/** Options of `toGif` and `saveAnimation`. */
export interface GifOptions {
  /** From 0.1 to 50, rounded to whole hundredths of a second a frame. Default 20. */
  framesPerSecond?: number
  /** How much longer the last frame stays before the animation repeats, from 0 to 60. Default 2. */
  pauseSeconds?: number
}

const OPTION_NAMES: ReadonlySet<string> = new Set(['framesPerSecond', 'pauseSeconds'])
const TICKS_PER_SECOND = 100
/** In pixels: the format's limit. */
const LONGEST_SIDE = 65535
/** A pixel packs into 12 bits at worst, and a frame's header and palette into less than a kilobyte. */
const MOST_BYTES = { aPixel: 2, aHeader: 1024 }
/** The disposal method that leaves a frame under the next one. */
const KEEP_FRAME = 1

/** The bytes of a GIF file that loops through drawings of one size. They are painted one at a time, and none is kept. */
export function toGif(frames: Iterable<Drawing>, options: GifOptions = {}): Uint8Array<ArrayBuffer> {
  checkOptionNames(options, OPTION_NAMES, 'toGif')
  const delay = Math.round(TICKS_PER_SECOND / checkRange(options.framesPerSecond ?? 20, 0.1, 50, 'framesPerSecond'))
  const pause = Math.round(TICKS_PER_SECOND * checkRange(options.pauseSeconds ?? 2, 0, 60, 'pauseSeconds'))
  if (typeof frames?.[Symbol.iterator] !== 'function')
    throw new WayfolkError('invalid-argument', `A GIF needs a list of drawings, not ${describe(frames)}.`)
  let file: GifFile | undefined
  for (const drawing of frames) {
    const picture = rasterize(drawing)
    if (file === undefined) file = new GifFile(picture)
    else file.add(picture, delay)
  }
  if (file === undefined) throw new WayfolkError('invalid-argument', 'A GIF needs at least one drawing.')
  return file.end(delay + pause)
}

function checkRange(value: unknown, least: number, most: number, name: string): number {
  if (typeof value === 'number' && value >= least && value <= most) return value
  throw invalidOption(name, `a number from ${least} to ${most}`, value)
}

/** It stays one frame behind, since only the end tells which frame is the last. */
class GifFile {
  private bytes = new Uint8Array(MOST_BYTES.aHeader)
  private readonly writer: GifWriter
  private waiting: PixelPatch

  constructor(private shown: IndexedPicture) {
    const { width, height } = shown
    if (Math.max(width, height) > LONGEST_SIDE)
      throw new WayfolkError('too-large', `A GIF has at most ${LONGEST_SIDE} pixels a side, not ${width} × ${height}.`)
    this.writer = new GifWriter(this.bytes, width, height, { loop: 0 })
    this.waiting = changesBetween(undefined, shown)
  }

  add(picture: IndexedPicture, delay: number): void {
    const [size, first] = [picture, this.shown].map(({ width, height }) => `${width} × ${height}`)
    if (size !== first)
      throw new WayfolkError('invalid-argument', `A GIF's frames must have one size, but ${size} follows ${first}.`)
    this.write(delay)
    this.waiting = changesBetween(this.shown, picture)
    this.shown = picture
  }

  end(delay: number): Uint8Array<ArrayBuffer> {
    this.write(delay)
    return this.bytes.slice(0, this.writer.end())
  }

  private write(delay: number): void {
    const { x, y, width, height, indexes, colors, transparent } = this.waiting
    this.makeRoom(MOST_BYTES.aHeader + MOST_BYTES.aPixel * indexes.length)
    const palette = Array.from(
      { length: pow(2, Math.ceil(log2(Math.max(2, colors.length)))) },
      (_, at) => colors[at] ?? 0,
    )
    // The writer is declared to take a plain array, but only indexes it.
    const pixels = indexes as ArrayLike<number> as number[]
    this.writer.addFrame(x, y, width, height, pixels, { palette, transparent, delay, disposal: KEEP_FRAME })
  }

  private makeRoom(more: number): void {
    const used = this.writer.getOutputBufferPosition()
    if (used + more <= this.bytes.length) return
    this.bytes = grown(this.bytes, used + more)
    this.writer.setOutputBuffer(this.bytes)
  }
}
