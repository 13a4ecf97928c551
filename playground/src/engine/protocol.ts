// What the page and the engine's worker tell each other.
import type { GridSize, Link, NamedDistrict, Place, Point, Terrain, World } from 'wayfolk'
import type { Drawing } from 'wayfolk/draw'
import type { FloorSource } from './floor-source.js'

/** The start and the goals that all parts share. There is at least one goal. */
export interface Ends {
  start: Point
  goals: Point[]
}

/** Where a map came from. */
export interface MapSource {
  name: string
  /** The id of the example that it is. */
  example?: string
  /** An expression that makes the world in Node, such as `generateMaze({ columns: 9, rows: 9 })`. */
  code?: string
  /** Is new each time that a map is opened, and lasts through its edits. */
  opening: string
  /** In the order of the world's floors. A world without floors has one. */
  floors: FloorSource[]
}

/** What the page knows of the world. */
export interface MapInfo {
  source: MapSource
  /** Changes when the world is replaced. */
  id: number
  /** Changes when the world is replaced or edited. */
  version: number
  /** Whether the world differs from what its source gives. */
  isEdited: boolean
  kind: World['kind']
  isPolygons: boolean
  size: GridSize
  cellSize: number
  metersPerUnit: number
  floors: string[]
  terrains: Terrain[]
  places: Place[]
  links: Link[]
  districts: NamedDistrict[]
  drawing: Drawing
}

/** A world as a `.wayfolk.json` file, from which a new engine can go on. */
export interface Snapshot extends Pick<MapInfo, 'source' | 'id' | 'version' | 'isEdited'> {
  bytes: Uint8Array<ArrayBuffer>
}

export type EngineEvent =
  | { event: 'map'; map: MapInfo; ends?: Ends }
  | { event: 'snapshot'; snapshot: Snapshot }
  | { event: 'progress'; label: string; share?: number }

export type Commands = Record<string, (...inputs: never[]) => unknown>

export interface PageApi {
  pixelsOfSvg(svg: Uint8Array): Promise<ImageData>
}

export interface EngineApi {
  connect(page: PageApi): void
  call(part: string, command: string, ...inputs: unknown[]): Promise<unknown>
  /** The same, but nothing if another map has replaced the one that the inputs were meant for. */
  view(mapId: number | undefined, part: string, command: string, inputs: unknown[]): Promise<[unknown] | undefined>
  restore(snapshot: Snapshot, shownVersion: number): Promise<void>
}
