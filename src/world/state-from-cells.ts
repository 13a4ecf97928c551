import { checkOptionNames } from '../base/check.js'
import type { Cell, CellGrid } from './cell-grid.js'
import { Floor } from './floor.js'
import { Frame, type FrameOptions } from './frame.js'
import { type Legend, SymbolReader } from './legend.js'
import {
  type CellValue,
  type GridSize,
  gridFromCallback,
  gridFromMatrix,
  gridFromRows,
  gridFromVoxels,
} from './read-cells.js'
import { TerrainTable } from './terrain.js'
import { type PolygonTables, WorldState } from './world-state.js'

/** Options of a world that is made from cells. */
export interface WorldOptions extends FrameOptions {
  /** Terrains by their symbol in the map, beside the usual ones. Default: no others. */
  legend?: Legend
  /** How many meters one world unit is. Default: a cell is one meter. */
  metersPerUnit?: number
}

const WORLD_OPTIONS: ReadonlySet<string> = new Set([
  'legend',
  'cellSize',
  'origin',
  'yAxis',
  'hex',
  'axes',
  'metersPerUnit',
])
const TEXT_SYMBOLS = { '.': 'ground', ' ': 'ground', '#': 'wall' }
const NUMBER_SYMBOLS = { 0: 'ground', 1: 'wall' }
const VOXEL_SYMBOLS = { ...TEXT_SYMBOLS, ...NUMBER_SYMBOLS }
const CALLBACK_SYMBOLS = { ...NUMBER_SYMBOLS }

/** Without a legend, symbols mean the same in every world, and a small map is read sooner than its reader is made. */
const plainReaders = new Map<object, SymbolReader>()

/** @internal */
export function stateFromRows(
  rows: string | readonly string[],
  options: WorldOptions,
  tables: PolygonTables,
): WorldState {
  return readState('World.fromRows', options, tables, TEXT_SYMBOLS, (symbols) => gridFromRows(rows, symbols))
}

/** @internal */
export function stateFromMatrix(
  matrix: readonly ArrayLike<CellValue>[],
  options: WorldOptions,
  tables: PolygonTables,
): WorldState {
  return readState('World.fromMatrix', options, tables, NUMBER_SYMBOLS, (symbols) => gridFromMatrix(matrix, symbols))
}

/** @internal */
export function stateFromVoxels(
  layers: readonly (readonly ArrayLike<CellValue>[] | string)[],
  options: WorldOptions,
  tables: PolygonTables,
): WorldState {
  return readState('World.fromVoxels', options, tables, VOXEL_SYMBOLS, (symbols) => gridFromVoxels(layers, symbols))
}

/** @internal */
export function stateFromCallback(
  size: GridSize,
  valueAt: (cell: Cell) => CellValue,
  options: WorldOptions,
  tables: PolygonTables,
): WorldState {
  return readState('World.fromCallback', options, tables, CALLBACK_SYMBOLS, (symbols, terrains) => {
    for (const { name } of terrains.list()) if (symbols.find(name) === undefined) symbols.add(name, terrains.idOf(name))
    return gridFromCallback(size, valueAt, symbols)
  })
}

function readState(
  owner: string,
  options: WorldOptions,
  tables: PolygonTables,
  defaults: Readonly<Record<string, string>>,
  readGrid: (symbols: SymbolReader, terrains: TerrainTable) => CellGrid,
): WorldState {
  checkOptionNames(options, WORLD_OPTIONS, owner)
  const terrains = new TerrainTable()
  const isPlain = options.legend === undefined
  const symbols = (isPlain && plainReaders.get(defaults)) || new SymbolReader(terrains, defaults, options.legend)
  if (isPlain) plainReaders.set(defaults, symbols)
  const grid = readGrid(symbols, terrains)
  const floor = new Floor(undefined, grid, new Frame(grid, options), terrains)
  return new WorldState([floor], terrains, tables)
}
