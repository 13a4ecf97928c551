import { checkOptionNames, checkPositive, invalidOption, isRecord } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import type { WorldOptions } from '../world/world.js'

/** How to read a map file. */
export interface ReadOptions extends WorldOptions {
  /** What messages call the file. Default: its path, or the name of a `File`. */
  name?: string
  /** Meters in one world unit: `metersPerUnit` by the name of the command's flag. Default: a cell is one meter. */
  scale?: number
}

const READ_OPTIONS: ReadonlySet<string> = new Set([
  'legend',
  'cellSize',
  'origin',
  'yAxis',
  'hex',
  'metersPerUnit',
  'scale',
  'name',
])

/** Checks the options, and gives those that the world takes. */
export function worldOptionsOf(options: ReadOptions, owner: string): WorldOptions {
  checkOptionNames(options, READ_OPTIONS, owner)
  const { name, scale, ...worldOptions } = options
  const { legend, metersPerUnit } = worldOptions
  checkName(name)
  if (legend !== undefined && (!isRecord(legend) || legend instanceof Map)) {
    throw invalidOption('legend', 'a plain object such as { "~": { name: "water", cost: 3 } }', legend)
  }
  if (scale === undefined) return worldOptions
  if (metersPerUnit !== undefined) {
    throw new WayfolkError('invalid-option', 'scale and metersPerUnit are two names of one option. Give only one.')
  }
  return { ...worldOptions, metersPerUnit: checkPositive(scale, 'scale') }
}

export function checkName(name: unknown): void {
  if (name !== undefined && typeof name !== 'string') throw invalidOption('name', 'some text', name)
}
