import { checkChoice, checkOptionNames, checkPositive, invalidOption, isRecord } from '../base/check.js'
import { describe, tagOf } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { formatPoint, type Point, type PointLike, type Where } from '../geometry/point.js'
import { BOUNDARY_KINDS, type BoundaryKind } from './boundaries.js'
import type { Cell, CellGrid } from './cell-grid.js'
import { extractFloor } from './copy-floor.js'
import type { DistrictDefinition, NamedDistrict } from './districts.js'
import { Floor } from './floor.js'
import { Frame, type FrameOptions } from './frame.js'
import { GRAPH_BRAND } from './graph-store.js'
import { inCells, meanSideOf } from './in-cells.js'
import { joinFloors } from './join-floors.js'
import { type Legend, SymbolReader } from './legend.js'
import type { Link, LinkDefinition } from './links.js'
import type { Obstacle, ObstacleOptions, PolygonLike } from './obstacles.js'
import type { Projection } from './projection.js'
import {
  type CellValue,
  type GridSize,
  gridFromCallback,
  gridFromMatrix,
  gridFromRows,
  gridFromVoxels,
} from './read-cells.js'
import { type PolygonOptions, readPolygons } from './read-polygons.js'
import { type Terrain, type TerrainDefinition, TerrainTable } from './terrain.js'
import { WorldState } from './world-state.js'

/** Options of a world that is made from cells. */
export interface WorldOptions extends FrameOptions {
  /** Terrains by their symbol in the map, beside the usual ones. Default: no others. */
  legend?: Legend
  /** How many meters one world unit is. Default: a cell is one meter. */
  metersPerUnit?: number
}

/** A thin wall between two cells, or a step that leads only from one to the other. The points are the cells' centers. */
export interface Boundary {
  /** The center of one cell. */
  from: Point
  /** The center of its neighbor. */
  to: Point
  /** A wall blocks both ways; a one-way step blocks the way back. */
  kind: 'wall' | 'one-way'
}

/** A point with a name. */
export interface Place {
  /** It works wherever a point does. */
  name: string
  /** In world units. */
  position: Point
  /** Only if it was given one. */
  kind?: string
}

/** Options of `world.addPlace`. */
export interface PlaceOptions {
  /** A word of your own, such as `'shelter'`. Minds remember the ground near a `'landmark'` better. Default: none. */
  kind?: string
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
const PLACE_OPTIONS: ReadonlySet<string> = new Set(['kind'])
const HOW_TO_MAKE = 'Make one with World.fromMatrix, World.fromRows or World.fromCallback.'
const TEXT_SYMBOLS = { '.': 'ground', ' ': 'ground', '#': 'wall' }
const NUMBER_SYMBOLS = { 0: 'ground', 1: 'wall' }
const VOXEL_SYMBOLS = { ...TEXT_SYMBOLS, ...NUMBER_SYMBOLS }
const CALLBACK_SYMBOLS = { ...NUMBER_SYMBOLS }

/** Without a legend, symbols mean the same in every world, and a small map is read sooner than its reader is made. */
const plainReaders = new Map<object, SymbolReader>()

/**
 * A map to find routes in. It can be edited at any time, and queries never change it.
 * With several floors, `size`, `cellSize`, `origin`, `yAxis`, `kind` and `polygons` are those of the first.
 */
export class World {
  /** What a loader decided or doubted, as sentences for a person. */
  readonly notes: string[] = []
  /** Turns longitude and latitude into points and back, if it was read from degrees. Files are then written in degrees. */
  projection: Projection | undefined = undefined
  /** @internal */
  readonly state: WorldState
  private meters: number

  private constructor(state: WorldState, metersPerUnit: number | undefined) {
    if (!(state instanceof WorldState)) {
      throw new WayfolkError('invalid-argument', `A World is not made with new. ${HOW_TO_MAKE}`)
    }
    this.state = state
    this.meters = checkPositive(metersPerUnit ?? 1 / meanSideOf(state.floors[0].frame), 'metersPerUnit')
  }

