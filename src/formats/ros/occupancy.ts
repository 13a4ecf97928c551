// From pixels to occupancy, by the rules of Nav2's map server (nav2_map_server, map_io).
import type { Pixels } from '../../picture/pixels.js'
import type { RosSettings } from './settings.js'

/** Occupancy is in percent. Unknown is ROS's -1, as a byte. */
export const FREE = 0
export const OCCUPIED = 100
export const UNKNOWN = 255

const FULL = 255
/** The gray that ROS's map savers write for unknown space. */
const UNKNOWN_GRAY = 205

/** One value a pixel, row by row from the top. With `unknownGray`, a map saver's gray is unknown under any thresholds. */
export function occupancyOf({ data }: Pixels, settings: RosSettings, unknownGray: boolean): Uint8Array {
  const { mode, negate } = settings
  const byLevel = Uint8Array.from({ length: FULL + 1 }, (_, level) => occupancyAt(level, settings))
  // No saver negates, and in a negated map that gray is dark enough to be a wall.
  const hasSaversGray = unknownGray && mode === 'trinary' && !negate
  const values = new Uint8Array(data.length / 4)
  for (let pixel = 0, at = 0; pixel < values.length; pixel++, at += 4) {
    const red = data[at]
    const green = data[at + 1]
    const blue = data[at + 2]
    const isSaversGray = hasSaversGray && red === UNKNOWN_GRAY && green === red && blue === red
    const isClear = mode !== 'raw' && data[at + 3] < FULL
    values[pixel] = isSaversGray || isClear ? UNKNOWN : byLevel[lumaOf(red, green, blue)]
  }
  return values
}

/** By Rec. 601, as GraphicsMagick makes a picture gray for Nav2. */
function lumaOf(red: number, green: number, blue: number): number {
  return Math.round(0.299 * red + 0.587 * green + 0.114 * blue)
}

/** `level` runs from 0 for black to 255 for white. Where the thresholds overlap, free wins. */
function occupancyAt(level: number, { mode, negate, occupiedThreshold, freeThreshold }: RosSettings): number {
  if (mode === 'raw') return level <= OCCUPIED ? level : UNKNOWN
  const share = (negate ? level : FULL - level) / FULL
  if (share <= freeThreshold) return FREE
  if (share >= occupiedThreshold) return OCCUPIED
  if (mode === 'trinary') return UNKNOWN
  return Math.round(((share - freeThreshold) / (occupiedThreshold - freeThreshold)) * OCCUPIED)
}
