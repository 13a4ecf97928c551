import { checkChoice, checkOptionNames, checkPositive, invalidOption, isRecord } from '../base/check.js'
import { describe, formatNumber, tagOf } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { formatPoint, type Point, type PointLike, type Where } from '../geometry/point.js'
import { BOUNDARY_KINDS, type BoundaryKind } from './boundaries.js'
import type { Cell } from './cell-grid.js'
import { extractFloor } from './copy-floor.js'
import type { DistrictDefinition, NamedDistrict } from './districts.js'
import type { Floor } from './floor.js'
import { stretched, stretchOf } from './floor-scale.js'
import { GRAPH_BRAND } from './graph-store.js'
import { inCells, meanSideOf } from './in-cells.js'
import { joinFloors } from './join-floors.js'
import { type Link, type LinkDefinition, withCost } from './links.js'
import type { Obstacle, ObstacleOptions, PolygonLike } from './obstacles.js'
import { keyOfPlace, type Place } from './place-key.js'
import type { Projection } from './projection.js'
import type { GridSize } from './read-cells.js'
import type { Terrain, TerrainDefinition } from './terrain.js'
import { type PolygonTables, WorldState } from './world-state.js'

/** A thin wall between two cells, or a step that leads only from one to the other. The points are the cells' centers. */
export interface Boundary {
  /** The center of one cell. */
  from: Point
  /** The center of its neighbor. */
  to: Point
  /** A wall blocks both ways; a one-way step blocks the way back. */
  kind: 'wall' | 'one-way'
}

/** Options of `world.addPlace`. */
export interface PlaceOptions {
  /** A word of your own, such as `'shelter'`. Minds remember the ground near a `'landmark'` better. Default: none. */
  kind?: string
}

const PLACE_OPTIONS: ReadonlySet<string> = new Set(['kind'])
const HOW_TO_MAKE = 'Make one with World.fromMatrix, World.fromRows or World.fromCallback.'

/** All that the `World` of `wayfolk` and that of `wayfolk/grid` share. They differ only in how they are made. @hidden */
export class BaseWorld {
  /** What a loader decided or doubted, as sentences for a person. */
  readonly notes: string[] = []
  /** Turns longitude and latitude into points and back, if it was read from degrees. Files are then written in degrees. */
  projection: Projection | undefined = undefined
  /** @internal */
  readonly state: WorldState
  private meters: number

  /** A world is made by a static method, such as `fromRows`. @hidden */
  protected constructor(state: never, metersPerUnit: never)
  /** @internal */
  protected constructor(state: WorldState, metersPerUnit: number | undefined)
  protected constructor(state: WorldState, metersPerUnit: number | undefined) {
    if (!(state instanceof WorldState)) {
      throw new WayfolkError('invalid-argument', `A World is not made with new. ${HOW_TO_MAKE}`)
    }
    this.state = state
    const [{ frame, shapes }] = state.floors
    this.meters = checkPositive(metersPerUnit ?? (shapes?.hasArea ? 1 : 1 / meanSideOf(frame)), 'metersPerUnit')
    if (metersPerUnit !== undefined) state.scaleDoubt = 1
  }

  /** @internal Only a world under gravity has this. It makes the world's `NavQuery`, which is of a later folder. */
  queryOf?(query: object): unknown

  /** @internal */
  protected static join(parts: FloorList, tables: PolygonTables, meters = parts[0]?.[1].meters): BaseWorld {
    const projection = parts[0]?.[1].projection
    const notes: string[] = []
    const states = parts.map(([name, part]) => {
      const factor = stretchOf(part, meters)
      const own = projection?.notesOf(part.notes, part.projection) ?? part.notes
      notes.push(...own.map((note) => `Floor ${describe(name)}: ${note}`))
      if (part.meters !== meters) {
        const stretch = factor === 1 ? '' : ` Its points were multiplied by ${formatNumber(factor)}.`
        notes.push(
          `Floor ${describe(name)} had ${part.meters} meters a unit, but all floors now have ${meters}.${stretch}`,
        )
      }
      return [name, stretched(projection?.adopt(part) ?? part.state, factor)] as const
    })
    return Object.assign(new this(joinFloors(states, tables), meters), { projection, notes })
  }

