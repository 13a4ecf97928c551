/**
 * What a search counts for in a step's budget. Its real work depends on what the world's caches hold, which differs between two
 * players' machines and after a restore. So it is estimated from the map and from this crowd's own past, which do not.
 *
 * A search looks at the walls' corners in an ellipse round its ends. The first search of its kind on a tile has more to do.
 */

import type { Archive } from '../../../base/archive.js'
import { R2_STEP } from '../../../base/even-spread.js'
import { square } from '../../../base/math.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { type Bounds, clamped, widened } from '../../../geometry/bounds.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { headingOf } from '../../../geometry/vectors.js'
import { Cache } from '../../../nav/cache.js'
import { discPasses } from '../../../nav/walls/disc-fits.js'
import type { Floor } from '../../../world/floor.js'
import { cellsUnder } from '../../../world/floor.js'
import type { WorldState } from '../../../world/world-state.js'
import type { Member } from '../member.js'
import { nearestOf } from './homes.js'

/**
 * In microseconds, fitted to game, city and room maps: for a search, for a corner, and for a corner and a cell that are new.
 * `learns` is the share of what is still new in a tile that one search gets to know. `band` is how many cells wide it looks along a straight line.
 */
const RATES = {
  route: { base: 50, corner: 0.55, newCorner: 35, newCell: 0.02, learns: 0.25, band: 8 },
  field: { base: 0, corner: 1, newCorner: 25, newCell: 0.05, learns: 1, band: 0 },
  mind: { base: 300, corner: 3.5, newCorner: 50, newCell: 0.35, learns: 0.6, band: 96 },
}
type RatedWork = keyof typeof RATES
/** A tile that is wholly known. */
const KNOWN = 255

const WORK_PER_STEP_ON_CELLS = 4 * WORK_PER_MICROSECOND
/** How many times as long as the straight line a way is taken to be at least and at most, and by what factor each way corrects that. */
const LEAST_DETOUR = 1.2
const MOST_DETOUR = 30
const CORRECTION = 1.1
/** In cells. */
const TILE_SIDE = 32
/** Corners are counted at a spot for so many cells, up to so many spots. */
const CELLS_PER_SAMPLE = 8
const MOST_SAMPLES = 1024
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
interface Ellipse {
  readonly from: Point
  readonly to: Point
  readonly length: number
}

export class Tariff {
  /** It follows the median of the ways so far, which is high in a maze. */
  usualDetour = LEAST_DETOUR
  private readonly visits = new Cache<Visits>(MOST_KINDS)

  constructor(private readonly state: WorldState) {}

  /** Of a search to the nearest of some points. Given the way's `length`, what that adds to the price. */
  ofTrip(kind: 'route' | 'mind', member: Member, from: Point, goals: readonly Point[], length?: number): number {
    if (goals.length === 0) return 0
    const { floor, crowdFilter, routeRadius } = member
    const goal = nearestOf(goals, from)
    const { left, top, right, bottom } = floor.bounds
    const to = { x: clamped(goal.x, left, right), y: clamped(goal.y, top, bottom) }
    const usual = { from, to, length: this.usualDetour * distanceBetween(from, to) }
    if (length !== undefined) return length > usual.length ? this.priceOf(kind, member, { from, to, length }, usual) : 0
    const isPlain = kind === 'route' && crowdFilter.rate !== undefined && goal.floor === from.floor
    const isStraight = isPlain && discPasses(crowdFilter.grounds[member.level].walls, from, to, routeRadius, 1)
    return isStraight ? WORK_PER_MICROSECOND * RATES.route.base : this.priceOf(kind, member, usual)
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
    const discOf = (radius: number): Ellipse => ({ from: center, to: center, length: 2 * radius })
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

  private priceOf(kind: RatedWork, member: Member, region: Ellipse, paid?: Ellipse): number {
    const rates = RATES[kind]
    const { floor } = member
    // Until the way is known, only walls on the straight line are sure to be met.
    const density = cornerDensityOf(member, region, paid ? widthOf(region) : rates.band * floor.frame.cellSize)
    const lookingOver = (one: Ellipse): number => rates.base + rates.corner * density * cellsIn(floor, one)
    const newCells = this.visit(kind, member, region)
    const microseconds =
      lookingOver(region) - (paid ? lookingOver(paid) : 0) + newCells * (rates.newCell + rates.newCorner * density)
    return WORK_PER_MICROSECOND * microseconds
  }

  /** Notes a visit to the tiles of a region, and returns how many cells that gets to know. */
  private visit(
    kind: RatedWork,
    { crowdFilter, routeRadius, level, floor }: Member,
    { from, to, length }: Ellipse,
  ): number {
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
}

/** With the column and the row of each one's first cell. */
function forEachTile(floor: Floor, bounds: Bounds, visit: (tile: number, column: number, row: number) => void): void {
  const { left, top, right, bottom } = cellsUnder(floor, bounds)
  const across = Math.ceil(floor.grid.columns / TILE_SIDE)
  for (let row = top - (top % TILE_SIDE); row <= bottom; row += TILE_SIDE)
    for (let column = left - (left % TILE_SIDE); column <= right; column += TILE_SIDE)
      visit((row * across + column) / TILE_SIDE, column, row)
}

function widthOf({ from, to, length }: Ellipse): number {
  return Math.sqrt(Math.max(0, square(length) - square(distanceBetween(from, to))))
}

function cellsIn({ grid, frame }: Floor, region: Ellipse): number {
  return Math.min(grid.columns * grid.rows, ((Math.PI / 4) * region.length * widthOf(region)) / square(frame.cellSize))
}

/** In a strip along a region: the share of spots at which four cells meet and just one of them blocks, or where a thin wall lies. */
function cornerDensityOf({ floor, crowdFilter }: Member, { from, to, length }: Ellipse, width: number): number {
  const { grid, boundaries, frame } = floor
  const [{ terrain }, { blocked }] = [grid, crowdFilter.filter]
  const below = grid.indexOf(0, 1) - grid.indexOf(0, 0)
  const ahead = distanceBetween(from, to) > 0 ? headingOf(from, to) : { x: 1, y: 0 }
  const samples = Math.min(MOST_SAMPLES, (length * width) / square(frame.cellSize) / CELLS_PER_SAMPLE)
  const spot = { x: 0, y: 0 }
  let [corners, count] = [0, 0]
  for (let sample = 0; sample < samples; sample++) {
    const along = length * (sample * R2_STEP.x - Math.round(sample * R2_STEP.x))
    const aside = width * (sample * R2_STEP.y - Math.round(sample * R2_STEP.y))
    spot.x = (from.x + to.x) / 2 + along * ahead.x - aside * ahead.y
    spot.y = (from.y + to.y) / 2 + along * ahead.y + aside * ahead.x
    const cell = floor.indexAt(spot)
    if (cell < 0) continue
    const walls =
      blocked[terrain[cell]] +
      blocked[terrain[cell + 1]] +
      blocked[terrain[cell + below]] +
      blocked[terrain[cell + below + 1]]
    corners += +(walls === 1 || boundaries.closedSidesOf(cell) !== 0)
    count++
  }
  return count > 0 ? corners / count : 0
}
