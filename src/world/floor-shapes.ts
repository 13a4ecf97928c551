import { atan2, sin } from '../base/math.js'
import {
  type Bounds,
  boundsContain,
  boundsHold,
  boundsMeet,
  boundsOf,
  boundsOfBoth,
  GrowingBounds,
  largestCoordinateOf,
  overlapOf,
  widened,
} from '../geometry/bounds.js'
import { lineMeets, linesOf, type Outline, type WallLine } from '../geometry/outline.js'
import { OutlineParts } from '../geometry/polygons/outline-parts.js'
import { subtract } from '../geometry/polygons/overlay.js'
import type { Polygon } from '../geometry/polygons/polygon.js'
import { WallIndex } from '../geometry/wall-index.js'
import { movedPolygon } from './between-frames.js'
import { type CellBox, CellGrid } from './cell-grid.js'
import { outlineOfCells } from './cell-outline.js'
import { CellScanner } from './cell-scanner.js'
import { CELLS, OBSTACLES } from './change-log.js'
import { cellsUnder, Floor } from './floor.js'
import type { Frame } from './frame.js'
import type { Shapes } from './shapes.js'
import { OUTSIDE, WALL } from './terrain.js'

/** In cells that could be traced meanwhile: what an overlay takes for each edge of a polygon, and what it takes at least. */
const CELLS_PER_EDGE = 100
const CELLS_PER_OVERLAY = 1000
/** In radians: more than rounding can bend an edge. */
const SLIGHT_BEND = 1e-4

/** Keeps a floor's grid in step with its polygons: a cell shows its painted terrain unless a wall reaches into it. */
export class FloorShapes implements Shapes {
  readonly painted: CellGrid
  effort = 0
  readonly #obstacles = new Map<number, Polygon>()
  #obstacleEdges = 0
  /** By cell: how many polygons cover it. The outside of the area counts as one. */
  private readonly covers: Int32Array
  readonly #scanner: CellScanner
  /** The floor as it would be without polygons. */
  private readonly bare: Floor
  /** The walls of all polygons together, until an obstacle changes. */
  #merged: WallIndex | undefined
  #areaParts: OutlineParts | undefined

  /** Takes the floor's cells as the painted ones. A floor gets its `area` before anything is derived from it. */
  constructor(
    private readonly floor: Floor,
    readonly area: Polygon | undefined = undefined,
  ) {
    const { grid, frame } = floor
    this.painted = new CellGrid(grid.columns, grid.rows)
    this.painted.terrain.set(grid.terrain)
    this.painted.counts.set(grid.counts)
    this.bare = new Floor(floor.name, this.painted, frame, floor.terrains, floor.boundaries)
    this.covers = new Int32Array(grid.length)
    this.#scanner = new CellScanner(grid, frame)
    if (area === undefined) return
    const { covers } = this
    const setTo = (count: number) => (cell: number) => {
      covers[cell] = count
    }
    covers.fill(1)
    this.#scanner.scan(area.outline, setTo(0), setTo(1))
    this.show(grid.wholeBox())
  }

  get hasArea(): boolean {
    return this.area !== undefined
  }

