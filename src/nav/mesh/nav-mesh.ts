/**
 * The free space of one floor as triangles and corners. It is one triangulation, which takes in the walls of a tile when a look
 * first comes near, and is repaired where an edit has moved a wall. Where walls are missing it sees too far, so a look counts
 * only if all that it passed over is loaded.
 */

import { square } from '../../base/math.js'
import { type Bounds, boundsHold, boundsOfPoints, overlapOf, widened } from '../../geometry/bounds.js'
import { Tiles } from '../../geometry/bucket-grid.js'
import { Corners } from '../../geometry/mesh/corners.js'
import { Pockets } from '../../geometry/mesh/pockets.js'
import { nextEdge, Triangulation, triangleOf } from '../../geometry/mesh/triangulation.js'
import { View } from '../../geometry/mesh/view.js'
import { orient } from '../../geometry/orient.js'
import type { WallLine } from '../../geometry/outline.js'
import type { Point } from '../../geometry/point.js'
import { squaredGap } from '../../geometry/segment.js'
import type { FloorWalls, WallFollower } from '../walls/floor-walls.js'

/** In cells. Such a floor is loaded at once, which takes less time than to look twice at each tile. */
const SMALL_FLOOR = 32 * 32
/** In units of `work`: what it takes to trace one edge and put it in. */
const WORK_PER_EDGE = 400
/** And what it takes to look from one triangle into the next. */
const WORK_PER_STEP = 4

/** A point in free space. One that only rounding keeps from a vertex is moved onto it. */
export interface MeshLocation {
  readonly x: number
  readonly y: number
  /** On a thin wall, or where walls touch: a point just beside it on the one side that counts. */
  readonly toward?: Point
  /** The free triangles that it lies in or on, as of a version of the mesh. */
  triangles: readonly number[]
  version: number
}

export function navMeshOf(walls: FloorWalls): NavMesh {
  walls.follower ??= new NavMesh(walls)
  return walls.follower as NavMesh
}

export class NavMesh implements WallFollower {
  readonly mesh: Triangulation
  readonly corners: Corners
  readonly view: View
  readonly pockets: Pockets
  /** In world units. */
  readonly tolerance: number
  /** What it has done besides looking, as `work` counts. */
  otherWork = 0
  /** The least radius that is known to fit nowhere. */
  tooWide = Infinity
  /** V8 drops a search's compiled code at each full garbage collection that leaves no search alive, so the last one stays. */
  lastSearch: object | undefined = undefined
  private readonly tiles: Tiles
  /** For each tile: a triangle that was near when it was last asked about. */
  private readonly hints: Int32Array
  #lastTriangle = 0

