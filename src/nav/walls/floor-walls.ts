/**
 * The walls of a floor. They are traced a tile at a time, when a question first comes near. After an edit, the edges that
 * meet its dirty box are traced again, and only those that differ are replaced. An edge is always held in its whole length,
 * so the walls do not depend on which tiles came first, or on the edits that led to them.
 *
 * For a hasty question, an obstacle that has come in open ground is postponed. A shortest route that meets no such obstacle is
 * still the shortest with them, as in a lazy roadmap, and most of them no route ever meets.
 */

import {
  type Bounds,
  boundsContain,
  boundsHold,
  boundsMeet,
  boundsOf,
  boundsOfBoth,
  overlapOf,
  widened,
} from '../../geometry/bounds.js'
import { Tiles } from '../../geometry/bucket-grid.js'
import { orient } from '../../geometry/orient.js'
import { lineMeets, linesOf, type Outline, type WallLine } from '../../geometry/outline.js'
import { WallIndex } from '../../geometry/wall-index.js'
import { outlineOfCells } from '../../world/cell-outline.js'
import { CELLS, OBSTACLES, PAINT, SIDES } from '../../world/change-log.js'
import { boundsOfCells, cellsUnder, type Floor } from '../../world/floor.js'
import { OUTSIDE, type TerrainTable, WALL } from '../../world/terrain.js'
import { Cache } from '../cache.js'
import { FilterCache, type QueryFilter, sharedFilter } from '../query-filter.js'

/** How many sets of blocked terrains keep their walls on one floor. Each can hold a mesh, so they are few. */
const MOST_KEPT = 8
/** A bucket's side in cells, over the root of the floor's side: 4 on 400 × 400. Large floors tend to have coarser walls. */
const BUCKET_GROWTH = 0.2
const BUCKETS_ACROSS_TILE = 4
/** How many changes are remembered. What was worked out before them is worked out anew. */
const KEPT_CHANGES = 512
/** How many obstacles may be postponed. Each route is held against all, and an exact question takes all in at once. */
const MOST_POSTPONED = 32
/** In cells that could be traced meanwhile: what it takes to follow an edge for one cell, to find its end. */
const CELLS_PER_STEP = 16

/** The walls of a flat floor as they are now, by the world's own costs unless given others. Ask again after an edit. */
export function wallsOf(floor: Floor, filter?: QueryFilter, isHasty = false): FloorWalls {
  const { blockedKey, blocked } = filter ?? standardFilterOf(floor)
  return floor
    .derived(WallCache)
    .get(blockedKey, () => new FloorWalls(floor, blocked))
    .catchUp(isHasty)
}

/** The same walls as one outline, which is right only in the edges that meet the bounds, if any are given. */
export function outlineOf(
  floor: Floor,
  blocked: Uint8Array = standardFilterOf(floor).blocked,
  bounds?: Bounds,
): Outline {
  return floor.shapes?.outline(blocked, bounds) ?? outlineOfCells(floor, blocked, bounds && cellsUnder(floor, bounds))
}

export const standardFilterOf = (floor: Floor): QueryFilter => floor.terrains.derived(FilterCache).standard

/** It blocks only what hides. Without see-through terrain, it is the standard one. */
export const sightFilterOf = (floor: Floor): QueryFilter => floor.terrains.derived(SightFilter).current

class SightFilter {
  #version = -1
  #filter!: QueryFilter

  constructor(private readonly terrains: TerrainTable) {}

  get current(): QueryFilter {
    const { version, seeThrough, costs } = this.terrains
    if (this.#version !== version) this.#filter = sharedFilter(costs.map((cost, id) => (seeThrough[id] ? 1 : cost)))
    this.#version = version
    return this.#filter
  }
}

class WallCache extends Cache<FloorWalls> {
  constructor() {
    super(MOST_KEPT, (walls) => !!walls.holder?.deref()?.memberCount)
  }
}

/** Hears of the edges that go and come. */
export interface WallFollower {
  replaceWalls(removed: readonly WallLine[], added: readonly WallLine[]): void
}

export class FloorWalls extends WallIndex {
  /** Grows when a wall has moved. Where nothing has been asked yet, every edit counts as that. */
  version = 0
  /** In world units. */
  readonly tileSize: number
  follower: WallFollower | undefined = undefined
  /** Is told the dirty boxes while the edges in them are still the old ones. */
  declare beforeRepair?: (dirty: readonly Bounds[]) => void
  /** They stay in the cache for as long as this has members, however many teams a crowd has. */
  declare holder?: WeakRef<{ readonly memberCount: number }>
  /** The bounds of the obstacles whose edges are missing. */
  postponed: Bounds[] = []
  readonly #tiles: Tiles
  /** They hold all tiles and edges that are loaded. */
  #loaded: Bounds = boundsOf([])
  /** Where the walls moved, for each of the latest versions, in a ring. */
  readonly #changes: Bounds[] = []
  #worldVersion: number
  /** What long edges and polygons have added to the tracing since the last edit, as a share of tracing the whole floor. */
  #effort = 0
  /** Once that passes 1: all walls as they are now, from which the rest is copied. */
  #whole: WallIndex | undefined

