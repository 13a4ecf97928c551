/** Runs the U-Net of training/network.py on one tile. */
import { fromBase64 } from '@exodus/bytes/base64.js'
import { assemble, CHANNELS_AT_ONCE, FLOAT, type Kernel, type LayerShape, PIXELS_AT_ONCE } from './kernel.js'
import type { RgbPicture } from './resample.js'

const CHANNELS = [16, 32, 48, 72, 96]
/** A cell is 2 × 2 pixels. */
const INPUTS = 12
export const OUTPUTS = 24
const SCALE_OUTPUTS = 8
/** In pixels: the sides of a tile are multiples of this. */
export const GRAIN = 1 << CHANNELS.length
const PAGE = 65_536

/** Floats by row, column and channel. `at` is that of the first cell, which has a rim of zeros round it. */
export interface Plane {
  readonly at: number
  readonly columns: number
  readonly rows: number
  readonly channels: number
  readonly rowLength: number
}

interface Layer extends LayerShape {
  readonly kernel: Kernel
  readonly weightsAt: number
}

const shapeOf = (inputs: number, outputs: number, side = 3, isRectified = true): LayerShape => ({
  inputs,
  outputs,
  side,
  isRectified,
})

const SHAPES = [
  ...CHANNELS.flatMap((channels, level) => [
    shapeOf(CHANNELS[level - 1] ?? INPUTS, channels),
    shapeOf(channels, channels),
  ]),
  shapeOf(CHANNELS[4], CHANNELS[4]),
  ...[3, 2, 1, 0].flatMap((level) => [
    shapeOf(CHANNELS[level + 1], CHANNELS[level], 1),
    shapeOf(CHANNELS[level], CHANNELS[level]),
  ]),
  shapeOf(CHANNELS[0], OUTPUTS, 1, false),
  shapeOf(CHANNELS[4], SCALE_OUTPUTS, 1, false),
]

/** Kept, as the engine optimizes its code while it runs. Each `Network` has its own memory, which goes with it. */
let compiled: Promise<WebAssembly.Module> | undefined

export class Network {
  /** Read it anew after `run`. */
  floats: Float32Array
  private readonly layers: Layer[]
  private readonly weightsEnd: number
  private top = 0

  static async load(): Promise<Network> {
    compiled ??= WebAssembly.compile(assemble(SHAPES))
    const memory = new WebAssembly.Memory({ initial: 1 })
    // Loaded apart, since bundlers warn of a file of over 500 KB.
    const halves = await Promise.all([import('./weights-1.js'), import('./weights-2.js')])
    const weights = fromBase64(halves.map(({ WEIGHTS }) => WEIGHTS).join(''))
    return new Network(memory, await WebAssembly.instantiate(await compiled, { plan: { memory } }), weights)
  }

  private constructor(
    private readonly memory: WebAssembly.Memory,
    { exports }: WebAssembly.Instance,
    weights: Uint8Array,
  ) {
    const stored = new DataView(weights.buffer, weights.byteOffset)
    let offset = 0
    this.floats = new Float32Array(memory.buffer)
    this.layers = SHAPES.map((shape, index) => {
      const { inputs, outputs, side } = shape
      const taps = side * side * inputs
      const weightsAt = this.reserve((taps + 1) * outputs)
      for (let output = 0; output < outputs; output++) {
        const step = stored.getFloat32(offset + FLOAT * output, true)
        const lane = output % CHANNELS_AT_ONCE
        const at = weightsAt + (output - lane) * (taps + 1) + lane
        this.floats[at] = stored.getFloat32(offset + FLOAT * (outputs + output), true)
        for (let tap = 0; tap < taps; tap++)
          this.floats[at + CHANNELS_AT_ONCE * (tap + 1)] =
            step * stored.getInt8(offset + (2 * FLOAT + tap) * outputs + output)
      }
      offset += (2 * FLOAT + taps) * outputs
      return { ...shape, kernel: exports[index] as Kernel, weightsAt }
    })
    this.weightsEnd = this.top
  }

