import { invalidOption, isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { MAX_COST, MAX_TERRAINS, MIN_COST } from '../../base/limits.js'
import type { Legend } from '../../world/legend.js'
import { costOf, type TerrainDefinition } from '../../world/terrain.js'
import type { Input } from '../input.js'
import { type Marks, type Properties, propertyOf } from './marks.js'

export const GROUND_PAINT = 0
export const WALL_PAINT = 1

/** The property `cost`, or grid-engine's `ge_cost`, which counts only above 1. */
export function costStatedBy(properties: Properties): string | undefined {
  const engineCost = properties.get('ge_cost')
  return propertyOf(properties, 'cost') ?? (Number(engineCost) > 1 ? engineCost : undefined)
}

/** The terrains of a tile map, by the number that its cells are painted with. */
export class TerrainPalette {
  readonly notes = new Set<string>()
  private readonly terrains: TerrainDefinition[] = [{ name: 'ground' }, { name: 'wall' }]
  /** The user's terrains, by the value or layer that each stands for. */
  private readonly given = new Map<string, TerrainDefinition>()

  constructor(
    legend: Legend = {},
    private readonly input: Input,
  ) {
    for (const [key, entry] of Object.entries(legend)) {
      if (typeof entry !== 'string' && !isRecord(entry)) {
        throw invalidOption(`The legend's entry for ${describe(key)}`, "a terrain's name or { name, cost }", entry)
      }
      const terrain: TerrainDefinition = typeof entry === 'string' ? { name: entry } : { name: key, ...entry }
      const cost = costOf(terrain)
      const paint = this.paintOf(terrain.name)
      if (cost !== undefined) this.terrains[paint].cost = cost
      if (terrain.height !== undefined) this.terrains[paint].height = terrain.height
      if (terrain.seeThrough !== undefined) this.terrains[paint].seeThrough = terrain.seeThrough
      this.given.set(key, this.terrains[paint])
    }
  }

  /** The legend of a matrix of paints. */
  get legend(): Legend {
    return Object.fromEntries(this.terrains.entries())
  }

  /** The paint that the user's legend gives a thing, by one of its values or else by its layer. */
  givenPaint({ values, layers }: Marks): number | undefined {
    const key = [...values, ...layers].find((name) => this.given.has(name))
    return key === undefined ? undefined : this.terrains.indexOf(this.given.get(key) as TerrainDefinition)
  }

  /** The paint for a `cost` property. The terrain takes its name from the property `terrain`, or else from `name`. */
  costPaint({ properties }: Pick<Marks, 'properties'>, name: string): number | undefined {
    const text = costStatedBy(properties)
    if (text === undefined) return undefined
    const cost = text.trim() === '' ? Number.NaN : Number(text)
    if (!(cost === 0 || cost === Infinity || (cost >= MIN_COST && cost <= MAX_COST))) {
      this.notes.add(`A property "cost" is ${describe(text)}, which is no cost of 0 or more, so it was left out.`)
      return undefined
    }
    const wanted = propertyOf(properties, 'terrain') || name
    if (wanted === '') return cost === 1 ? GROUND_PAINT : this.paintOf(`cost ${cost}`, cost)
    const namesake = this.terrains.find((terrain) => terrain.name === wanted)
    if (namesake !== undefined && [...this.given.values()].includes(namesake)) return this.paintOf(wanted)
    const isTaken = namesake !== undefined && (wanted === 'wall' || (namesake.cost ?? 1) !== cost)
    return this.paintOf(isTaken ? `${wanted} (cost ${cost})` : wanted, cost)
  }

  paintOf(name: string, cost?: number): number {
    const paint = this.terrains.findIndex((terrain) => terrain.name === name)
    if (paint >= 0) return paint
    if (this.terrains.length < MAX_TERRAINS) return this.terrains.push({ name, cost }) - 1
    throw this.input.error('too-large', `It has more than ${MAX_TERRAINS} terrains. Use fewer costs or values.`)
  }
}