  constructor(
    readonly floor: Floor,
    private readonly blocked: Uint8Array,
  ) {
    const bounds = boundsOfBoth(floor.shapes?.area?.bounds, floor.bounds)
    const side = Math.sqrt(bounds.right - bounds.left) * Math.sqrt(bounds.bottom - bounds.top)
    const bucketSize = side / Math.ceil(Math.sqrt(Math.sqrt(floor.grid.columns * floor.grid.rows)) / BUCKET_GROWTH)
    super({ bounds, bucketSize })
    this.tileSize = BUCKETS_ACROSS_TILE * bucketSize
    this.#worldVersion = floor.changes.version
    // Any part of an area's outline takes as long to make as the whole.
    const loadSize = floor.shapes?.hasArea
      ? 2 * (bounds.right - bounds.left + bounds.bottom - bounds.top)
      : this.tileSize
    this.#tiles = new Tiles(bounds, loadSize, (tile) => {
      if (this.#worldVersion !== floor.changes.version) this.catchUp()
      this.#loaded = boundsOfBoth(this.#loaded, tile)
      for (const line of this.#trace(tile)) if (this.buckets.find(line) < 0) this.#add(line)
      if (this.#tiles.missing === 0) this.#whole = undefined
    })
    this.buckets.tiles = this.#tiles
  }

  /** Where walls have moved since a version, as far as that meets some bounds, or `undefined` if it is too long ago. */
  changesSince(version: number, within?: Bounds): Bounds[] | undefined {
    if (this.version - version > KEPT_CHANGES) return undefined
    const changes: Bounds[] = []
    for (let at = version; at < this.version; at++) {
      const change = this.#changes[at % KEPT_CHANGES]
      if (within === undefined || boundsMeet(change, within)) changes.push(change)
    }
    return changes
  }

  /** Whether a wall may have moved in a box since a version. */
  hasChangedIn(version: number, box: Bounds): boolean {
    return this.changesSince(version, box)?.length !== 0
  }

  /** All edges that meet some bounds. */
  linesIn(bounds: Bounds): WallLine[] {
    this.#tiles.load(bounds.left, bounds.top, bounds.right, bounds.bottom)
    return this.filedIn(bounds)
  }

  catchUp(isHasty = false): this {
    if (this.#worldVersion !== this.floor.changes.version) this.#repair(this.#takeDirty(), isHasty)
    if (!isHasty && this.postponed.length > 0) this.takeIn(() => true)
    return this
  }

  /** Puts in those of the postponed obstacles that pass a test, and says whether any did. */
  takeIn(test: (obstacle: Bounds) => boolean): boolean {
    const due = this.#takePostponed(test)
    if (due.length > 0) this.#repair(due, false)
    return due.length > 0
  }

  protected override isInside(x: number, y: number): boolean {
    const { floor, blocked } = this
    // The floor would try every obstacle.
    if (floor.shapes && !this.#tiles.missing) return super.isInside(x, y)
    const id = blocked[WALL] ? floor.terrainAt({ x, y }) : (floor.grid.terrain[floor.indexAt({ x, y })] ?? OUTSIDE)
    return (id !== OUTSIDE && blocked[id] === 0) || this.postponed.some((obstacle) => boundsHold(obstacle, x, y))
  }

  /** Where the edits since the last call may have moved a wall. */
  #takeDirty(): Bounds[] {
    const { floor } = this
    const worldVersion = this.#worldVersion
    const { changes, grid, shapes } = floor
    this.#worldVersion = changes.version
    const kinds = PAINT | SIDES | (this.blocked[WALL] ? OBSTACLES : CELLS)
    const boxes = changes.boxesSince(worldVersion, kinds, grid, 1) ?? [grid.wholeBox()]
    const dirty = boxes.map((box) => boundsOfCells(floor, box))
    if (shapes !== undefined && changes.hasChanged(worldVersion, PAINT | SIDES, grid))
      dirty.push(...dirty.flatMap((bounds) => shapes.reachOf(this.blocked, bounds)))
    if (dirty.length > 0) [this.#effort, this.#whole] = [0, undefined]
    return dirty.map((bounds) => shapes?.withEdgesAt(bounds) ?? bounds)
  }

  #takePostponed(test: (obstacle: Bounds) => boolean): Bounds[] {
    const taken = this.postponed.filter(test)
    this.postponed = this.postponed.filter((obstacle) => !taken.includes(obstacle))
    return taken
  }

  #repair(dirty: Bounds[], isHasty: boolean): void {
    this.beforeRepair?.(dirty)
    const { buckets, floor } = this
    const [removed, added] = [new Map<string, WallLine>(), new Map<string, WallLine>()]
    for (const box of dirty) {
      this.#takePostponed((obstacle) => boundsContain(box, obstacle))
      const near = overlapOf(box, widened(this.#loaded, this.tolerance))
      const [gone, come] = boundsMeet(near, near) ? this.#differenceIn(near, removed) : [[], []]
      const changed = boundsOf([...gone, ...come].flat())
      // Once an edge has changed, an obstacle may hang together with it.
      if (isHasty && removed.size + added.size + gone.length === 0 && this.#mayPostpone(come, changed, box)) {
        this.postponed.push(widened(changed, this.tolerance))
        continue
      }
      dirty.push(...this.#takePostponed((obstacle) => boundsMeet(obstacle, changed)))
      for (const line of gone) removed.set(line.join(), line)
      for (const line of come) added.set(line.join(), line)
      // On upright squares, a wall that only gets longer or shorter stays exactly where it was.
      const isExact = floor.isSquare && floor.shapes === undefined
      if (!this.#tiles.has(box)) this.#note(isExact ? box : boundsOfBoth(changed, box))
      else if (boundsMeet(changed, changed)) this.#note(isExact ? overlapOf(changed, box) : changed)
      for (let row = buckets.rowAt(box.top); row <= buckets.rowAt(box.bottom); row++) {
        const first = row * buckets.columns
        this.probes.fill(0, first + buckets.columnAt(box.left), first + buckets.columnAt(box.right) + 1)
      }
    }
    for (const line of removed.values()) buckets.remove(line)
    for (const line of added.values()) this.#add(line)
    if (removed.size + added.size > 0) this.follower?.replaceWalls([...removed.values()], [...added.values()])
  }

  /** Whether some new edges in a box are whole rings, clear of all other walls, and round an obstacle, not a cave. */
  #mayPostpone(edges: readonly WallLine[], bounds: Bounds, box: Bounds): boolean {
    const area = edges.reduce((sum, [ax, ay, bx, by]) => sum + orient(box.left, box.top, ax, ay, bx, by), 0)
    const around = widened(bounds, 4 * this.tolerance)
    return (
      area < 0 &&
      this.postponed.length < MOST_POSTPONED &&
      boundsContain(box, around) &&
      this.#tiles.has(box) &&
      this.filedIn(around).length === 0
    )
  }

  /** The edges in a box that have gone, and those that have come. Some are `known` to have gone. */
  #differenceIn(box: Bounds, known: ReadonlyMap<string, WallLine>): [WallLine[], WallLine[]] {
    const now = this.#trace(box)
    const staying = new Set(now.map((line) => this.buckets.find(line)))
    const gone = this.filedIn(box, staying)
    // A rounded crossing bends an edge, which can split it, or join it to the next, anywhere along its length.
    const reach = boundsOfBoth(box, boundsOf(gone.filter((line) => !known.has(line.join())).flat()))
    if (this.floor.shapes !== undefined && !boundsContain(box, reach)) return this.#differenceIn(reach, known)
    return [gone, now.filter((line) => this.buckets.find(line) < 0)]
  }

  #trace(box: Bounds): WallLine[] {
    const { floor, blocked } = this
    if (this.#effort > 1) {
      this.#whole ??= new WallIndex(outlineOf(floor, blocked))
      return this.#whole.filedIn(box)
    }
    const before = floor.shapes?.effort ?? 0
    const lines = linesOf(outlineOf(floor, blocked, box)).filter((line) => lineMeets(line, box))
    this.#effort += (floor.shapes?.effort ?? 0) - before
    for (const [ax, ay, bx, by] of floor.shapes?.hasArea ? [] : lines) {
      const beyondTile = Math.abs(bx - ax) + Math.abs(by - ay) - this.tileSize
      if (beyondTile > 0) this.#effort += (CELLS_PER_STEP * beyondTile) / floor.frame.cellSize / floor.grid.length
    }
    return lines
  }

  #add(line: WallLine): void {
    this.buckets.add(line)
    this.#loaded = boundsOfBoth(this.#loaded, boundsOf(line))
  }

  #note(change: Bounds): void {
    this.#changes[this.version++ % KEPT_CHANGES] = widened(change, this.tolerance)
  }
}
