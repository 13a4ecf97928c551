// The YAML half of a ROS map. Values are converted as loosely as Nav2's parser does: "0.05" is a number, and "no" is false.
import { isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import type { WayfolkError } from '../../base/errors.js'
import type { Input } from '../input.js'
import { textOf } from '../parse-json.js'
import { splitLines } from '../text.js'

const MODES = ['trinary', 'scale', 'raw'] as const
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
/** As C and YAML print it. Map savers write it for the yaw of a map that came without an orientation. */
const NOT_A_NUMBER = /^[+-]?\.?nan(\(\w*\))?$/

/** In characters. A map's YAML has seven keys, and the parser is slow on a large file. */
const LONGEST_YAML = 65_536

export interface RosSettings {
  image: string
  /** Meters in one pixel. */
  resolution: number
  /** The lower left corner in meters, and a turn in radians, which may be `NaN`. */
  origin: { x: number; y: number; yaw: number }
  negate: boolean
  /** Shares of occupancy, from 0 to 1. */
  occupiedThreshold: number
  freeThreshold: number
  mode: (typeof MODES)[number]
}

export async function parseYaml(input: Input): Promise<Record<string, unknown>> {
  // OpenCV's writer opens with a directive that is no YAML.
  const text = splitLines((await textOf(input)).replace(/^%YAML:.*/, '')).join('\n')
  if (text.length > LONGEST_YAML) {
    throw input.error('too-large', "This is too long for a ROS map's YAML. Keep only the keys of the map.")
  }
  const { parse } = await import('yaml')
  let fields: unknown
  try {
    fields = parse(text, { schema: 'failsafe', logLevel: 'error' })
  } catch (error) {
    const { message, linePos } = error as Error & { linePos?: [{ line: number }] }
    const [fault] = message.split(/ at line \d|\n/)
    throw input.error('broken-file', `The YAML is broken: ${fault}. Correct it.`, linePos?.[0].line)
  }
  if (isRecord(fields)) return fields
  throw input.error('broken-file', 'A ROS map is lines such as "image: map.pgm", with a space after each colon.')
}

export function rosSettingsOf(fields: Record<string, unknown>, input: Input): RosSettings {
  const refuse = (key: string, wanted: string): WayfolkError => {
    const value = fields[key]
    if (value === undefined) return input.error('broken-file', `The ROS map has no "${key}". Add it, as ${wanted}.`)
    const line = splitLines(input.headText).findIndex((text) => text.trimStart().startsWith(`${key}:`)) + 1
    const found = Array.isArray(value) ? `[${value.slice(0, 6).map(describe).join(', ')}]` : describe(value)
    return input.error('broken-file', `"${key}" must be ${wanted}, not ${found}.`, line || undefined)
  }
  const thresholdOf = (key: string): number => {
    const share = numberOf(fields[key])
    if (share >= 0 && share <= 1) return share
    throw refuse(key, 'a number from 0 to 1')
  }

  const { image } = fields
  if (typeof image !== 'string' || image === '') throw refuse('image', "a picture's path")
  const resolution = numberOf(fields.resolution)
  if (!(resolution > 0)) throw refuse('resolution', 'the meters in one pixel, such as 0.05')
  const listed: unknown[] = Array.isArray(fields.origin) ? fields.origin : []
  const origin = listed.map(numberOf)
  const isBroken = (value: number, at: number): boolean =>
    Number.isNaN(value) && !(at === 2 && NOT_A_NUMBER.test(wordOf(listed[at])))
  if (origin.length !== 3 || origin.some(isBroken)) throw refuse('origin', 'three numbers, [x, y, yaw]')
  const negate = flagOf(fields.negate)
  if (negate === undefined) throw refuse('negate', '0, 1, true or false')
  const mode = MODES.find((name) => name === wordOf(fields.mode ?? 'trinary'))
  if (mode === undefined) throw refuse('mode', 'trinary, scale or raw')
  return {
    image,
    resolution,
    origin: { x: origin[0], y: origin[1], yaw: origin[2] },
    negate,
    occupiedThreshold: thresholdOf('occupied_thresh'),
    freeThreshold: thresholdOf('free_thresh'),
    mode,
  }
}

function wordOf(value: unknown): string {
  return typeof value === 'object' ? '' : String(value).toLowerCase()
}

function numberOf(value: unknown): number {
  const number = NUMBER.test(wordOf(value)) ? Number(value) : Number.NaN
  return Number.isFinite(number) ? number : Number.NaN
}

function flagOf(value: unknown): boolean | undefined {
  const word = wordOf(value)
  if (/^(false|no|n|off|[+-]?0+)$/.test(word)) return false
  return /^(true|yes|y|on|[+-]?\d+)$/.test(word) ? true : undefined
}
