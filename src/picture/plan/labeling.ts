/** What the network makes of each pixel of a picture, which it reads a tile at a time. */
import { clamped } from '../../geometry/bounds.js'
import type { Raster } from '../raster.js'
import { DOOR, FLOOR, OUTSIDE, WALL } from './findings.js'
import { GRAIN, type Network, OUTPUTS } from './network.js'
import type { RgbPicture } from './resample.js'

const CLASSES = 5
/** The label of the one pixel round a labeling, which spares its readers any check of bounds. */
export const RIM = 5

/** In pixels: the largest tile, and how much of it on each side only gives context. */
const TILE = 1024
const MARGIN = 96
/** The size that it was trained on. A smaller picture is padded, or its scale would be misjudged. */
const LEAST_TILE = 256
/** Odds are the network's scores times this. */
export const PER_SCORE = 16
/** Scales are counted in steps of a fourth root of 2, up to so many each way. */
const STEPS_PER_SCORE = 4 / Math.LN2
export const MOST_STEPS = 16
/** By twice the logarithm of how sure the network is of a scale: that sureness squared. */
const VOTES = [1, 3, 7, 20, 55]

/** It is one pixel larger than its picture on each side. */
export interface Labeling extends Raster {
  /** By pixel: how far the scores of a door and of a wall lie below the best. */
  readonly doorOdds: Uint8Array
  readonly wallOdds: Uint8Array
  /** On walls, windows and doors, from `-MOST_STEPS` on: how many pixels say that the picture is so many steps too large, a sure one counting for more. */
  readonly scaleVotes: Int32Array
}

/** Where a tile begins, how long it is, and the part of the picture that it answers for. */
interface TileSpan {
  readonly start: number
  readonly length: number
  readonly from: number
  readonly to: number
}

function spansOf(length: number): TileSpan[] {
  const count = Math.max(1, Math.ceil((length - 2 * MARGIN) / (TILE - 2 * MARGIN)))
  const stride = GRAIN * Math.ceil((count > 1 ? length - 2 * MARGIN : length) / count / GRAIN)
  return Array.from({ length: count }, (_, at) => {
    const start = at * stride
    const to = at + 1 < count ? start + stride + MARGIN : length
    return {
      start,
      length: Math.max(LEAST_TILE, Math.min(stride + 2 * MARGIN, GRAIN * Math.ceil((length - start) / GRAIN))),
      from: at > 0 ? start + MARGIN : 0,
      to,
    }
  })
}

/** `afterTile` is told the share that is done, and may give others a turn. */
export async function label(
  network: Network,
  picture: RgbPicture,
  afterTile?: (share: number) => Promise<void>,
): Promise<Labeling> {
  const [width, height] = [picture.width + 2, picture.height + 2]
  const filled = (value: number): Uint8Array => new Uint8Array(width * height).fill(value)
  const scaleVotes = new Int32Array(2 * MOST_STEPS + 1)
  const labeling = { width, height, data: filled(RIM), doorOdds: filled(255), wallOdds: filled(255), scaleVotes }
  const tiles = spansOf(picture.height).flatMap((down) => spansOf(picture.width).map((across) => [across, down]))
  for (const [index, [across, down]] of tiles.entries()) {
    labelTile(network, picture, across, down, labeling)
    await afterTile?.((index + 1) / tiles.length)
  }
  return labeling
}

function labelTile(network: Network, picture: RgbPicture, across: TileSpan, down: TileSpan, labeling: Labeling): void {
  const {
    scores: { at: origin, rowLength },
    scales,
  } = network.run(picture, across.start, down.start, across.length, down.length)
  const { floats } = network
  const { width, data, doorOdds, wallOdds, scaleVotes } = labeling
  for (let y = down.from; y < down.to; y++)
    for (let x = across.from; x < across.to; x++) {
      const cell = origin + ((y - down.start) >> 1) * rowLength + ((x - across.start) >> 1) * OUTPUTS
      const scores = cell + CLASSES * (2 * (y & 1) + (x & 1))
      let best = FLOOR
      for (let other = 1; other < CLASSES; other++) if (floats[scores + other] > floats[scores + best]) best = other
      const pixel = (y + 1) * width + x + 1
      data[pixel] = best
      doorOdds[pixel] = Math.min(255, PER_SCORE * (floats[scores + best] - floats[scores + DOOR]))
      wallOdds[pixel] = Math.min(255, PER_SCORE * (floats[scores + best] - floats[scores + WALL]))
      if (best === FLOOR || best === OUTSIDE) continue
      const [row, column] = [Math.floor((y - down.start) / GRAIN), Math.floor((x - across.start) / GRAIN)]
      const scale = scales.at + row * scales.rowLength + column * scales.channels
      const steps = clamped(Math.round(STEPS_PER_SCORE * floats[scale]), -MOST_STEPS, MOST_STEPS)
      scaleVotes[MOST_STEPS + steps] += VOTES[clamped(Math.round(2 * floats[scale + 1]), 0, VOTES.length - 1)]
    }
}
