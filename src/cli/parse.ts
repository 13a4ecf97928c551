// Turns the text of flags into values. Whether a value is allowed is for the library to say.
import { InvalidArgumentError } from 'commander'
import type { GridSize, Legend, Point, TerrainDefinition } from '../index.js'

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const BLOCKED = /^(blocked|infinity|inf)$/i
const SEE_THROUGH = /^see-?through$/i

export function parseNumber(text: string): number {
  if (DECIMAL.test(text.trim())) return Number(text)
  throw new InvalidArgumentError('Give a number, such as 2 or 0.5.')
}

/** `X,Y` or `X,Y,Z`, and then perhaps `@FLOOR`. */
export function parsePoint(text: string): Point {
  const [, numbers = '', floor] = /^([^@]*)(?:@(.+))?$/.exec(text) ?? []
  const parts = numbers.replace(/^\((.*)\)$/, '$1').split(',')
  if (parts.length < 2 || parts.length > 3 || !parts.every((part) => DECIMAL.test(part.trim()))) {
    throw new InvalidArgumentError('Give a point as X,Y, such as 3,2 or -1.5,0.25, or as X,Y,Z or X,Y@FLOOR.')
  }
  const [x, y, z] = parts.map(Number)
  return { x, y, ...(z === undefined ? {} : { z }), ...(floor === undefined ? {} : { floor }) }
}

export function addText(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text]
}

export interface Named {
  name: string
  value: string
}

export function addNamed(text: string, earlier: readonly Named[] = []): Named[] {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? []
  if (name === undefined) throw new InvalidArgumentError('Give a name, then =, then what it stands for.')
  return [...earlier, { name, value }]
}

/** A link whose ends are yet to be found on the map. */
export interface LinkText {
  kind: string
  from: string
  to: string
  cost?: number
  meters?: number
  seconds?: number
}

export function addLink(text: string, earlier: readonly LinkText[] = []): LinkText[] {
  const [, kind, from, to, cost] = /^([^:]+):([^:]+):([^:]+)(?::([^:]+))?$/.exec(text) ?? []
  const [, amount = '', unit] = /^(.+?) ?([ms])$/.exec(cost ?? '') ?? []
  if (DECIMAL.test(amount))
    return [...earlier, { kind, from, to, [unit === 'm' ? 'meters' : 'seconds']: Number(amount) }]
  if (kind === undefined || (cost !== undefined && !isCost(cost))) {
    throw new InvalidArgumentError(
      'Give KIND:FROM:TO or KIND:FROM:TO:COST, such as stairs:3,2:3,2@upper:8. A cost may be 12m or 30s.',
    )
  }
  return [...earlier, { kind, from, to, cost: cost === undefined ? undefined : costOf(cost) }]
}

export function parseSize(text: string): GridSize {
  const [, columns, rows = columns] = /^(\d+)(?:[x×,](\d+))?$/i.exec(text) ?? []
  if (columns !== undefined) return { columns: Number(columns), rows: Number(rows) }
  throw new InvalidArgumentError('Give COLUMNSxROWS, such as 2x3.')
}

export function addNames(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())]
}

/** `water=3,mud=2`, or the same as JSON. */
export function addCosts(text: string, earlier: Readonly<Record<string, number>> = {}): Record<string, number> {
  if (isJson(text)) return { ...earlier, ...(parseJsonObject(text) as Record<string, number>) }
  const entries = text.split(',').map((entry) => {
    const [, name, cost = ''] = /^\s*(.+?)\s*[=:]\s*([^=:\s]+)\s*$/.exec(entry) ?? []
    if (isCost(cost)) return [name, costOf(cost)]
    throw new InvalidArgumentError('Give TERRAIN=NUMBER, such as water=3 or water=3,mud=1.5.')
  })
  return { ...earlier, ...Object.fromEntries(entries) }
}

/** `~=water:3,T=wall`, or the library's legend as JSON. */
export function addLegend(text: string, earlier: Legend = {}): Legend {
  if (isJson(text)) return { ...earlier, ...(parseJsonObject(text) as Legend) }
  // A comma or an equals sign may itself be a symbol, so entries are matched from the left and not split.
  const matches = [...text.matchAll(/(\d+|.)=([^,:=]+)(?::([^,]+))?(?:, ?(?!=)|,|$)/guy)]
  const isWhole = matches.length > 0 && matches.map(([entry]) => entry).join('') === text
  if (!isWhole || matches.some(([, , , cost]) => cost !== undefined && !traitsOf(cost))) {
    throw new InvalidArgumentError(
      "Give SYMBOL=TERRAIN or SYMBOL=TERRAIN:COST, such as '~=water:3,T=wall'. A cost may be blocked or see-through.",
    )
  }
  const entries = matches.map(([, symbol, name, cost]) => [
    symbol,
    cost === undefined ? (traitsOf(name) ?? { name }) : { name, ...traitsOf(cost) },
  ])
  return { ...earlier, ...Object.fromEntries(entries) }
}

/** What a legend's cost says of a terrain, if it is one. */
function traitsOf(text: string): Partial<TerrainDefinition> | undefined {
  if (SEE_THROUGH.test(text)) return { cost: Infinity, seeThrough: true }
  return isCost(text) ? { cost: costOf(text) } : undefined
}

function isCost(text: string): boolean {
  return DECIMAL.test(text) || BLOCKED.test(text)
}

function costOf(text: string): number {
  return BLOCKED.test(text) ? Infinity : Number(text)
}

export function isJson(text: string): boolean {
  return /^\s*\{(?!=)/.test(text)
}

export function parseJsonObject(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new InvalidArgumentError(`It is not valid JSON (${(error as Error).message}).`)
  }
}