  /** A world from rows of text, one character a cell: `.` and space are ground, `#` is wall, others by the legend. */
  static fromRows(rows: string | readonly string[], options: WorldOptions = {}): World {
    return World.read('World.fromRows', options, TEXT_SYMBOLS, (symbols) => gridFromRows(rows, symbols))
  }

  /** A world from `matrix[row][column]`: 0 is ground, 1 is wall, others by the legend. Rows may be typed arrays. */
  static fromMatrix(matrix: readonly ArrayLike<CellValue>[], options: WorldOptions = {}): World {
    return World.read('World.fromMatrix', options, NUMBER_SYMBOLS, (symbols) => gridFromMatrix(matrix, symbols))
  }

  /** A voxel world from `layers[layer][row][column]`. Each layer is a matrix or rows of text, and z counts layers. */
  static fromVoxels(layers: readonly (readonly ArrayLike<CellValue>[] | string)[], options: WorldOptions = {}): World {
    return World.read('World.fromVoxels', options, VOXEL_SYMBOLS, (symbols) => gridFromVoxels(layers, symbols))
  }

  /**
   * A world from a function that is asked once for each cell. It gives a terrain's name, or what a matrix holds.
   * A size with `layers` makes voxels.
   */
  static fromCallback(size: GridSize, valueAt: (cell: Cell) => CellValue, options: WorldOptions = {}): World {
    return World.read('World.fromCallback', options, CALLBACK_SYMBOLS, (symbols, terrains) => {
      for (const { name } of terrains.list())
        if (symbols.find(name) === undefined) symbols.add(name, terrains.idOf(name))
      return gridFromCallback(size, valueAt, symbols)
    })
  }

  /**
   * A world whose ground is what lies inside an odd number of the rings: outer rings, holes, islands in holes.
   * The rings may run either way, touch and cross. Their edges can be walked on.
   */
  static fromPolygons(rings: PolygonLike, options: PolygonOptions = {}): World {
    return new World(readPolygons(rings, options), options.metersPerUnit ?? 1)
  }

  /** A world of named floors, each copied from a flat world. Join them with `addLink`. */
  static fromFloors(floors: Readonly<Record<string, World>>): World {
    if (!isRecord(floors) || floors instanceof World)
      throw invalidOption('The floors', 'an object of worlds by name', floors)
    const parts = Object.entries(floors).map(
      ([name, part]) => [name, checkWorld(part, `Floor ${describe(name)}`)] as const,
    )
    return World.fromFloorList(parts)
  }

  /** @internal A list keeps its order even where the names are numbers. */
  static fromFloorList(parts: readonly (readonly [string, World])[]): World {
    const projection = parts[0]?.[1].projection
    const states = parts.map(
      ([name, { state, projection: own }]) => [name, projection?.adopt(state, own) ?? state] as const,
    )
    const world = new World(joinFloors(states), parts[0][1].meters)
    world.projection = projection
    for (const [name, part] of parts) {
      world.notes.push(...part.notes.map((note) => `Floor ${describe(name)}: ${note}`))
      if (projection && part.projection && `${part.projection.center}` !== `${projection.center}`) {
        world.notes.push(`Floor ${describe(name)} was moved, so that its points count from the middle of the first.`)
      }
      if (part.meters === world.meters) continue
      world.notes.push(
        `Floor ${describe(name)} had ${part.meters} meters a unit, but all floors now have ${world.meters}.`,
      )
    }
    return world
  }

  /** @internal */
  static fromState(state: WorldState, metersPerUnit: number | undefined): World {
    return new World(state, metersPerUnit)
  }

