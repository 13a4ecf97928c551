import { checkOptionNames, invalidOption, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { largestCoordinateOf } from '../geometry/bounds.js'
import { checkPoint, type Point, type PointLike } from '../geometry/point.js'
import { Polygon } from '../geometry/polygons/polygon.js'
import { checkRings, type Ring, type Rings } from '../geometry/polygons/rings.js'
import { movedPolygon } from './between-frames.js'
import type { Floor } from './floor.js'
import { FloorShapes } from './floor-shapes.js'

/** One ring, or several by the even-odd rule: a ring inside another is a hole. */
export type PolygonLike = Ring | readonly Ring[]

/** A polygon that is wall. */
export interface Obstacle {
  /** What `addObstacle` returned. */
  id: number
  /** Where it is now, in world units. */
  rings: Point[][]
  /** Only in a world of several floors. */
  floor?: string
}

/** Options of `world.addObstacle`. */
export interface ObstacleOptions {
  /** Default: the floor that the first point names, or else the first floor. */
  floor?: string
}

interface Placed {
  readonly floor: Floor
  readonly polygon: Polygon
}

const OBSTACLE_OPTIONS: ReadonlySet<string> = new Set(['floor'])

export class ObstacleTable {
  readonly byId = new Map<number, Placed>()
  /** It only rises, so that the id of a removed obstacle is never given again. */
  nextId = 0

  constructor(private readonly world: { floorOf(spot: { readonly floor?: unknown }): Floor }) {}

  list(): Obstacle[] {
    return [...this.byId].map(([id, { floor, polygon }]) => floor.labeled<Obstacle>({ id, rings: polygon.copyRings() }))
  }

  add(shape: PolygonLike, options: ObstacleOptions = {}): number {
    checkOptionNames(options, OBSTACLE_OPTIONS, 'addObstacle')
    if (options.floor !== undefined && typeof options.floor !== 'string') {
      throw invalidOption('floor', "a floor's name", options.floor)
    }
    const rings = checkRings(shape, `obstacle ${this.nextId}`)
    const firstPoint = (isRecord(shape[0]) ? shape[0] : (shape[0] as Ring)[0]) as PointLike
    const floor = this.world.floorOf(options.floor === undefined ? firstPoint : options)
    return this.place(solidPolygon(rings, floor, this.nextId), floor)
  }

  /** Adds an obstacle that is known to be sound. */
  place(polygon: Polygon, floor: Floor, id = this.nextId): number {
    if (floor.grid.layers > 0) {
      throw new WayfolkError('unsupported', 'Obstacles are for flat worlds. Block voxels with fillTerrain.')
    }
    floor.shapes ??= new FloorShapes(floor)
    floor.shapes.setObstacle(id, polygon)
    this.byId.set(id, { floor, polygon })
    this.nextId = Math.max(this.nextId, id + 1)
    return id
  }

  /** Copies the obstacles on a floor of another world onto one that lies in the same place. */
  take({ byId }: Pick<ObstacleTable, 'byId'>, from: Floor, to: Floor): void {
    for (const { floor, polygon } of byId.values()) if (floor === from) this.place(polygon, to)
  }

  /** Takes over the obstacles of a world with the same floors, each under its own id. `isReframed` says that its frames differ. */
  follow({ byId, nextId }: Pick<ObstacleTable, 'byId' | 'nextId'>, isReframed = false): void {
    for (const id of this.byId.keys()) if (!byId.has(id)) this.remove(id)
    for (const [id, { floor, polygon }] of byId) {
      const own = this.world.floorOf({ floor: floor.name })
      if (this.byId.get(id)?.polygon !== polygon)
        this.place(isReframed ? movedPolygon(polygon, floor.frame, own.frame) : polygon, own, id)
    }
    this.nextId = nextId
  }

  update(id: number, shape: PolygonLike): void {
    const { floor } = this.#find(id)
    this.place(solidPolygon(checkRings(shape, `obstacle ${id}`), floor, id), floor, id)
  }

  move(id: number, offset: PointLike): void {
    const { polygon } = this.#find(id)
    const { x: dx, y: dy } = checkPoint(offset, 'The offset')
    if (dx === 0 && dy === 0) return
    const moved = polygon.mapRings(({ x, y }) => ({ x: x + dx, y: y + dy }))
    this.update(id, moved)
  }

  remove(id: number): void {
    this.#find(id).floor.shapes?.setObstacle(id, undefined)
    this.byId.delete(id)
  }

  #find(id: number): Placed {
    const placed = this.byId.get(id)
    if (placed !== undefined) return placed
    throw new WayfolkError(
      'unknown-obstacle',
      `This world has no obstacle ${describe(id)}. Use an id that addObstacle returned.`,
    )
  }
}

function solidPolygon(rings: Rings, floor: Floor, id: number): Polygon {
  const polygon = new Polygon(rings, largestCoordinateOf(floor.bounds))
  if (!polygon.isEmpty) return polygon
  throw new WayfolkError(
    'invalid-argument',
    `Obstacle ${id} has no area: its points lie in one line, or its rings cancel. Give it some thickness.`,
  )
}