  /**
   * `scores` has `OUTPUTS` for each cell of a tile. The first channel of `scales` has, for each square of `GRAIN` pixels, the
   * logarithm of how much too wide its doors are. Where the tile reaches past the picture, the last row and column are repeated.
   */
  run(picture: RgbPicture, left: number, top: number, width: number, height: number): { scores: Plane; scales: Plane } {
    this.top = this.weightsEnd
    const layers = this.layers.values()
    const apply = (plane: Plane): Plane => this.convolve(layers.next().value as Layer, plane)
    const skips = [apply(apply(this.inkOf(picture, left, top, width / 2, height / 2)))]
    while (skips.length < CHANNELS.length) skips.push(apply(apply(this.pooled(skips[skips.length - 1]))))
    const bottom = apply(skips.pop() as Plane)
    let plane = bottom
    for (const skip of skips.reverse()) plane = apply(this.addDoubled(apply(plane), skip))
    return { scores: apply(plane), scales: apply(bottom) }
  }

  private reserve(length: number): number {
    const lacking = FLOAT * (this.top + length) - this.memory.buffer.byteLength
    if (lacking > 0) {
      this.memory.grow(Math.ceil(lacking / PAGE))
      this.floats = new Float32Array(this.memory.buffer)
    }
    this.top += length
    return this.top - length
  }

  /** Its rows have room for what a kernel writes past their ends. */
  private planeOf(columns: number, rows: number, channels: number): Plane {
    const rowLength = (columns + 1 + PIXELS_AT_ONCE) * channels
    const start = this.reserve((rows + 2) * rowLength)
    this.floats.fill(0, start, this.top)
    return { at: start + rowLength + channels, columns, rows, channels, rowLength }
  }

  private inkOf({ width, height, data }: RgbPicture, left: number, top: number, columns: number, rows: number): Plane {
    const plane = this.planeOf(columns, rows, INPUTS)
    const { floats } = this
    for (let y = 0; y < 2 * rows; y++) {
      const from = Math.min(height - 1, top + y) * width
      const to = plane.at + (y >> 1) * plane.rowLength + 6 * (y & 1)
      for (let x = 0; x < 2 * columns; x++) {
        const pixel = 3 * (from + Math.min(width - 1, left + x))
        const at = to + INPUTS * (x >> 1) + 3 * (x & 1)
        for (let color = 0; color < 3; color++) floats[at + color] = (255 - data[pixel + color]) / 255
      }
    }
    return plane
  }

  private convolve({ kernel, weightsAt, outputs, side }: Layer, from: Plane): Plane {
    const to = this.planeOf(from.columns, from.rows, outputs)
    const corner = from.at - (side >> 1) * (from.rowLength + from.channels)
    for (let row = 0; row < to.rows; row++) {
      const start = to.at + row * to.rowLength
      const end = start + to.columns * outputs
      kernel(
        FLOAT * (corner + row * from.rowLength),
        FLOAT * from.rowLength,
        FLOAT * weightsAt,
        FLOAT * start,
        FLOAT * end,
      )
      this.floats.fill(0, end, end + outputs)
    }
    return to
  }

  /** The largest of each 2 × 2 cells. */
  private pooled({ at, columns, rows, channels, rowLength }: Plane): Plane {
    const to = this.planeOf(columns / 2, rows / 2, channels)
    // Floats that are not negative are in the order of their bits, and integers compare faster.
    const bits = new Int32Array(this.memory.buffer)
    for (let row = 0; row < to.rows; row++)
      for (let column = 0; column < to.columns; column++) {
        let from = at + 2 * (row * rowLength + column * channels)
        const start = to.at + row * to.rowLength + column * channels
        for (let channel = 0; channel < channels; channel++, from++)
          bits[start + channel] = Math.max(
            bits[from],
            bits[from + channels],
            bits[from + rowLength],
            bits[from + rowLength + channels],
          )
      }
    return to
  }

  /** Adds each cell of one plane to 2 × 2 cells of another, and returns that. */
  private addDoubled(from: Plane, to: Plane): Plane {
    const { floats } = this
    const { channels } = to
    for (let row = 0; row < to.rows; row++)
      for (let column = 0; column < to.columns; column++) {
        const source = from.at + (row >> 1) * from.rowLength + (column >> 1) * channels
        const target = to.at + row * to.rowLength + column * channels
        for (let channel = 0; channel < channels; channel++) floats[target + channel] += floats[source + channel]
      }
    return to
  }
}