  constructor(readonly walls: FloorWalls) {
    this.tolerance = walls.tolerance
    this.mesh = new Triangulation(walls.bounds)
    this.corners = new Corners(this.mesh, this.tolerance)
    this.view = new View(this.mesh, this.corners)
    const isKnown = (edge: number): boolean =>
      this.isComplete || this.tiles.has(boundsOfPoints([edge, nextEdge(edge)].map((from) => this.mesh.startOf(from))))
    this.pockets = new Pockets(this.mesh, this.corners, isKnown)
    const { columns, rows } = walls.floor.grid
    this.tiles = new Tiles(walls.bounds, walls.tileSize, (tile) => this.#putWalls([], walls.linesIn(tile)))
    this.hints = new Int32Array(this.tiles.missing).fill(-1)
    if (columns * rows <= SMALL_FLOOR) this.load(walls.bounds)
  }

  get isComplete(): boolean {
    return this.tiles.missing === 0
  }

  load({ left, top, right, bottom }: Bounds): boolean {
    const { tolerance } = this
    const hasLoaded = this.tiles.load(left - tolerance, top - tolerance, right + tolerance, bottom + tolerance)
    if (hasLoaded) this.pockets.repair(true)
    return hasLoaded
  }

  /** Repeats a look from a point until the bounds of what it passed over are loaded. It loads from the point outward. */
  explore(from: Point, look: () => Bounds | undefined): void {
    const { tiles } = this
    for (let reach = tiles.size / 4, passed = look(); passed !== undefined && tiles.missing > 0; passed = look()) {
      if (tiles.has(widened(passed, this.tolerance))) return
      do reach *= 2
      while (!this.load(overlapOf(passed, widened(boundsOfPoints([from]), reach))))
    }
  }

  /** `undefined` in a wall. */
  locationAt(x: number, y: number, toward?: Point): MeshLocation | undefined {
    if (!boundsHold(widened(this.walls.bounds, this.tolerance), x, y)) return undefined
    this.load({ left: x, top: y, right: x, bottom: y })
    const { mesh } = this
    const { coords, origins, across } = mesh
    const near = [this.#triangleAt(x, y)]
    const [free, open]: number[][] = [[], []]
    let [vertex, isOnWall] = [-1, false]
    for (let at = 0; at < near.length; at++) {
      for (let edge = 4 * near[at]; edge < 4 * near[at] + 3; edge++) {
        const from = 2 * origins[edge]
        const to = 2 * origins[nextEdge(edge)]
        const [offX, offY] = [x - coords[from], y - coords[from + 1]]
        if (
          squaredGap(offX, offY, coords[to] - coords[from], coords[to + 1] - coords[from + 1]) > square(this.tolerance)
        )
          continue
        const isLeast = vertex < 0 || (coords[from] - coords[vertex] || coords[from + 1] - coords[vertex + 1]) < 0
        if (offX * offX + offY * offY <= square(this.tolerance) && isLeast) vertex = from
        if (!near.includes(triangleOf(mesh.twinOf(edge)))) near.push(triangleOf(mesh.twinOf(edge)))
        if (across[edge] >= 0) open.push(edge)
        else isOnWall = true
        if (mesh.isFace(edge) && !free.includes(near[at])) free.push(near[at])
      }
    }
    if (isOnWall ? free.length === 0 : !this.walls.isFree(x, y)) return undefined
    const spread = (triangles: number[]): number[] => {
      for (const triangle of triangles) {
        for (const edge of open)
          if (triangleOf(edge) === triangle && !triangles.includes(triangleOf(across[edge])))
            triangles.push(triangleOf(across[edge]))
      }
      return triangles
    }
    let triangles = isOnWall ? spread(free) : near
    const facing = toward && isOnWall ? this.#trianglesAt(toward).filter((one) => triangles.includes(one)) : []
    if (facing.length > 0) triangles = spread(facing)
    const { version } = mesh
    return vertex < 0
      ? { x, y, toward, triangles, version }
      : { x: coords[vertex], y: coords[vertex + 1], toward, triangles, version }
  }

  /** Its triangles as the mesh is now. No wall may have moved since it was found. */
  trianglesOf(location: MeshLocation): readonly number[] {
    if (location.version !== this.mesh.version) {
      location.triangles = this.locationAt(location.x, location.y, location.toward)?.triangles ?? []
      location.version = this.mesh.version
    }
    return location.triangles
  }

  /** Whether the segment from a location or a corner is free and passes through no vertex. */
  isOpenBetween(from: MeshLocation | number, to: MeshLocation): boolean {
    const start = typeof from === 'number' ? this.corners.arcOf(from) : from
    let isOpen = false
    this.explore(start, () => {
      const own = typeof from === 'number' ? this.corners.trianglesOf(from) : this.trianglesOf(from)
      isOpen = this.view.isOpenBetween(start, own, to, this.trianglesOf(to))
      return isOpen ? boundsOfPoints([start, to]) : undefined
    })
    return isOpen
  }

  /** The corner at the start of a wall, or -1. */
  cornerBefore([ax, ay, bx, by]: WallLine): number {
    this.load({ left: ax, top: ay, right: ax, bottom: ay })
    return this.corners.at(this.mesh.edgeBetween(this.#vertexAt(ax, ay), this.#vertexAt(bx, by)))
  }

  replaceWalls(removed: readonly WallLine[], added: readonly WallLine[]): void {
    this.#putWalls(removed, added)
    this.pockets.repair(false)
  }

  #putWalls(removed: readonly WallLine[], added: readonly WallLine[]): void {
    const { mesh } = this
    this.corners.time = this.walls.version
    const touched = new Set<number>()
    for (const [ax, ay, bx, by] of removed) {
      const [from, to] = [this.#vertexAt(ax, ay), this.#vertexAt(bx, by)]
      const edge = from < 0 || to < 0 ? -1 : mesh.edgeBetween(from, to)
      this.tooWide = Infinity
      if (edge < 0 || !mesh.isFace(edge)) continue
      mesh.removeWall(edge)
      touched.add(from).add(to)
    }
    // A vertex that the new walls need stays, so that its corner keeps the number by which other corners know it.
    const needed = new Set(
      touched.size === 0 ? [] : added.flatMap(([ax, ay, bx, by]) => [this.#vertexAt(ax, ay), this.#vertexAt(bx, by)]),
    )
    for (const vertex of touched) {
      if (needed.has(vertex) || mesh.hasWalls(vertex)) continue
      this.corners.update(vertex)
      mesh.removeVertex(vertex)
      touched.delete(vertex)
    }
    // Walls go in after all vertices, when most are edges already.
    const ends = added.map(([ax, ay, bx, by]) => [this.#vertexAt(ax, ay, true), this.#vertexAt(bx, by, true)])
    for (const [from, to] of ends) {
      mesh.addWall(from, to)
      touched.add(from).add(to)
    }
    for (const vertex of touched) this.corners.update(vertex)
    this.otherWork += WORK_PER_EDGE * (removed.length + added.length)
  }

  #vertexAt(x: number, y: number, isWanted = false): number {
    const triangle = this.#triangleAt(x, y)
    const vertex = this.mesh.vertexAt(x, y, triangle)
    return vertex < 0 && isWanted ? this.mesh.addVertex(x, y, triangle) : vertex
  }

  /** Two, if the point lies exactly on an edge. */
  #trianglesAt({ x, y }: Point): number[] {
    const { mesh } = this
    const triangles = [this.#triangleAt(x, y)]
    for (let edge = 4 * triangles[0]; edge < 4 * triangles[0] + 3; edge++) {
      const [from, to] = [mesh.startOf(edge), mesh.startOf(nextEdge(edge))]
      if (orient(from.x, from.y, to.x, to.y, x, y) === 0) triangles.push(triangleOf(mesh.twinOf(edge)))
    }
    return triangles
  }

  #triangleAt(x: number, y: number): number {
    const { mesh, hints } = this
    const tile = this.tiles.bucketAt(x, y)
    const isInUse = (triangle: number): boolean => mesh.origins[4 * triangle] >= 0
    const near = isInUse(hints[tile])
      ? hints[tile]
      : isInUse(this.#lastTriangle)
        ? this.#lastTriangle
        : triangleOf(mesh.leaving[0])
    hints[tile] = this.#lastTriangle = mesh.triangleAt(x, y, near)
    return this.#lastTriangle
  }
}

/** All that a mesh has done so far, in units of about 10 ns. */
export function workOfMesh(mesh: NavMesh): number {
  return WORK_PER_STEP * mesh.view.steps + mesh.otherWork
}
