/**
 * What a search counts for in a step's budget. Its real work depends on what the world's caches hold, which differs between two
 * players' machines and after a restore. So it is estimated from the map and from this crowd's own past, which do not.
 *
 * A search looks at the walls' corners in an ellipse round its ends. The first search of its kind on a tile has more to do.
 */

import type { Archive } from '../../../base/archive.js'
import { R2_STEP } from '../../../base/even-spread.js'
import { Latest } from '../../../base/latest.js'
import { getOrAdd } from '../../../base/maps.js'
import { square } from '../../../base/math.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { type Bounds, clamped, widened } from '../../../geometry/bounds.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { Cache } from '../../../nav/cache.js'
import type { Floor } from '../../../world/floor.js'
import { cellsUnder } from '../../../world/floor.js'
import type { WorldState } from '../../../world/world-state.js'
import type { CrowdFilter } from '../crowd-filter.js'
import type { Member } from '../member.js'
import { nearestOf } from './homes.js'

/**
 * In microseconds, fitted to game, city and room maps: for a search, for a corner, and for a corner and a cell that are new.
 * `learns` is the share of what is still new in a tile that one search gets to know.
 */
const RATES = {
  route: { base: 50, corner: 0.55, newCorner: 35, newCell: 0.02, learns: 0.25 },
  field: { base: 0, corner: 1, newCorner: 25, newCell: 0.05, learns: 1 },
  mind: { base: 300, corner: 3.5, newCorner: 50, newCell: 0.35, learns: 0.6 },
}
type Kind = keyof typeof RATES
/** A tile that is wholly known. */
const KNOWN = 255

const WORK_PER_STEP_ON_CELLS = 4 * WORK_PER_MICROSECOND
/** How many times as long as the straight line a way is taken to be at least and at most, and by what factor each way corrects that. */
const LEAST_DETOUR = 1.2
const MOST_DETOUR = 30
const CORRECTION = 1.1
/** In cells. */
const TILE_SIDE = 32
/** At how many spots a floor's corners are counted. */
const SAMPLES = 4096
/** How many kinds of search are remembered. */
const MOST_KINDS = 32

/** How well one kind of search knows each tile of a floor, from 0 to `KNOWN`. */
interface Visits {
  readonly key: string
  readonly level: number
  readonly isMind: boolean
  readonly tiles: Uint8Array
}

/** The ellipse round two points in which a way of some length lies. */
interface Region {
  readonly from: Point
  readonly to: Point
  readonly length: number
}

export class Tariff {
  /** It follows the median of the ways so far, which is high in a maze. */
  usualDetour = LEAST_DETOUR
  private readonly visits = new Cache<Visits>(MOST_KINDS)
  private readonly densities = new WeakMap<CrowdFilter, Latest<number[]>>()

  constructor(private readonly state: WorldState) {}

  /** Of a search to the nearest of some points. Given the way's `length`, what that adds to the price. */
  ofTrip(kind: 'route' | 'mind', member: Member, from: Point, goals: readonly Point[], length?: number): number {
    if (goals.length === 0) return 0
    const to = nearestOf(goals, from)
    const usual = { from, to, length: this.usualDetour * distanceBetween(from, to) }
    if (length === undefined) return this.priceOf(kind, member, usual)
    return length > usual.length ? this.priceOf(kind, member, { from, to, length }, usual) : 0
  }

  /** Notes the length of a way that was found, and of the straight line. */
  learn(length: number, straight: number): void {
    const isLonger = length > this.usualDetour * straight
    this.usualDetour = clamped(
      isLonger ? this.usualDetour * CORRECTION : this.usualDetour / CORRECTION,
      LEAST_DETOUR,
      MOST_DETOUR,
    )
  }

  /** Of spreading a field round a point, from one distance to another. */
  ofField(member: Member, center: Point, before: number, after: number): number {
    const discOf = (radius: number): Region => ({ from: center, to: center, length: 2 * radius })
    return after > before ? this.priceOf('field', member, discOf(after), discOf(before)) : 0
  }

  /** Of a way that was searched on cells and straightened, as it is where costs vary. */
  ofCells({ floor }: Member, length: number): number {
    return (WORK_PER_STEP_ON_CELLS * length) / floor.frame.cellSize
  }

  /** Where walls have moved, minds lay out their districts anew. */
  forget(walls: readonly (readonly Bounds[])[]): void {
    for (const { level, isMind, tiles } of this.visits.values())
      for (const bounds of isMind ? walls[level] : [])
        forEachTile(this.state.floors[level], bounds, (tile) => {
          tiles[tile] = 0
        })
  }