  private static read(
    owner: string,
    options: WorldOptions,
    defaults: Readonly<Record<string, string>>,
    readGrid: (symbols: SymbolReader, terrains: TerrainTable) => CellGrid,
  ): World {
    checkOptionNames(options, WORLD_OPTIONS, owner)
    const terrains = new TerrainTable()
    const isPlain = options.legend === undefined
    const symbols = (isPlain && plainReaders.get(defaults)) || new SymbolReader(terrains, defaults, options.legend)
    if (isPlain) plainReaders.set(defaults, symbols)
    const grid = readGrid(symbols, terrains)
    const floor = new Floor(undefined, grid, new Frame(grid, options), terrains)
    return new World(new WorldState([floor], terrains), options.metersPerUnit)
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'World'
  }

  /** In cells. */
  get size(): GridSize {
    return this.sizeOf()
  }

  /** The shape of its cells. A world of polygons has squares under it. */
  get kind(): 'square' | 'hex' | 'voxel' {
    return this.state.floors[0].frame.lattice.kind
  }

  /** The distance between neighboring cells' centers, in world units. With `axes`, the least in any direction. */
  get cellSize(): number {
    return this.state.floors[0].frame.cellSize
  }

  /** The outer corner of the first cell: top left, or lower left when y points up. */
  get origin(): Point {
    return { ...this.state.floors[0].frame.origin }
  }

  /** Which way y points. Row 0 is on top either way. */
  get yAxis(): 'down' | 'up' {
    return this.state.floors[0].frame.yAxis
  }

  /** How many meters one world unit is. */
  get metersPerUnit(): number {
    return this.meters
  }

  set metersPerUnit(meters: number) {
    this.meters = checkPositive(meters, 'metersPerUnit')
  }

  /** Every terrain that this world knows, `'wall'` and `'ground'` first. */
  get terrains(): Terrain[] {
    return this.state.terrains.list()
  }

  /** The floors' names. Empty unless the world was made of floors. */
  get floors(): string[] {
    return this.state.floors.flatMap(({ name }) => name ?? [])
  }

  /** Every link, open or not. */
  get links(): Link[] {
    return [...this.state.links.byId.values()]
  }

  /** The rings that the world was made from, without repeated points. Empty for a world of cells. */
  get polygons(): Point[][] {
    return this.polygonsOf()
  }

  /** Copies of the obstacles. */
  get obstacles(): Obstacle[] {
    return this.state.obstacles.list()
  }

  /** Copies of the places, in the order of adding. */
  get places(): Place[] {
    return [...this.state.places].map(([name, position]) => {
      const kind = this.state.placeKinds.get(name)
      return { name, position: { ...position }, ...(kind !== undefined && { kind }) }
    })
  }

  /** The districts that were named with `addDistrict`. The automatic ones depend on a body: see `mind.districts`. */
  get districts(): NamedDistrict[] {
    return [...this.state.districts.list()]
  }

  /** Every thin wall and one-way step. */
  get boundaries(): Boundary[] {
    return this.state.floors.flatMap((floor) =>
      floor.boundaries
        .list()
        .map(({ from, to, kind }) => ({ from: floor.centerAt(from), to: floor.centerAt(to), kind })),
    )
  }

  /** The size of a floor. Default: the first. */
  sizeOf(floor?: string): GridSize {
    const { columns, rows, layers } = this.state.floorOf({ floor }).grid
    return layers > 0 ? { columns, rows, layers } : { columns, rows }
  }

  /** The rings that a floor was made from. Default: the first floor. */
  polygonsOf(floor?: string): Point[][] {
    return this.state.floorOf({ floor }).shapes?.area?.copyRings() ?? []
  }

  /** How many cells hold a terrain, on all floors. */
  countCells(terrain: string): number {
    const id = this.state.terrains.idOf(terrain)
    return this.state.floors.reduce((sum, { grid }) => sum + grid.counts[id], 0)
  }

