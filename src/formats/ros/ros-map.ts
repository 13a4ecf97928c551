// A ROS occupancy map: a YAML file that names a picture and says how to read it. In meters, with y up.
import { checkFlag } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { cos, sin } from '../../base/math.js'
import type { FrameOptions } from '../../world/frame.js'
import type { Legend } from '../../world/legend.js'
import { World, type WorldOptions } from '../../world/world.js'
import type { Format, Reader } from '../format.js'
import type { Input } from '../input.js'
import { refuseFrameOptions } from '../own-frame.js'
import { decodePictureFile } from '../pictures/decode.js'
import { splitLines } from '../text.js'
import { FREE, OCCUPIED, occupancyOf, UNKNOWN } from './occupancy.js'
import { parseYaml, type RosSettings, rosSettingsOf } from './settings.js'

const KEY =
  /(?:^|[{,])[ \t]*'?(?:image|resolution|occupied_thresh|free_thresh)'?[ \t]*:|^"(?:image|resolution)"[ \t]*:/m
const OVERRULED_OPTIONS = ['threshold', 'wallColor', 'floorColor', 'invert', 'colors', 'outside', 'plan'] as const
/** In bytes: how far keys are looked for behind opening comments. */
const LONGEST_COMMENT = 1 << 18
/** In radians. A smaller yaw is left over from rounding, and moves nothing by a millimeter in a kilometer. */
const LEAST_YAW = 1e-6

export const rosMap: Format = {
  description: 'ROS maps',
  // Text inside JSON or XML may look like a key.
  recognizes: ({ isText, headText }) => isText && !/^\s*(<|\[|\{\s*")/.test(headText) && KEY.test(headText),
  read: async (input, options, reader) => readRosFields(await parseYaml(input), input, options, reader),
}

/** Comments may fill the head, and then look like the rows of a text map. */
export async function isRosMapBehindComments(input: Input): Promise<boolean> {
  if (!input.isText || !splitLines(input.headText).every((line) => /^\s*(#|%|-*\s*$)/.test(line))) return false
  return KEY.test((await input.openingText(LONGEST_COMMENT)).replace(/#.*/g, ''))
}

export async function readRosFields(
  fields: Record<string, unknown>,
  input: Input,
  options: WorldOptions,
  reader: Reader,
): Promise<World> {
  const settings = rosSettingsOf(fields, input)
  refuseFrameOptions(input, options)
  const notes: string[] = []
  const pixels = await decodePictureFile(await openPicture(input, settings.image, notes), reader)
  const values = occupancyOf(pixels, settings, checkFlag(reader.options.unknownGray ?? true, 'unknownGray'))
  const { width, height } = pixels
  const rows = Array.from({ length: height }, (_, row) => values.subarray(row * width, (row + 1) * width))
  const partial = partialValuesIn(values)
  const world = World.fromMatrix(rows, {
    ...frameOf(settings, height, reader),
    yAxis: 'up',
    metersPerUnit: options.metersPerUnit ?? 1,
    legend: { ...legendFor(partial), ...options.legend },
  })
  if (partial.length > 0) notes.push('Partly occupied cells can be crossed, and cost more: "occupancy 40" costs 1.4.')
  if (Number.isNaN(settings.origin.yaw)) notes.push("The origin's yaw is not a number, so it was read as 0.")
  reader.claim([...OVERRULED_OPTIONS, 'unknownGray'])
  const overruled = OVERRULED_OPTIONS.filter((name) => reader.options[name] !== undefined)
  if (overruled.length > 0) notes.push(`A ROS map is read by its YAML, so ${listChoices(overruled)} had no effect.`)
  world.notes.push(...notes)
  world.state.wallRule = wallRuleOf(settings)
  return world
}

/** The yaw turns the picture counterclockwise round its lower left corner. Turned cells count from the upper left one. */
function frameOf({ resolution, origin: { x, y, yaw } }: RosSettings, rows: number, reader: Reader): FrameOptions {
  const isTurned = Math.abs(yaw) > LEAST_YAW && !reader.keepsVersion1("The ROS map's yaw was ignored")
  if (!isTurned) return { cellSize: resolution, origin: { x, y } }
  const column = { x: resolution * cos(yaw), y: resolution * sin(yaw) }
  const row = { x: column.y, y: -column.x }
  return { axes: { column, row }, origin: { x: x - rows * row.x, y: y - rows * row.y } }
}

/** Map savers often write the full path on the robot, which a copy of the map then keeps. */
async function openPicture(input: Input, path: string, notes: string[]): Promise<Input> {
  try {
    return await input.sibling(path)
  } catch (error) {
    const name = /^(?:~?\/(?!\/)|[a-z]:[\\/])(?:.*[\\/])?(.+)$/i.exec(path)?.[1]
    if (name === undefined || !(error instanceof WayfolkError) || error.code !== 'cannot-read') throw error
    const beside = await input.sibling(name).catch(() => Promise.reject(error))
    notes.push(`The picture is not at ${describe(path)}, so ${describe(name)} beside the YAML file was read.`)
    return beside
  }
}

function partialValuesIn(values: Uint8Array): number[] {
  const isPresent = new Uint8Array(256)
  for (let at = 0; at < values.length; at++) isPresent[values[at]] = 1
  return Array.from({ length: OCCUPIED - 1 }, (_, at) => at + 1).filter((value) => isPresent[value])
}

function legendFor(partial: readonly number[]): Legend {
  const terrains = partial.map((value) => [value, { name: `occupancy ${value}`, cost: (OCCUPIED + value) / OCCUPIED }])
  return {
    [FREE]: 'ground',
    [OCCUPIED]: 'wall',
    [UNKNOWN]: { name: 'unknown', blocked: true },
    ...Object.fromEntries(terrains),
  }
}

function wallRuleOf({ mode, occupiedThreshold, freeThreshold }: RosSettings): string {
  const rule = {
    trinary: `occupancy from ${occupiedThreshold} is wall, up to ${freeThreshold} is ground, and the rest is "unknown"`,
    scale: `occupancy from ${occupiedThreshold} is wall, and what is transparent is "unknown"`,
    raw: 'the value 100 is wall, and higher ones are "unknown"',
  }[mode]
  return `By the map's YAML, ${rule}, which blocks unless it is given a cost.`
}
