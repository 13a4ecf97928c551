import { invalidOption, isRecord } from '../base/check.js'
import { describe, listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Cell } from './cell-grid.js'
import { costOf, type TerrainDefinition, type TerrainTable } from './terrain.js'

/**
 * What the symbols of a map stand for: a terrain's name, or a terrain's definition.
 * A definition without a name is named after its symbol.
 */
export type Legend = Readonly<Record<string, string | Partial<TerrainDefinition>>>

/** Turns the values in a user's rows into terrain ids. */
export class SymbolReader {
  readonly #ids = new Map<unknown, number>()

  /** Defines the legend's terrains in the table. Its symbols override the defaults. */
  constructor(terrains: TerrainTable, defaults: Readonly<Record<string, string>>, legend: Legend = {}) {
    if (!isRecord(legend) || legend instanceof Map) {
      throw invalidOption('legend', 'a plain object such as { "~": { name: "water", cost: 3 } }', legend)
    }
    const definitions = Object.entries({ ...defaults, ...legend }).map(([symbol, entry]) => ({
      symbol,
      definition: definitionOf(symbol, entry),
    }))
    checkAgreement(definitions.map(({ definition }) => definition))
    for (const { symbol, definition } of definitions) {
      if (definition.cost !== undefined || definition.blocked || typeof legend[symbol] !== 'string') {
        terrains.define(definition)
      }
    }
    for (const { symbol, definition } of definitions) this.add(symbol, terrains.idOf(definition.name))
  }

  /** Lets a symbol stand for a terrain. A number may come as text or as a number, and 0 and 1 as false and true. */
  add(symbol: string, id: number): void {
    this.#ids.set(symbol, id)
    if (String(Number(symbol)) === symbol && symbol !== 'NaN') this.#ids.set(Number(symbol), id)
    if (symbol === '0' || symbol === '1') this.#ids.set(symbol === '1', id)
  }

  find(value: unknown): number | undefined {
    return this.#ids.get(value)
  }

  /** Fills tables of the ids of small numbers and of character codes, with 0 for those that stand for nothing. */
  tabulate(byNumber: Uint8Array, byCode: Uint8Array): void {
    byNumber.fill(0)
    byCode.fill(0)
    for (const [symbol, id] of this.#ids) {
      if (typeof symbol === 'number') byNumber[symbol] = id
      else if (typeof symbol === 'string' && symbol.length === 1) byCode[symbol.charCodeAt(0)] = id
    }
  }

  idAt(value: unknown, { column, row, layer }: Cell): number {
    const id = this.#ids.get(value)
    if (id !== undefined) return id
    const symbols = [...this.#ids.keys()].filter((symbol) => typeof symbol === 'string')
    throw new WayfolkError(
      'unknown-terrain',
      `Column ${column}, row ${row}${layer === undefined ? '' : `, layer ${layer}`} holds ${describe(value)}, which is not in the legend (${listChoices(symbols)}). Add it to the legend, or correct the cell.`,
    )
  }
}

function definitionOf(symbol: string, entry: Legend[string]): TerrainDefinition {
  if (typeof entry === 'string') return { name: entry }
  if (isRecord(entry)) return { ...entry, name: (entry.name as string | undefined) ?? symbol }
  throw invalidOption(`The legend's entry for ${describe(symbol)}`, "a terrain's name or { name, cost }", entry)
}

/** Symbols may share a terrain, but not differ about it. */
function checkAgreement(definitions: readonly TerrainDefinition[]): void {
  for (const [fact, code, read] of [
    ['costs', 'invalid-cost', costOf],
    ['heights', 'invalid-argument', ({ height }: TerrainDefinition) => height],
    ['values of seeThrough', 'invalid-argument', ({ seeThrough }: TerrainDefinition) => seeThrough],
  ] as const) {
    const values = new Map<string, number | boolean>()
    for (const definition of definitions) {
      const value = read(definition)
      if (value === undefined) continue
      const earlier = values.get(definition.name) ?? value
      if (earlier !== value) {
        throw new WayfolkError(
          code,
          `The legend gives ${describe(definition.name)} two ${fact}, ${earlier} and ${value}. Use two names.`,
        )
      }
      values.set(definition.name, value)
    }
  }
}