  /** A copy whose unit is the cell, counted from the top left, whatever this one's cell size, origin and axes. */
  inCells(): World {
    const world = new World(inCells(this.state), this.meters * meanSideOf(this.state.floors[0].frame))
    for (const note of this.notes) world.notes.push(note)
    return world
  }

  /** A copy of one floor as a flat world, without the links that lead to other floors. Default: the first. */
  extractFloor(floor?: string): World {
    const world = new World(extractFloor(this.state, this.state.floorOf({ floor })), this.meters)
    world.projection = this.projection
    return world
  }

  /** A place's point, or a copy of a point with just the fields that this world uses. */
  locate(where: Where): Point {
    return this.state.locate(where, 'The point')
  }

  /** Whether the point lies on the map, be it in a wall. The map of polygons is the least rectangle round them. */
  contains(where: Where): boolean {
    const point = this.locate(where)
    return this.state.floorOf(point).contains(point)
  }

  /** The cell that holds a point. Off the map, the numbers run on past its edge. */
  cellAt(where: Where): Cell {
    const point = this.locate(where)
    const floor = this.state.floorOf(point)
    return floor.labeled(floor.frame.cellAt(point))
  }

  /** The point in the middle of a cell, which may lie off the map. */
  centerOf(cell: Cell): Point {
    if (!isRecord(cell) || ![cell.column, cell.row, cell.layer ?? 0].every(Number.isFinite)) {
      throw new WayfolkError('invalid-argument', 'A cell must be { column, row }, of finite numbers.')
    }
    const floor = this.state.floorOf(cell)
    return floor.labeled(floor.frame.centerOf(cell))
  }

  /** The name of the terrain at a point. Off the map it is `'wall'`. */
  terrainAt(where: Where): string {
    const point = this.locate(where)
    const floor = this.state.floorOf(point)
    return floor.terrains.names[floor.terrainAt(point)]
  }

  /** Changes the cell that holds a point. Returns whether it changed: `false` off the map, or if it had that terrain. */
  setTerrain(where: Where, terrain: string): boolean {
    return this.fillTerrain(where, where, terrain) > 0
  }

  /** Changes the block of cells between two corners, both included and cut to the map. Returns how many changed. */
  fillTerrain(corner: Where, oppositeCorner: Where, terrain: string): number {
    const [floor, a, b] = this.onOneFloor(corner, oppositeCorner)
    return floor.fill(floor.frame.cellAt(a), floor.frame.cellAt(b), floor.terrains.idOf(terrain))
  }

  /** Adds a terrain, or changes the cost or height of one that the world has. */
  defineTerrain(definition: TerrainDefinition): void {
    this.state.terrains.define(definition)
  }

  /**
   * Puts a thin wall between two cells that share a side, lets units pass only from the first to the second, or opens
   * the side again. Returns whether it changed: `false` off the map, or if it was so already.
   */
  setBoundary(from: Where, to: Where, kind: BoundaryKind): boolean {
    checkChoice(kind, BOUNDARY_KINDS, "A boundary's kind")
    const [floor, a, b] = this.onOneFloor(from, to)
    const [first, second] = [floor.indexAt(a), floor.indexAt(b)]
    if (first < 0 || second < 0) return false
    if (floor.boundaries.sideBetween(first, second) >= 0) return floor.boundaries.set(first, second, kind)
    throw new WayfolkError(
      'invalid-argument',
      `The cells at ${formatPoint(a)} and ${formatPoint(b)} share no side. Give two neighbors, or use addLink.`,
    )
  }

  /** Puts a polygon of wall on a flat world, over whatever is there, and returns its id. */
  addObstacle(shape: PolygonLike, options: ObstacleOptions = {}): number {
    return this.state.obstacles.add(shape, options)
  }

  /** Shifts an obstacle from where it is now. */
  moveObstacle(id: number, offset: PointLike): void {
    this.state.obstacles.move(id, offset)
  }

