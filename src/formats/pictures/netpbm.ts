// PBM, PGM and PPM, plain (P1 to P3) and raw (P4 to P6). Neither browsers nor sharp read them.
import type { Pixels } from '../../picture/pixels.js'
import type { Input } from '../input.js'
import { decodeText } from '../text.js'
import { checkPictureSize, damaged, type PictureKind, truncated } from './kind.js'

const LARGEST_SAMPLE = 65535
const [TAB, LINE_FEED, RETURN, SPACE, HASH, ZERO] = [...'\t\n\r #0'].map((character) => character.charCodeAt(0))

export const netpbm: PictureKind = {
  name: 'PBM/PGM/PPM',
  recognizes: ({ headText }) => /^\s*P[1-6]\s*(#|\s\d|$)/.test(headText),

  async decode(input) {
    const type = Number(input.headText.trimStart()[1])
    const isPlain = type <= 3
    const isBitmap = type === 1 || type === 4
    const channels = type % 3 === 0 ? 3 : 1
    const bytes = await input.bytes()
    // A plain file is text, which an editor may have saved with a byte-order mark.
    const scanner = new Scanner(input, isPlain ? new TextEncoder().encode(decodeText(bytes)) : bytes)
    const [width, height] = [scanner.number(), scanner.number()]
    checkPictureSize(input, width, height)
    const white = isBitmap ? 1 : scanner.number()
    if (white < 1 || white > LARGEST_SAMPLE) throw damaged(input, `its brightest level is given as ${white}`)

    const count = width * height * channels
    let samples: Samples
    if (isPlain) samples = scanner.plainSamples(count, isBitmap)
    else samples = isBitmap ? scanner.rawBits(width, height) : scanner.rawSamples(count, white > 255)
    const levels = Uint8Array.from({ length: white + 1 }, (_, sample) => Math.round((255 * sample) / white))
    return { width, height, data: toRgba(input, samples, channels, isBitmap ? levels.reverse() : levels) }
  },
}

type Samples = Uint8Array | Uint16Array

function toRgba(input: Input, samples: Samples, channels: number, levels: Uint8Array): Pixels['data'] {
  const data = new Uint8Array((4 * samples.length) / channels)
  const step = channels === 3 ? 1 : 0
  for (let from = 0, to = 0; from < samples.length; from += channels, to += 4) {
    const red = samples[from]
    const green = samples[from + step]
    const blue = samples[from + 2 * step]
    if (Math.max(red, green, blue) >= levels.length) {
      throw damaged(input, `it holds a level above ${levels.length - 1}, which its header gives as the highest`)
    }
    data[to] = levels[red]
    data[to + 1] = levels[green]
    data[to + 2] = levels[blue]
    data[to + 3] = 255
  }
  return data
}

class Scanner {
  private at: number

  /** Starts after the two characters that give the type. */
  constructor(
    private readonly input: Input,
    private readonly bytes: Uint8Array,
  ) {
    this.at = bytes.indexOf('P'.charCodeAt(0)) + 2
  }

  number(mostDigits = 15): number {
    const { bytes } = this
    while (this.at < bytes.length && (isSpace(bytes[this.at]) || bytes[this.at] === HASH)) {
      if (bytes[this.at] === HASH) this.skipComment()
      else this.at++
    }
    if (this.at >= bytes.length) throw truncated(this.input)
    const start = this.at
    let value = 0
    while (this.at - start < mostDigits && bytes[this.at] >= ZERO && bytes[this.at] <= ZERO + 9) {
      value = 10 * value + bytes[this.at++] - ZERO
    }
    if (this.at === start) throw damaged(this.input, `byte ${start + 1} should be part of a whole number`)
    return value
  }

  /** The digits of a bitmap need no spaces between them. */
  plainSamples(count: number, isBitmap: boolean): Samples {
    if (this.at + count > this.bytes.length) throw truncated(this.input)
    const samples = new Uint16Array(count)
    for (let index = 0; index < count; index++) {
      samples[index] = Math.min(LARGEST_SAMPLE, isBitmap ? this.number(1) : this.number())
    }
    return samples
  }

  rawSamples(count: number, isWide: boolean): Samples {
    if (!isWide) return this.raster(count)
    const raster = this.raster(2 * count)
    const samples = new Uint16Array(count)
    for (let index = 0; index < count; index++) samples[index] = (raster[2 * index] << 8) | raster[2 * index + 1]
    return samples
  }

  rawBits(width: number, height: number): Samples {
    const stride = Math.ceil(width / 8)
    const raster = this.raster(stride * height)
    const samples = new Uint8Array(width * height)
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) samples[y * width + x] = (raster[y * stride + (x >> 3)] >> (7 - (x & 7))) & 1
    }
    return samples
  }

  /** One space ends the header. Windows programs write CR LF there, which shows as one byte too many. */
  private raster(length: number): Uint8Array {
    const { bytes } = this
    if (bytes[this.at] === HASH) this.skipComment()
    const endsInCrLf = bytes[this.at] === RETURN && bytes[this.at + 1] === LINE_FEED
    const start = this.at + (endsInCrLf && this.at + 2 + length <= bytes.length ? 2 : 1)
    if (start + length > bytes.length) throw truncated(this.input)
    return bytes.subarray(start, start + length)
  }

  private skipComment(): void {
    const { bytes } = this
    while (this.at < bytes.length && bytes[this.at] !== LINE_FEED && bytes[this.at] !== RETURN) this.at++
  }
}

function isSpace(byte: number): boolean {
  return byte === SPACE || (byte >= TAB && byte <= RETURN)
}
