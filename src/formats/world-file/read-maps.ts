// The cells of a *.wayfolk.json file: one map or several floors, each drawn in place, packed, made of rings, or in
// another file.

import { describe, listChoices } from '../../base/describe.js'
import { checkCellCount } from '../../base/limits.js'
import { setArtwork } from '../../world/artwork.js'
import type { CellGrid } from '../../world/cell-grid.js'
import { setDrawnDoors } from '../../world/drawn-doors.js'
import { Floor } from '../../world/floor.js'
import { stretchOf } from '../../world/floor-scale.js'
import { Frame, type FrameOptions } from '../../world/frame.js'
import { type Legend, SymbolReader } from '../../world/legend.js'
import { POLYGON_TABLES } from '../../world/polygon-tables.js'
import { gridFromRows, gridFromVoxels } from '../../world/read-cells.js'
import { isStandardTerrain, TerrainTable } from '../../world/terrain.js'
import { World, type WorldOptions } from '../../world/world.js'
import { WorldState } from '../../world/world-state.js'
import type { Reader } from '../format.js'
import type { JsonFile } from '../json-file.js'
import type { JsonPath } from '../json-lines.js'
import { type ReadOptions, worldOptionsOf } from '../options.js'
import { FRAME_OPTIONS } from '../own-frame.js'
import { unpackCells } from './packed-cells.js'
import { areaOn, worldOfRings } from './read-rings.js'
import { MAP_FIELDS, type MapEntry, type WorldFile } from './schema.js'
import { readArtwork } from './stored-artwork.js'
import { versionOfFile } from './version-of-file.js'

const DRAWN_SYMBOLS = { '.': 'ground', ' ': 'ground', '#': 'wall' }
const CELL_SOURCES = ['rows', 'layers', 'cells', 'file'] as const

export class MapsReader {
  /** The floors that lie on the globe by their own file. */
  readonly floorsOnGlobe = new Set<string>()
  /** By floor: what its coordinates were multiplied by. */
  readonly stretches = new Map<string, number>()
  private readonly version: number
  private readonly terrains = new TerrainTable()
  private readonly legend: Legend
  private readonly symbols: SymbolReader
  private readonly metersPerUnit: number | undefined

  constructor(
    private readonly document: WorldFile,
    private readonly file: JsonFile,
    options: WorldOptions,
    private readonly reader: Reader,
  ) {
    for (const [index, terrain] of (document.terrains ?? []).entries()) {
      file.at(['terrains', index], () => this.terrains.define(terrain))
    }
    this.version = versionOfFile(document)
    this.legend = { ...document.legend, ...options.legend }
    this.symbols = file.at(['legend'], () => new SymbolReader(this.terrains, DRAWN_SYMBOLS, this.legend))
    this.metersPerUnit = options.metersPerUnit ?? document.metersPerUnit
  }

  async read(): Promise<World> {
    const { document, file } = this
    const { floors } = document
    const declared = (floors ?? [document]).reduce((sum, map) => sum + declaredCellsOf(map), 0)
    file.at([], () => checkCellCount([declared], 'The size that it declares'))
    if (floors === undefined) return this.readFloor(document, [], this.metersPerUnit)
    const stray = MAP_FIELDS.find((field) => document[field] !== undefined)
    if (stray !== undefined) throw file.error('broken-file', 'Beside "floors", this belongs in each floor.', [stray])
    const parts = new Map<string, World>()
    let cells = 0
    for (const [index, floor] of floors.entries()) {
      const path = ['floors', index]
      if (parts.has(floor.name)) {
        throw file.error('duplicate', `There is a floor ${describe(floor.name)} already. Rename one.`, path)
      }
      const part = await this.readFloor(floor, path, this.scaleOf(floor, path))
      cells += part.size.columns * part.size.rows
      file.at(path, () => checkCellCount([cells], 'The sum of the floors'))
      parts.set(floor.name, part)
      if (part.projection !== undefined) this.floorsOnGlobe.add(floor.name)
    }
    return file.at(['floors'], () => this.join([...parts]))
  }

  private join(parts: [string, World][]): World {
    const meters = this.metersPerUnit ?? parts[0][1].metersPerUnit
    for (const [name, part] of parts) {
      if (this.version < 3 && stretchOf(part, meters) !== 1) {
        // The file's points and costs were written for floors that are not stretched.
        part.state.scaleDoubt = Infinity
        part.notes.push(
          `Its scale was ignored, since the world file is of version ${this.version}. "version": 3 changes that.`,
        )
      }
      this.stretches.set(name, stretchOf(part, meters))
    }
    return World.fromFloorList(parts, meters)
  }