  outline(blocked: Uint8Array, bounds = this.floor.bounds): Outline {
    const { floor } = this
    // A query that opens walls opens those of polygons too, as it does on the grid.
    if (blocked[WALL] === 0) return outlineOfCells(floor, blocked, cellsUnder(floor, bounds))
    const margin = floor.frame.cellSize
    if (this.area === undefined && this.#obstaclesIn(widened(bounds, margin)).length === 0) {
      const outline = outlineOfCells(this.bare, blocked, cellsUnder(floor, bounds))
      if (this.#obstaclesAlong(linesOf(outline)).length === 0) return outline
    }
    // An edge ends where another meets it, so the window grows until it holds the whole of each edge that is wanted.
    // Whether it runs straight on into the next depends on how that one's far end rounds, so what it touches counts too.
    for (let window = widened(bounds, margin); ; ) {
      const outline = this.#outlineIn(window, blocked)
      if (boundsContain(window, floor.bounds)) return outline
      const lines = linesOf(outline)
      const wanted = lines.filter((line) => lineMeets(line, bounds))
      const leaving = wanted.filter((line) => !boundsContain(bounds, boundsOf(line)))
      const inLine = lines.filter((line) => leaving.some((other) => runsOn(line, other) || runsOn(other, line)))
      const needed = [...this.#obstaclesIn(bounds), ...this.#obstaclesAlong(leaving)]
        .map((obstacle) => overlapOf(obstacle.bounds, floor.bounds))
        .reduce(boundsOfBoth, boundsOfBoth(bounds, boundsOf([...leaving, ...inLine].flat())))
      if (boundsContain(window, widened(needed, margin / 2))) return outline
      window = boundsOfBoth(window, widened(needed, margin))
    }
  }

  reachOf(blocked: Uint8Array, painted: Bounds): Bounds[] {
    const polygons = [...this.#obstacles.values(), ...(this.area ? [this.area] : [])]
    return linesOf(outlineOfCells(this.bare, blocked, cellsUnder(this.bare, painted)))
      .map((line) => widened(boundsOf(line), this.floor.frame.cellSize / 2))
      .filter((bounds) => polygons.some((polygon) => boundsMeet(polygon.bounds, bounds)))
  }

  withEdgesAt(edited: Bounds): Bounds {
    const edges = this.#obstaclesIn(edited).flatMap(({ outline }) => linesOf(outline))
    const ends = edges.filter((line) => boundsMeet(boundsOf(line), edited)).flat()
    return boundsOfBoth(edited, overlapOf(widened(boundsOf(ends), this.floor.frame.cellSize / 4), this.floor.bounds))
  }

  isWall(x: number, y: number, cell: number): boolean {
    if (!this.#isNearCover(cell)) return false
    if (this.area?.index.isFree(x, y) === false) return true
    for (const obstacle of this.#obstacles.values()) {
      if (!boundsHold(obstacle.bounds, x, y)) continue
      const { index } = obstacle
      if (index.nearestEdge(x, y, index.tolerance) >= 0) return !this.#mergedWalls().isFree(x, y)
      if (index.isFree(x, y)) return true
    }
    return false
  }

  areaIn(frame: Frame): Polygon | undefined {
    return this.area && movedPolygon(this.area, this.floor.frame, frame)
  }

  copyTo(floor: Floor, area: Polygon): void {
    floor.shapes = new FloorShapes(floor, area)
  }

  setObstacle(id: number, polygon: Polygon | undefined): void {
    const before = this.#obstacles.get(id)
    if (polygon === undefined) this.#obstacles.delete(id)
    else this.#obstacles.set(id, polygon)
    // Covering first spares the cells that stay covered from changing twice.
    if (polygon !== undefined) this.#cover(polygon, 1)
    if (before !== undefined) this.#cover(before, -1)
    this.#merged = undefined
    for (const changed of [before, polygon])
      if (changed !== undefined)
        this.floor.changes.add(OBSTACLES, this.floor.grid, cellsUnder(this.floor, changed.bounds))
  }

  /** The neighbors count too, because rounding decides which cell gets a point on a side. */
  #isNearCover(cell: number): boolean {
    const { covers } = this
    const { stride } = this.painted
    for (let middle = cell - stride; middle <= cell + stride; middle += stride) {
      if (covers[middle - 1] + covers[middle] + covers[middle + 1] > 0) return true
    }
    return false
  }

  /** Only they can tell an obstacle's free edge from one that lies against another wall. */
  #mergedWalls(): WallIndex {
    this.#merged ??= new WallIndex(this.#outlineIn(this.floor.bounds, new Uint8Array(256), this.area === undefined))
    return this.#merged
  }

  /** An outline that is right inside a window. Each crossing there is of whole edges, and rounds alike in any window. */
  #outlineIn(window: Bounds, blocked: Uint8Array, hasCells = this.#cellsMatter(blocked)): Outline {
    const { area, bare } = this
    this.#areaParts ??= area && new OutlineParts(area.outline)
    const spaces = this.#areaParts === undefined ? [] : [this.#areaParts.near(window)]
    // One that lies off the floor could bend another's edge, but only in the windows that reach it.
    const onFloor = overlapOf(window, boundsOfBoth(area?.bounds, bare.bounds))
    const obstacles = this.#obstaclesIn(onFloor).map(({ outline }) => outline)
    const allEdges = this.#obstacleEdges + (area?.outline.starts.length ?? 0)
    const wholeEffort = (hasCells ? bare.grid.length : 0) + CELLS_PER_EDGE * allEdges + CELLS_PER_OVERLAY
    for (const { starts } of [...spaces, ...obstacles]) this.effort += (CELLS_PER_EDGE * starts.length) / wholeEffort
    this.effort += CELLS_PER_OVERLAY / wholeEffort
    if (hasCells) {
      const touching = outlineOfCells(bare, blocked, cellsUnder(bare, window))
      if (obstacles.length === 0 && area === undefined) return touching
      const box = cellsUnder(bare, boundsOfBoth(window, boundsOf(touching.coords)))
      this.effort += ((box.right - box.left + 1) * (box.bottom - box.top + 1)) / wholeEffort
      spaces.push(outlineOfCells(bare, blocked, box, true))
    }
    if (obstacles.length === 0 && spaces.length === 1) return spaces[0]
    return subtract(spaces, obstacles, largestCoordinateOf(area?.bounds ?? bare.bounds))
  }

  #obstaclesIn(window: Bounds): Polygon[] {
    return [...this.#obstacles.values()].filter(({ bounds }) => boundsMeet(bounds, window))
  }

  /** The obstacles that may touch some lines. */
  #obstaclesAlong(lines: readonly WallLine[]): Polygon[] {
    const margin = this.floor.frame.cellSize / 4
    return this.#obstaclesIn(widened(boundsOf(lines.flat()), margin)).filter(({ bounds }) =>
      lines.some((line) => lineMeets(line, widened(bounds, margin))),
    )
  }

  #cellsMatter(blocked: Uint8Array): boolean {
    const { length, columns, rows } = this.painted
    // Beside the border, the cells that a query blocks count as the outside.
    const isBlocked = (count: number, id: number): boolean =>
      count > (id === OUTSIDE ? length - columns * rows : 0) && blocked[id] !== 0
    return this.area === undefined || this.bare.boundaries.count > 0 || this.painted.counts.some(isBlocked)
  }

  /** The scan is the same each time, so taking an obstacle away undoes exactly what adding it did. */
  #cover({ outline }: Polygon, change: number): void {
    const { covers, painted } = this
    this.#obstacleEdges += change * outline.starts.length
    const box = new GrowingBounds()
    const count = (cell: number): void => {
      covers[cell] += change
      if (covers[cell] <= Math.max(0, change)) box.add(painted.columnOf(cell), painted.rowOf(cell))
    }
    this.#scanner.scan(outline, count, count)
    this.show(painted.widen(box, 0))
  }

  show(box: CellBox): void {
    const { covers, painted } = this
    const { grid } = this.floor
    let hasChanged = false
    for (let row = box.top; row <= box.bottom; row++) {
      const last = painted.indexOf(box.right, row)
      for (let cell = painted.indexOf(box.left, row); cell <= last; cell++) {
        if (grid.paint(cell, covers[cell] > 0 ? WALL : painted.terrain[cell])) hasChanged = true
      }
    }
    if (hasChanged) this.floor.changes.add(CELLS, grid, box)
  }
}

/** Whether the second line starts where the first ends, and in nearly the same direction. */
function runsOn(first: WallLine, second: WallLine): boolean {
  if (first[2] !== second[0] || first[3] !== second[1]) return false
  const [before, after] = [first, second].map(([ax, ay, bx, by]) => atan2(by - ay, bx - ax))
  return Math.abs(sin(after - before)) < SLIGHT_BEND
}
