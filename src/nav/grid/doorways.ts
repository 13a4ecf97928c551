/**
 * The passages between polygons that a body fits through, but that hold no row of free cells.
 *
 * They are found by walking along the walls. Each point of that walk is anchored to the nearest free cell that the body can
 * go straight to, if there is one. Where a few steps do not lead from one anchor to the next, the walk between them is a
 * doorway. So any two free cells that the body can walk between are joined, and the memory grows with the walls alone.
 */
import { lowestBit } from '../../base/bits.js'
import { squaredHypot } from '../../base/math.js'
import { type Bounds, boundsMeet, boundsOf, boundsOfBoth, widened } from '../../geometry/bounds.js'
import { lineMeets, type WallLine } from '../../geometry/outline.js'
import { lengthOf, type Point } from '../../geometry/point.js'
import { everyCellNear } from '../../geometry/segment.js'
import { CELLS, OBSTACLES, PAINT, SIDES } from '../../world/change-log.js'
import { boundsOfCells, type Floor } from '../../world/floor.js'
import type { QueryFilter } from '../query-filter.js'
import type { Body } from '../travel.js'
import { wallsOf } from '../walls/floor-walls.js'
import { type RimPart, RimWalk } from '../walls/rim-walk.js'
import { alongGridLines } from './grid-lines.js'
import { ORTHOGONAL } from './steps.js'

/** In cells: how far apart the points of the walk lie, and how far from one its anchor may be. */
const SPACING = 0.5
const ANCHOR_REACH = 3
/** A point walks as a disc of this radius, in cells and in the walls' tolerances, and so slips between no walls that touch. */
const LEAST_RADIUS = { cells: 1e-6, tolerances: 200 }
/** No doorway is needed where free cells lead round in this many steps for each cell walked, or in the most. */
const STEPS_PER_CELL = 2
const MOST_STEPS = 12
/** Past this many, asking each wall about each edit takes longer than walking along all walls. */
const MOST_EDITS = 128

/** A way between two free cells of a floor. It can be taken in both directions. */
export interface Doorway {
  readonly from: number
  readonly to: number
  /** The center of `from`, the bends, and the center of `to`. */
  readonly points: readonly Point[]
  /** All that it touches. */
  readonly cells: readonly number[]
}

/** What is read of a `WalkableGrid`. */
interface WalkableCells {
  readonly floor: Floor
  readonly filter: QueryFilter
  readonly body: Body
  readonly margin: number
  fits(cell: number): boolean
  movesFrom(cell: number): number
  movesInto(cell: number): number
  offsetsFrom(cell: number): Int32Array
}

/** The doorways that start along one wall. */
interface WallSurvey {
  readonly doorways: Doorway[]
  /** That wall, and the others that were walked along to find them. */
  readonly walls: Set<WallLine>
  bounds: Bounds
}

export class Doorways {
  /** In an order that does not depend on the edits that led to them. It is the same list until one changes. */
  all: readonly Doorway[] = []
  private readonly surveys = new Map<string, WallSurvey>()
  private version = -1

  /** `radius` is in world units. */
  constructor(
    private readonly walkable: WalkableCells,
    private readonly radius: number,
  ) {}

  /** Walks again along the walls near the edits. The cells must have caught up. Returns whether a doorway changed. */
  catchUp(): boolean {
    const { surveys, radius, version } = this
    const { floor, filter, margin } = this.walkable
    const { grid } = floor
    const { cellSize } = floor.frame
    const edits = version < 0 ? undefined : floor.changes.boxesSince(version, CELLS | PAINT | SIDES | OBSTACLES, grid)
    this.version = floor.changes.version
    if (edits?.length === 0) return false
    const reach = 2 * radius + (margin + ANCHOR_REACH + MOST_STEPS) * cellSize
    const boxes = edits === undefined || edits.length > MOST_EDITS ? [grid.wholeBox()] : edits
    const dirty = boxes.map((box) => widened(boundsOfCells(floor, box), reach))
    const due: WallLine[] = []
    let mayDiffer = false
    const allDirty = dirty.reduce(boundsOfBoth)
    const isDirty = (wall: WallLine): boolean => dirty.some((box) => lineMeets(wall, box))
    for (const { walls, bounds, doorways } of surveys.values()) {
      if (!boundsMeet(bounds, allDirty)) continue
      if (![...walls].some(isDirty)) continue
      const [wall] = walls
      due.push(wall)
      surveys.delete(wall.join())
      mayDiffer ||= doorways.length > 0
    }

    const walls = wallsOf(floor, filter)
    const least = Math.max(LEAST_RADIUS.cells * cellSize, LEAST_RADIUS.tolerances * walls.tolerance)
    const walk = new RimWalk(walls, Math.max(radius, least), SPACING * cellSize)
    for (const wall of due.concat(dirty.flatMap((box) => walls.linesIn(box)))) {
      const key = wall.join()
      const parts = surveys.has(key) ? undefined : walk.partsAlong(wall)
      if (parts === undefined) continue
      const survey: WallSurvey = { doorways: [], walls: new Set([wall]), bounds: boundsOf(wall) }
      for (const part of parts) this.#follow(walk, part, survey)
      surveys.set(key, survey)
      mayDiffer ||= survey.doorways.length > 0
    }
    return mayDiffer && this.#listAnew()
  }