  /** From version 3 on, what a floor says of its scale overrules what is said of all. */
  private scaleOf(floor: MapEntry & { metersPerUnit?: number }, path: JsonPath): number | undefined {
    if (this.version >= 3)
      return floor.metersPerUnit ?? this.statedOptions(floor, path).metersPerUnit ?? this.metersPerUnit
    if (floor.metersPerUnit === undefined) return this.metersPerUnit
    const message = 'A scale for each floor came with version 3. Give "version": 3.'
    throw this.file.error('broken-file', message, [...path, 'metersPerUnit'])
  }

  private async readFloor(map: MapEntry, path: JsonPath, meters: number | undefined): Promise<World> {
    const world = await this.readMap(map, path, meters)
    const { artwork, doors } = map
    if (doors !== undefined) setDrawnDoors(world.state.floors[0], doors)
    if (artwork !== undefined && this.reader.options.artwork !== false) {
      this.file.at([...path, 'artwork'], () => setArtwork(world, readArtwork(artwork)))
    }
    return world
  }

  private async readMap(map: MapEntry, path: JsonPath, meters: number | undefined): Promise<World> {
    const { file, terrains } = this
    if (isBareRings(map)) return this.withTerrains(worldOfRings(map, meters, file, path))
    const sources = CELL_SOURCES.filter((field) => map[field] !== undefined)
    if (sources.length !== 1) {
      const message = `A map needs just one of ${listChoices(CELL_SOURCES)}, but this has ${listChoices(sources) || 'none, and no "rings"'}.`
      throw file.error('broken-file', message, path)
    }
    if (map.options !== undefined && map.file === undefined) {
      throw file.error('broken-file', 'Options say how to read a "file". Remove them.', [...path, 'options'])
    }
    if (map.rings !== undefined && (map.file ?? map.layers ?? map.cells?.layers) !== undefined) {
      throw file.error('broken-file', 'Rings go alone, or with flat "rows" or "cells".', [...path, 'rings'])
    }
    const blame = (error: unknown): never => {
      throw file.blame([...path, sources[0]], error)
    }
    if (map.file !== undefined) return this.readOtherFile(map, this.optionsFor(map, path, meters)).catch(blame)
    const grid = await this.gridOf(map).catch(blame)
    return file.at(path, () => {
      const floor = new Floor(undefined, grid, new Frame(grid, frameOptionsOf(map)), terrains)
      if (map.rings !== undefined) floor.shapes = areaOn(floor, map.rings)
      return World.fromState(new WorldState([floor], terrains, POLYGON_TABLES), meters)
    })
  }

  private async gridOf({ rows, layers, cells }: MapEntry): Promise<CellGrid> {
    if (cells !== undefined) return unpackCells(cells, this.terrains.list().length)
    if (layers !== undefined) return gridFromVoxels(layers, this.symbols)
    return gridFromRows(rows ?? [], this.symbols)
  }

  private statedOptions({ options = {} }: MapEntry, path: JsonPath): WorldOptions {
    return this.file.at([...path, 'options'], () => worldOptionsOf(options, 'Reading a file'))
  }

  /** The caller's options are the defaults for every file that is referred to. */
  private optionsFor(map: MapEntry, path: JsonPath, meters: number | undefined): ReadOptions {
    const own: ReadOptions = map.options ?? {}
    const stated = this.statedOptions(map, path)
    // The other file's reader does not know this one's terrains, so a bare name must define its terrain there.
    const legend = Object.entries(this.legend).map(([symbol, entry]) => [
      symbol,
      typeof entry === 'string' ? { name: entry } : entry,
    ])
    const symbols = { ...Object.fromEntries(legend), ...stated.legend }
    return {
      ...this.reader.options,
      ...frameOptionsOf(map),
      ...own,
      // GeoJSON refuses a legend.
      legend: Object.keys(symbols).length > 0 ? symbols : undefined,
      scale: undefined,
      onTiles: undefined,
      metersPerUnit: meters ?? stated.metersPerUnit,
    }
  }

  private async readOtherFile(map: MapEntry, options: ReadOptions): Promise<World> {
    const world = await this.reader.read(await this.file.input.sibling(map.file), options, this.version)
    return this.withTerrains(world)
  }

  private withTerrains(world: World): World {
    for (const terrain of this.terrains.list()) {
      if (!isStandardTerrain(terrain)) world.defineTerrain({ seeThrough: false, ...terrain })
    }
    return world
  }
}

export function isBareRings(map: MapEntry): boolean {
  return map.rings !== undefined && CELL_SOURCES.every((field) => map[field] === undefined)
}

function declaredCellsOf({ cells }: MapEntry): number {
  return cells === undefined ? 0 : cells.columns * cells.rows * (cells.layers ?? 1)
}

function frameOptionsOf(map: MapEntry): FrameOptions {
  return Object.fromEntries(FRAME_OPTIONS.filter((name) => map[name] !== undefined).map((name) => [name, map[name]]))
}