  transfer(archive: Archive): void {
    this.usualDetour = archive.number(this.usualDetour)
    const kinds = archive.list([...this.visits.values()], (_, given) => {
      const [key, level] = [archive.text(given?.key) as string, archive.integer(given?.level)]
      const visits = { key, level, isMind: archive.flag(given?.isMind), tiles: given?.tiles ?? this.noTiles(level) }
      archive.runs(visits.tiles)
      return visits
    })
    if (archive.isReading) for (const visits of kinds) this.visits.get(visits.key, () => visits)
  }

  private priceOf(kind: Kind, member: Member, region: Region, paid?: Region): number {
    const rates = RATES[kind]
    const { floor } = member
    const density = this.densityFor(member)
    const lookingOver = (one: Region): number => rates.base + rates.corner * density * cellsIn(floor, one)
    const newCells = this.visit(kind, member, region)
    const microseconds =
      lookingOver(region) - (paid ? lookingOver(paid) : 0) + newCells * (rates.newCell + rates.newCorner * density)
    return WORK_PER_MICROSECOND * microseconds
  }

  /** Notes a visit to the tiles of a region, and returns how many cells that gets to know. */
  private visit(kind: Kind, { crowdFilter, routeRadius, level, floor }: Member, { from, to, length }: Region): number {
    const isMind = kind === 'mind'
    const key = `${crowdFilter.id} ${isMind || routeRadius} ${level}`
    const { tiles } = this.visits.get(key, () => ({ key, level, isMind, tiles: this.noTiles(level) }))
    const { grid, frame } = floor
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2]
    const most = length + TILE_SIDE * frame.cellSize
    let cells = 0
    forEachTile(floor, widened({ left: x, top: y, right: x, bottom: y }, length / 2), (tile, column, row) => {
      if (tiles[tile] === KNOWN) return
      const [width, height] = [Math.min(TILE_SIDE, grid.columns - column), Math.min(TILE_SIDE, grid.rows - row)]
      const center = frame.centerOf({ column: column + (width >> 1), row: row + (height >> 1) })
      if (distanceBetween(from, center) + distanceBetween(to, center) > most) return
      const learned = Math.ceil(RATES[kind].learns * (KNOWN - tiles[tile]))
      tiles[tile] += learned
      cells += (width * height * learned) / KNOWN
    })
    return cells
  }

  private noTiles(level: number): Uint8Array {
    const { columns, rows } = this.state.floors[level].grid
    return new Uint8Array(Math.ceil(columns / TILE_SIDE) * Math.ceil(rows / TILE_SIDE))
  }

  private densityFor({ crowdFilter, level }: Member): number {
    const { floors, version } = this.state
    const latest = getOrAdd(this.densities, crowdFilter, () => new Latest<number[]>())
    const byLevel = latest.get([version], () => [])
    byLevel[level] ??= cornerDensityOf(floors[level], crowdFilter.filter.blocked)
    return byLevel[level]
  }
}

/** With the column and the row of each one's first cell. */
function forEachTile(floor: Floor, bounds: Bounds, visit: (tile: number, column: number, row: number) => void): void {
  const { left, top, right, bottom } = cellsUnder(floor, bounds)
  const across = Math.ceil(floor.grid.columns / TILE_SIDE)
  for (let row = top - (top % TILE_SIDE); row <= bottom; row += TILE_SIDE)
    for (let column = left - (left % TILE_SIDE); column <= right; column += TILE_SIDE)
      visit((row * across + column) / TILE_SIDE, column, row)
}

function cellsIn({ grid, frame }: Floor, { from, to, length }: Region): number {
  const width = Math.sqrt(Math.max(0, square(length) - square(distanceBetween(from, to))))
  return Math.min(grid.columns * grid.rows, ((Math.PI / 4) * length * width) / square(frame.cellSize))
}

/** The share of spots at which four cells meet and just one of them blocks, or where a thin wall lies. */
function cornerDensityOf({ grid, boundaries }: Floor, blocked: Uint8Array): number {
  const { columns, rows, terrain } = grid
  const samples = Math.min(SAMPLES, columns * rows)
  let corners = 0
  for (let sample = 0; sample < samples; sample++) {
    const [x, y] = [sample * R2_STEP.x, sample * R2_STEP.y]
    const [column, row] = [
      Math.floor((x - Math.floor(x)) * (columns - 1)),
      Math.floor((y - Math.floor(y)) * (rows - 1)),
    ]
    const [cell, below] = [grid.indexOf(column, row), grid.indexOf(column, row + 1)]
    const count =
      blocked[terrain[cell]] + blocked[terrain[cell + 1]] + blocked[terrain[below]] + blocked[terrain[below + 1]]
    corners += +(count === 1)
  }
  return corners / samples + boundaries.count / (columns * rows)
}
