/** How a map and its edits cross to a worker: as plain data, with all that routes depend on and nothing else. */

import type { Polygon } from '../../geometry/polygons/polygon.js'
import type { CellBox } from '../../world/cell-grid.js'
import type { EdgeImage } from '../../world/edge-table.js'
import type { FrameOptions } from '../../world/frame.js'
import type { GraphEdit } from '../../world/graph-store.js'
import type { Link } from '../../world/links.js'
import type { NodeImage } from '../../world/node-table.js'
import type { Place } from '../../world/place-key.js'
import type { Terrain } from '../../world/terrain.js'

type PolygonImage = Pick<Polygon, 'rings' | 'scale'>

/** Entries of a table in its order. One without a value was removed. */
export type TableChanges<Key, Value> = readonly (readonly [Key, Value | undefined])[]

export interface FloorImage {
  readonly name: string | undefined
  readonly size: readonly [columns: number, rows: number, layers: number]
  readonly frame: FrameOptions
  /** The painted terrain, border included. */
  readonly cells: Uint8Array
  readonly closedSides: ReadonlyMap<number, number>
  readonly hasShapes: boolean
  readonly area: PolygonImage | undefined
}

export interface FloorPatch {
  /** The floor's index. */
  readonly floor: number
  readonly boxes: readonly CellBox[]
  /** The painted terrain of each box in turn, row by row, through all layers. */
  readonly cells: Uint8Array
  /** By cell, for those whose sides have changed. */
  readonly closedSides: ReadonlyMap<number, number>
  readonly hasShapes: boolean
}

/** Each is left out if it has not changed. */
export interface WorldTables {
  terrains?: readonly Terrain[]
  obstacles?: TableChanges<number, PolygonImage & { readonly floor: string | undefined }>
  links?: TableChanges<number, Link>
  linkKinds?: readonly string[]
  places?: TableChanges<string, Readonly<Place>>
}

export interface WorldImage {
  readonly kind: 'world'
  readonly floors: readonly FloorImage[]
  readonly tables: WorldTables
  readonly wallRule: string | undefined
}

export interface WorldPatch {
  readonly kind: 'world-patch'
  readonly floors: readonly FloorPatch[]
  readonly tables: WorldTables
}

export interface GraphImage {
  readonly kind: 'graph'
  readonly directed: boolean
  readonly yAxis: 'down' | 'up'
  readonly terrains: readonly Terrain[]
  readonly nodes: NodeImage
  readonly edges: EdgeImage
}

export interface GraphPatch {
  readonly kind: 'graph-patch'
  readonly terrains: readonly Terrain[] | undefined
  readonly edits: readonly GraphEdit[]
}

export type Image = WorldImage | GraphImage
export type Patch = WorldPatch | GraphPatch

/** Follows the edits of a map on the thread that owns it. */
export interface Recorder {
  /** Rises with every edit that a copy needs. */
  readonly version: number
  /** A copy of the map as it is now. */
  image(): Image
  /** What has changed since the last call, or `undefined` if so much has that an image must take its place. */
  patch(): Patch | undefined
  stop?(): void
}

/** About what a small object, such as a point or an edit, takes in memory. */
const BYTES_PER_RECORD = 64

/** A rough measure, to tell when patches have outgrown their image. */
export function bytesOf(change: Image | Patch): number {
  if (change.kind === 'graph') return 2 * (change.nodes.positions.byteLength + change.edges.arcs.byteLength)
  if (change.kind === 'graph-patch')
    return BYTES_PER_RECORD * (2 + change.edits.length + (change.terrains?.length ?? 0))
  let [bytes, records] = [0, 4]
  for (const floor of change.floors) {
    bytes += floor.cells.length
    records += 4 + floor.closedSides.size + ('boxes' in floor ? floor.boxes.length : 0)
  }
  for (const table of Object.values(change.tables)) records += table.length
  for (const [, obstacle] of change.tables.obstacles ?? [])
    for (const ring of obstacle?.rings ?? []) records += ring.length
  return bytes + BYTES_PER_RECORD * records
}