  /** @internal Either kind of world is as good as the other. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return Object.prototype.isPrototypeOf.call(BaseWorld.prototype, value as object)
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
    this.state.scaleDoubt = 1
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
    return [...this.state.places.values()].map(({ labeled: _, ...place }) => ({
      ...place,
      position: { ...place.position },
    }))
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
  inCells(): this {
    const world = sibling(this, inCells(this.state), this.meters * meanSideOf(this.state.floors[0].frame))
    for (const note of this.projection?.notesOf(this.notes) ?? this.notes) world.notes.push(note)
    return world
  }

  /** A copy of one floor as a flat world, without the links that lead to other floors. Default: the first. */
  extractFloor(floor?: string): this {
    const world = sibling(this, extractFloor(this.state, this.state.floorOf({ floor })), this.meters)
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
    const [floor, a, b] = onOneFloor(this, corner, oppositeCorner)
    return floor.fill(floor.frame.cellAt(a), floor.frame.cellAt(b), floor.terrains.idOf(terrain))
  }

  /** Adds a terrain, or changes the cost, height or `seeThrough` of one that the world has. */
  defineTerrain(definition: TerrainDefinition): void {
    this.state.terrains.define(definition)
  }

  /**
   * Puts a thin wall between two cells that share a side, lets units pass only from the first to the second, or opens
   * the side again. Returns whether it changed: `false` off the map, or if it was so already.
   */
  setBoundary(from: Where, to: Where, kind: BoundaryKind): boolean {
    checkChoice(kind, BOUNDARY_KINDS, "A boundary's kind")
    const [floor, a, b] = onOneFloor(this, from, to)
    const [first, second] = [floor.indexAt(a), floor.indexAt(b)]
    if (first < 0 || second < 0) return false
    if (floor.boundaries.sideBetween(first, second) >= 0) return floor.boundaries.set(first, second, kind)
    throw new WayfolkError(
      'invalid-argument',
      `The cells at ${formatPoint(a)} and ${formatPoint(b)} share no side. Give two neighbors, or use addLink.`,
    )
  }

  /**
   * Puts a polygon of wall on a flat world, over whatever is there. Returns its id, which is never given again. A shape
   * without an area is refused.
   */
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
    return this.state.links.add(withCost(definition, this.meters))
  }

  /** Changes the given fields of a link. `{ open: false }` shuts it. */
  updateLink(id: number, changes: Partial<LinkDefinition>): void {
    this.state.links.update(id, withCost(changes, this.meters))
  }

  /** Takes a link away. Throws if there is none of that id. */
  removeLink(id: number): void {
    this.state.links.remove(id)
  }

  /** Names a point on the map. The name then works wherever a point does. Each floor may have it once. It replaces a plan's label. */
  addPlace(name: string, where: Where, options: PlaceOptions = {}): void {
    if (typeof name !== 'string' || name === '') throw invalidOption("A place's name", 'some text', name)
    checkOptionNames(options, PLACE_OPTIONS, 'addPlace')
    const { kind } = options
    if (kind !== undefined && (typeof kind !== 'string' || kind === '')) {
      throw invalidOption("A place's kind", 'a word such as "shelter"', kind)
    }
    const position = this.state.locateOnMap(where, `The place ${describe(name)} at`)
    const place = { name, position, ...(kind && { kind }) }
    const old = this.state.places.get(keyOfPlace(place))
    if (old && !old.labeled) {
      throw new WayfolkError('duplicate', `There is a place ${describe(name)} already. Remove it first to move it.`)
    }
    this.state.putPlace(place)
  }

  /** Takes a place's name away. Throws if there is no such place, or one on each of several floors. */
  removePlace(name: string): void {
    this.state.places.delete(keyOfPlace(this.state.placeNamed(name)))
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
}

/** Another world of the same class. */
function sibling<Kind extends BaseWorld>(world: Kind, state: WorldState, metersPerUnit: number): Kind {
  const copy: Kind = Reflect.construct(world.constructor, [state, metersPerUnit])
  state.scaleDoubt = world.state.scaleDoubt
  return copy
}

function onOneFloor(world: BaseWorld, first: Where, second: Where): [Floor, Point, Point] {
  const [a, b] = [world.locate(first), world.locate(second)]
  if (a.floor === b.floor) return [world.state.floorOf(a), a, b]
  throw new WayfolkError('invalid-argument', `${formatPoint(a)} and ${formatPoint(b)} must be on one floor.`)
}

/** A list keeps its order even where the names are numbers. @internal */
export type FloorList = readonly (readonly [string, BaseWorld])[]

/** @internal */
export function listFloors(floors: unknown): FloorList {
  if (!isRecord(floors) || floors instanceof BaseWorld)
    throw invalidOption('The floors', 'an object of worlds by name', floors)
  return Object.entries(floors).map(([name, part]) => [name, checkWorld(part, `Floor ${describe(name)}`)])
}

export function checkWorld(value: unknown, owner: string): BaseWorld {
  if (value instanceof BaseWorld) return value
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
