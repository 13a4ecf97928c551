import type { WayfolkError } from '../../base/errors.js'

export type Properties = ReadonlyMap<string, string>

/** All that can make one kind of thing in one layer a wall: a tile, an IntGrid value, an object, or the layer itself. */
export interface Marks {
  /** The layer's name, then its path, its class and the names of the groups that hold it. None for an IntGrid's art. */
  layers: readonly string[]
  /** Its own, over those of its layer. */
  properties: Properties
  /** An object's name and class, or an entity's identifier and tags. */
  objects: readonly string[]
  /** An IntGrid value's number, name and group; or a tile's id, class, Wang colors and enum tags. */
  values: readonly string[]
  /** Whether it has shapes from Tiled's collision editor. */
  hasShapes?: boolean
  /** Whether it is a hidden draft. */
  isHidden?: boolean
  /** Whether it is an IntGrid value. */
  isIntGrid?: boolean
  /** Why its tileset or template could not be read. */
  missing?: WayfolkError
}

/** The marks of a layer itself, which make its name known even if it is empty. */
export function layerMarks(layers: readonly string[], properties: Properties = new Map()): Marks {
  return { layers, properties, objects: [], values: [] }
}

/** Names match whatever their case. */
export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase()
}

/** Failing that, of a member with this name, such as `body.solid` for `solid`. */
export function propertyOf(properties: Properties, name: string): string | undefined {
  for (const [key, value] of properties) if (isSameName(key, name)) return value
  for (const [key, value] of properties) if (isSameName(key.slice(-name.length - 1), `.${name}`)) return value
  return undefined
}

export function withoutBlanks(names: readonly string[]): string[] {
  return [...new Set(names)].filter((name) => name !== '')
}