  /** Gives an obstacle another shape, on the same floor. */
  updateObstacle(id: number, shape: PolygonLike): void {
    this.state.obstacles.update(id, shape)
  }

  /** Takes an obstacle away. The terrain under it is as it was. */
  removeObstacle(id: number): void {
    this.state.obstacles.remove(id)
  }

  /** Joins two cells, on one floor or on two, and returns the link's id. */
  addLink(definition: LinkDefinition): number {
    return this.state.links.add(definition)
  }

  /** Changes the given fields of a link. `{ open: false }` shuts it. */
  updateLink(id: number, changes: Partial<LinkDefinition>): void {
    this.state.links.update(id, changes)
  }

  /** Takes a link away. Throws if there is none of that id. */
  removeLink(id: number): void {
    this.state.links.remove(id)
  }

  /** Names a point on the map. The name then works wherever a point does. */
  addPlace(name: string, where: Where, options: PlaceOptions = {}): void {
    if (typeof name !== 'string' || name === '') throw invalidOption("A place's name", 'some text', name)
    checkOptionNames(options, PLACE_OPTIONS, 'addPlace')
    const { kind } = options
    if (kind !== undefined && (typeof kind !== 'string' || kind === '')) {
      throw invalidOption("A place's kind", 'a word such as "shelter"', kind)
    }
    if (this.state.places.has(name)) {
      throw new WayfolkError('duplicate', `There is a place ${describe(name)} already. Remove it first to move it.`)
    }
    this.state.places.set(name, this.state.locateOnMap(where, `The place ${describe(name)} at`))
    if (kind !== undefined) this.state.placeKinds.set(name, kind)
    this.state.placeVersion++
  }

  /** Takes a place's name away. Throws if there is no such place. */
  removePlace(name: string): void {
    this.state.placeNamed(name)
    this.state.places.delete(name)
    this.state.placeKinds.delete(name)
    this.state.placeVersion++
  }

  /** Names and tags a part of a floor for minds: a polygon, or the automatic district that holds a point. */
  addDistrict(definition: DistrictDefinition): void {
    this.state.districts.add(definition)
  }

  /** Changes the given fields of a district. A `ring` replaces an `at`, and the other way round. */
  updateDistrict(name: string, changes: Partial<DistrictDefinition>): void {
    this.state.districts.update(name, changes)
  }

  /** Takes a district's name, tags and ring away. Throws if there is no such district. */
  removeDistrict(name: string): void {
    this.state.districts.remove(name)
  }

  /** @internal */
  toJSON(): never {
    throw new WayfolkError('unsupported', "JSON.stringify cannot save a World. Use writeWorld of 'wayfolk/formats'.")
  }

  private onOneFloor(first: Where, second: Where): [Floor, Point, Point] {
    const [a, b] = [this.locate(first), this.locate(second)]
    if (a.floor === b.floor) return [this.state.floorOf(a), a, b]
    throw new WayfolkError('invalid-argument', `${formatPoint(a)} and ${formatPoint(b)} must be on one floor.`)
  }
}

export function checkWorld(value: unknown, owner: string): World {
  if (value instanceof World) return value
  if (isRecord(value) && GRAPH_BRAND in value) {
    const advice = 'Use the world that it was made from, or findRoute, flowField or reachFrom.'
    throw new WayfolkError('unsupported', `${owner} needs a World: a graph has no cells or walls. ${advice}`)
  }
  throw notAMap(value, owner, 'a World')
}

export function notAMap(value: unknown, owner: string, wanted: string): WayfolkError {
  const found = /^(World|Graph)$/.test(tagOf(value) ?? '')
    ? 'one made by another copy of wayfolk. "npm ls wayfolk" shows the copies: keep one.'
    : `${describe(value)}.${Array.isArray(value) ? ` ${HOW_TO_MAKE}` : ''}`
  return new WayfolkError('invalid-argument', `${owner} needs ${wanted}, not ${found}`)
}
