import { checkCost, checkFlag, checkHeadroom, checkOptionNames, invalidOption } from '../base/check.js'
import { Derivable } from '../base/derivable.js'
import { describe, listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { MAX_TERRAINS } from '../base/limits.js'

/** A kind of ground. */
export interface Terrain {
  /** What `terrainAt`, `costs` and `forbid` call it. */
  readonly name: string
  /** The cost of one world unit of travel. `Infinity` where the terrain blocks. */
  readonly cost: number
  /** The room overhead, in meters. Only if it is limited. */
  readonly height?: number
  /** Only if it hides nothing even while it blocks. */
  readonly seeThrough?: boolean
}

/** What a terrain is to be. */
export interface TerrainDefinition {
  /** What `terrainAt`, `costs` and `forbid` call it. */
  name: string
  /**
   * The cost of one world unit of travel: 0, from 1e-12 to 1e18, or `Infinity` to block. Default: the cost that the
   * terrain has, or 1 for a new one.
   */
  cost?: number
  /** The same as a cost of `Infinity`, for JSON. Default `false`. */
  blocked?: boolean
  /** The room overhead, in meters: taller minds keep out. Default: the terrain's own, or `Infinity` for a new one. */
  height?: number
  /** Even while it blocks, it hides nothing, like a river. Default: the terrain's own, or `false` for a new one. */
  seeThrough?: boolean
}

/** The id of the border round every grid. No query can open it, as one can open walls. */
export const OUTSIDE = 0
export const WALL = 1
export const GROUND = 2

const DEFINITION_FIELDS: ReadonlySet<string> = new Set(['name', 'cost', 'blocked', 'height', 'seeThrough'])

/** A world's terrains, by the one-byte id that its cells hold. */
export class TerrainTable extends Derivable {
  readonly names: string[] = ['wall', 'wall', 'ground']
  readonly costs: number[] = [Infinity, Infinity, 1]
  /** In meters. */
  readonly heights: number[] = [Infinity, Infinity, Infinity]
  readonly seeThrough: boolean[] = [false, false, false]
  /** Rises whenever a terrain is added or changed. */
  version = 0
  readonly #ids = new Map<string, number>([
    ['wall', WALL],
    ['ground', GROUND],
  ])

  list(): Terrain[] {
    return [...this.#ids].map(([name, id]) => ({
      name,
      cost: this.costs[id],
      ...(this.heights[id] < Infinity && { height: this.heights[id] }),
      ...(this.seeThrough[id] && { seeThrough: true }),
    }))
  }

  /** Whether a terrain blocks sight. */
  hides(id: number): boolean {
    return this.costs[id] === Infinity && !this.seeThrough[id]
  }

  find(name: string): number | undefined {
    return this.#ids.get(name)
  }

  idOf(name: unknown): number {
    const id = this.#ids.get(name as string)
    if (id !== undefined) return id
    throw new WayfolkError(
      'unknown-terrain',
      `This world has no terrain ${describe(name)}. It has ${listChoices(this.#ids.keys())}; add others with the legend or defineTerrain.`,
    )
  }

  /** Adds a terrain or changes it, and returns its id. */
  define(definition: TerrainDefinition): number {
    const stated = costOf(definition)
    const id = this.#ids.get(definition.name) ?? this.#add(definition.name)
    const cost = stated ?? this.costs[id]
    const { height = this.heights[id], seeThrough = this.seeThrough[id] } = definition
    if (cost === this.costs[id] && height === this.heights[id] && seeThrough === this.seeThrough[id]) return id
    if (id === WALL) {
      throw new WayfolkError(
        'invalid-cost',
        'The terrain "wall" always blocks and hides. Name another terrain, or give one query costs: { wall: … }.',
      )
    }
    this.costs[id] = cost
    this.heights[id] = height
    this.seeThrough[id] = seeThrough
    this.version++
    return id
  }

  #add(name: string): number {
    if (this.#ids.size >= MAX_TERRAINS) {
      throw new WayfolkError(
        'too-large',
        `A world holds at most ${MAX_TERRAINS} terrains, so ${describe(name)} does not fit. Round the costs to fewer values.`,
      )
    }
    const id = this.names.push(name) - 1
    this.costs.push(1)
    this.heights.push(Infinity)
    this.seeThrough.push(false)
    this.#ids.set(name, id)
    this.version++
    return id
  }
}

/** Checks a definition and gives the cost that it states, if it states one. */
export function costOf(definition: TerrainDefinition): number | undefined {
  checkOptionNames(definition, DEFINITION_FIELDS, 'A terrain')
  const { name, cost, blocked, height, seeThrough } = definition
  if (typeof name !== 'string' || name === '') throw invalidOption("A terrain's name", 'some text', name)
  if (height !== undefined) checkHeadroom(height, `terrain ${describe(name)}`)
  if (seeThrough !== undefined) checkFlag(seeThrough, `seeThrough of terrain ${describe(name)}`)
  const stated = cost === undefined ? undefined : checkCost(cost, `terrain ${describe(name)}`)
  return blocked !== undefined && checkFlag(blocked, `blocked of terrain ${describe(name)}`) ? Infinity : stated
}

/** Whether it is as every new world has it. */
export function isStandardTerrain({ name, cost, height, seeThrough }: Terrain): boolean {
  return name === 'wall' || (name === 'ground' && cost === 1 && height === undefined && !seeThrough)
}
