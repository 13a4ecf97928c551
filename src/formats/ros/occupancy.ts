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

export interface OccupancyRule {
  /** One value a pixel, row by row from the top. */
  values: Uint8Array
  /** Whether the picture has the gray that usually means unknown, and the thresholds made it free. */
  freesUnknownGray: boolean
}

export function occupancyOf({ data }: Pixels, settings: RosSettings): OccupancyRule {
  const { mode, negate } = settings
  const channels = mode === 'trinary' && hasTransparency(data) ? 4 : 3
  const bySum = Uint8Array.from({ length: channels * FULL + 1 }, (_, sum) =>
    occupancyAt(sum / channels / FULL, settings),
  )
  const values = new Uint8Array(data.length / 4)
  let freesUnknownGray = false
  for (let pixel = 0, at = 0; pixel < values.length; pixel++, at += 4) {
    const color = data[at] + data[at + 1] + data[at + 2]
    const alpha = data[at + 3]
    const value = mode === 'scale' && alpha < FULL ? UNKNOWN : bySum[channels === 4 ? color + alpha : color]
    values[pixel] = value
    if (color === 3 * UNKNOWN_GRAY && value === FREE && !negate) freesUnknownGray = true
  }
  return { values, freesUnknownGray }
}

/** `shade` runs from 0 for black to 1 for white. */
function occupancyAt(shade: number, { mode, negate, occupiedThreshold, freeThreshold }: RosSettings): number {
  if (mode === 'raw') {
    const level = Math.round(shade * FULL)
    return level <= OCCUPIED ? level : UNKNOWN
  }
  const share = negate ? shade : 1 - shade
  if (share > occupiedThreshold) return OCCUPIED
  if (share < freeThreshold) return FREE
  if (mode === 'trinary') return UNKNOWN
  return roundToEven(((share - freeThreshold) / (occupiedThreshold - freeThreshold) || 0) * OCCUPIED)
}

function roundToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)
}

function hasTransparency(data: Pixels['data']): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] < FULL) return true
  return false
}