  #listAnew(): boolean {
    const all = [...this.surveys.values()].flatMap(({ doorways }) => doorways)
    all.sort((a, b) => a.from - b.from || a.to - b.to || lengthOf(a.points) - lengthOf(b.points))
    const isSame = ({ points }: Doorway, at: number): boolean =>
      points === this.all[at].points || JSON.stringify(points) === JSON.stringify(this.all[at].points)
    if (all.length === this.all.length && all.every(isSame)) return false
    this.all = all
    return true
  }

  /** Walks from each anchored point of a part to the next, which may lie on a later part. */
  #follow(walk: RimWalk, first: RimPart, survey: WallSurvey): void {
    const passed = new Set<RimPart>()
    let [anchor, way]: [number, Point[]] = [-1, []]
    for (let part: RimPart | undefined = first; part !== undefined; part = walk.after(part, passed)) {
      const isOwn = part === first && anchor < 0
      if (!isOwn) passed.add(part)
      survey.walls.add(part.wall)
      survey.bounds = boundsOfBoth(survey.bounds, boundsOf(part.wall))
      for (const point of part.points()) {
        way.push(point)
        const next = this.#anchorOf(walk, point)
        if (next < 0) continue
        if (anchor >= 0 && next !== anchor) survey.doorways.push(...this.#doorwayAlong(walk, anchor, way, next))
        if (!isOwn) return
        anchor = next
        way = [point]
      }
      if (anchor < 0) return
    }
  }

  /** -1 if there is none. */
  #anchorOf({ rim: { canSweep } }: RimWalk, point: Point): number {
    const { floor } = this.walkable
    const position = floor.frame.toGrid(point)
    for (const refused: number[] = []; ; ) {
      // Most are found in the smaller circle, which has a quarter of the cells.
      let cell = this.#nearestCell(position, ANCHOR_REACH / 2, refused)
      if (cell < 0) cell = this.#nearestCell(position, ANCHOR_REACH, refused)
      if (cell < 0 || canSweep(point, floor.centerAt(cell))) return cell
      refused.push(cell)
    }
  }

  #nearestCell({ x, y }: Point, reach: number, refused: readonly number[]): number {
    const { walkable } = this
    const { grid } = walkable.floor
    let nearest = -1
    let least = reach * reach
    for (let row = Math.ceil(y - reach) | 0; row <= y + reach; row++) {
      for (let column = Math.ceil(x - reach) | 0; column <= x + reach; column++) {
        const cell = grid.indexOf(column, row)
        const squared = squaredHypot(column - x, row - y)
        if (squared >= least || !grid.contains(column, row) || !walkable.fits(cell) || refused.includes(cell)) continue
        nearest = cell
        least = squared
      }
    }
    return nearest
  }

  /** One doorway, or none if it is not needed. */
  #doorwayAlong({ rim: { canSweep } }: RimWalk, from: number, way: readonly Point[], to: number): Doorway[] {
    const { floor, body } = this.walkable
    const { grid, frame } = floor
    // Most anchors are neighbors.
    const move = this.walkable.offsetsFrom(from).indexOf(to - from)
    if (move >= 0 && this.walkable.movesFrom(from) & (1 << move)) return []
    const walked = [frame.centerOf(grid.cellOf(from)), ...way, frame.centerOf(grid.cellOf(to))]
    if (this.#leadsWithin(from, to, Math.min(MOST_STEPS, (STEPS_PER_CELL * lengthOf(walked)) / frame.cellSize)))
      return []
    const points = alongGridLines(walked, body.rule !== ORTHOGONAL, canSweep)
    if (points === undefined) return []
    const cells = new Set<number>()
    for (let at = 1; at < points.length; at++) {
      everyCellNear(frame.toGrid(points[at - 1]), frame.toGrid(points[at]), 0.5, (column, row) => {
        cells.add(grid.indexOf(column, row))
        return true
      })
    }
    return [{ from, to, points, cells: [...cells] }]
  }

  /** One-way steps count both ways, or a doorway would lead round them. */
  #leadsWithin(from: number, to: number, mostSteps: number): boolean {
    const { walkable } = this
    const stepsTo = new Map([[from, 0]])
    for (const [cell, steps] of stepsTo) {
      if (steps >= mostSteps) break
      for (let moves = walkable.movesFrom(cell) | walkable.movesInto(cell); moves !== 0; moves &= moves - 1) {
        const next = cell + walkable.offsetsFrom(cell)[lowestBit(moves)]
        if (next === to) return true
        if (!stepsTo.has(next)) stepsTo.set(next, steps + 1)
      }
    }
    return false
  }
}
