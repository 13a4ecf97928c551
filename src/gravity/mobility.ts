/** The options of `withGravity`, checked. */
import { checkDistance, checkFlag, checkOptionNames, checkPositive, invalidOption } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { TerrainTable } from '../world/terrain.js'

/** What a body can do under gravity. All sizes are in cells, and an ability that is left out is one that it lacks. */
export interface GravityOptions {
  /** Of the body, which needs so many free cells from its feet up. Default 1. */
  height?: number
  /**
   * How far it jumps, measured level from the cell of take-off to that of landing, and how much higher it can land,
   * which is also the highest obstacle that it clears. Each is at most 32.
   * Default: no jumps; if only one is given, a `distance` of 1 or a `height` of 0.
   */
  jump?: { distance?: number; height?: number } | false
  /** How much lower it can land, off a ledge or from a jump. It may be `Infinity`. Default: the jump's height. */
  drop?: number
  /** The terrains that are ladders. Default: none. */
  climb?: readonly string[]
  /** The terrains that can be stood on, and jumped through from below and from the side. It cannot drop through them. Default: none. */
  platforms?: readonly string[]
  /** Whether it walks up and down steps of one cell, as on stairs and slopes. Default `false`: it jumps and drops. */
  steps?: boolean
}

/** In whole cells, but for the jump's distance. */
export interface Mobility {
  readonly height: number
  /** Both are 0 for a body that does not jump. */
  readonly jumpDistance: number
  readonly jumpHeight: number
  readonly drop: number
  readonly ladders: readonly string[]
  readonly longestLadder: number
  readonly platforms: readonly string[]
  readonly steps: boolean
}

/** In cells. The landings to try grow with the square of a jump, and in voxels with its cube. */
export const LONGEST_JUMP = 32

const OPTION_NAMES: ReadonlySet<string> = new Set<keyof GravityOptions>([
  'height',
  'jump',
  'drop',
  'climb',
  'platforms',
  'steps',
])
const JUMP_FIELDS: ReadonlySet<string> = new Set(['distance', 'height'])

export function readMobility(options: GravityOptions, terrains: TerrainTable): Mobility {
  checkOptionNames(options, OPTION_NAMES, 'withGravity')
  const { height = 1, jump = false, climb = [], platforms = [] } = options
  if (jump !== false) checkOptionNames(jump, JUMP_FIELDS, 'jump')
  const { distance = 1, height: rise = 0 } = jump || { distance: 0 }
  const jumpHeight = Math.floor(checkJump(rise, 'jump.height'))
  const { drop = jumpHeight } = options
  if (!(typeof drop === 'number' && drop >= 0)) throw invalidOption('drop', 'a number of cells, 0 or more', drop)
  const ladders = checkTerrains(climb, 'climb', terrains)
  const blocked = ladders.find((name) => terrains.costs[terrains.idOf(name)] === Infinity)
  if (blocked !== undefined) {
    const advice = 'A body climbs inside the cells of a ladder, so give that terrain a cost.'
    throw new WayfolkError('invalid-option', `climb names ${describe(blocked)}, which is blocked. ${advice}`)
  }
  return {
    height: Math.ceil(checkPositive(height, 'height')),
    jumpDistance: checkJump(distance, 'jump.distance'),
    jumpHeight,
    drop: Math.floor(drop),
    ladders,
    longestLadder: Infinity,
    platforms: checkTerrains(platforms, 'platforms', terrains),
    steps: checkFlag(options.steps, 'steps'),
  }
}

/** Equal for bodies that move alike. */
export function keyOfMobility(mobility: Mobility): string {
  const { height, jumpDistance, jumpHeight, drop, ladders, longestLadder, platforms, steps } = mobility
  return `${[height, jumpDistance, jumpHeight, drop, longestLadder, steps]} ${JSON.stringify([ladders, platforms])}`
}

function checkJump(value: unknown, name: string): number {
  const cells = checkDistance(value, name)
  if (cells <= LONGEST_JUMP) return cells
  throw invalidOption(name, `at most ${LONGEST_JUMP}, since it counts cells and not world units`, value)
}

function checkTerrains(names: unknown, option: string, terrains: TerrainTable): string[] {
  if (!Array.isArray(names) || names.some((name) => typeof name !== 'string'))
    throw invalidOption(option, "a list of terrains' names", names)
  for (const name of names) terrains.idOf(name)
  return [...new Set<string>(names)].sort()
}
