// Finds the mazes in a picture, whatever else it shows. It starts from the most branched wall and gathers the walls that
// interlock with it. They are a maze if they form an enclosure with many corridors of like width.

import { square } from '../../base/math.js'
import { GrowingBounds } from '../../geometry/bounds.js'
import { distanceBetween } from '../../geometry/point.js'
import type { Raster } from '../raster.js'
import { corridorWidths } from '../scale.js'
import {
  CLUMP,
  corridorsAcross,
  type Enclosure,
  enclosureOf,
  FRAME_DISTANCE,
  type MeasuredMask,
  RIVAL_SHARE,
  survey,
} from './enclosure.js'
import { hullOf, isNearHull, type RowSpans } from './hull.js'
import { girthOf, mainDrawings, majorPieces } from './main-drawing.js'
import type { BorderOpening } from './openings.js'
import { type Page, pagesOf } from './pages.js'
import { branchingOf, crossingsOf, heightOf, largestOf, type Piece, piecesOf } from './pieces.js'
import { cellsNear } from './rolling-ball.js'
import { FREE, MARKED, OUTSIDE } from './sheet.js'
import { type Sketch, widthInPixels } from './sketch.js'

export interface Maze extends Enclosure {
  /** Its largest connected floor, in the pixels of its sheet. */
  floor: Piece
  /** The share of all its floor that this is. */
  floorShare: number
  /** That share, or 0 if an opening does not lead to it. */
  wholeness: number
  /** In pixels. */
  corridor: number
  /** In the cells of its sketch. */
  walls: Piece[]
}

const MAX_OPENINGS = 4
/** Even if it is drawn by hand or seen in perspective, a maze's upper quartile of widths is within this factor of the lower. */
const WIDTH_SPREAD = 3
/** The quantile of the widths that counts as a wide corridor. In a floor plan, it is the width of a room. */
const WIDE = 0.85
/** The quantile that is still a corridor if the margin in a frame is most of the floor. */
const NARROW = 0.1
/** In wide corridors: the least size of a maze, which is larger if it lacks the usual way in and way out. */
const LEAST_ACROSS = { usual: 4, unusual: 6.5 }
/** Walls that an average row crosses. A bare outline has two. */
const LEAST_CROSSINGS = 2.5
/** A drawing that covers less of the picture is a symbol or a word. */
const LEAST_PICTURE_SHARE = 0.01
/** A maze with less than this share of the largest one's floor may be its answer key. */
const LESSER_SHARE = 0.6
/** Enough for quartiles. */
const WIDTH_SAMPLES = 250
/** The sketch's rows cross the larger half of a maze this much more often than once each. They cross a letter less. */
const LEAST_EXTRA_CROSSINGS = 24
/** How many drawings on a page may turn out to be no maze, since each costs a pass. */
const MAX_MISSES = 3
/** Corridors are taken to be at least this share of the picture's longer side, so that grain makes no huge sketch. */
const FINEST_CORRIDOR = 1 / 300
/** In corridors: walls fill the floor this far, and a maze is then solid this far in. Its corners reach farther out. */
const DENSE = { filled: 0.8, solid: 2.3, corners: 3 }

/**
 * In reading order, but much smaller ones, such as an answer key, come last. `orWhole` also finds a lone
 * maze that has no margin, or no opening to it.
 */
export function findMazes(mask: Raster, { orWhole = false } = {}): Maze[] {
  const mazes: Maze[] = []
  for (const page of pagesOf(mask, orWhole, () => mazes.length > 0)) {
    for (const maze of mazesOn(page, mask)) {
      if (!mazes.some((other) => holds(other, maze) || holds(maze, other))) mazes.push(maze)
    }
  }
  const most = Math.max(...mazes.map(({ floor }) => floor.area))
  const isLesser = ({ floor }: Maze): number => (floor.area < LESSER_SHARE * most ? 1 : 0)
  const byPlace = (a: Piece, b: Piece): number =>
    a.bottom < b.top || b.bottom < a.top ? a.top - b.top : a.left - b.left
  return mazes.sort((a, b) => isLesser(a) - isLesser(b) || byPlace(a.floor, b.floor))
}

/** Whether most of its floor hangs together, and its openings lead there. */
export const isWalkable = ({ wholeness }: Maze): boolean => wholeness > 0.5

export const mayBeOfMaze = (piece: Piece): boolean => crossingsOf([piece]) - heightOf(piece) >= LEAST_EXTRA_CROSSINGS

const quantile = (sorted: number[], share: number): number => sorted[Math.floor(share * sorted.length)]

function holds({ sheet }: Maze, { floor: { runs } }: Maze): boolean {
  return sheet.data[runs[2 * (runs.length >> 2)]] === FREE
}

function mazesOn(page: Page, mask: Raster): Maze[] {
  const widths = corridorWidths(page.walls, WIDTH_SAMPLES)
  // The margin is among the widths, so the lower quartile is the safer guess.
  const corridor = Math.max(
    quantile(widths, 0.25) ?? Math.min(mask.width, mask.height),
    FINEST_CORRIDOR * Math.max(mask.width, mask.height),
  )
  const drawing = { ...survey(page.walls, corridor), mask }
  const most = largestOf(drawing.pieces.filter(mayBeOfMaze), branchingOf)
  if (!most) return []
  // A small maze in a large drawing is a part of that drawing.
  const mainOf = (walls: MeasuredMask): Maze[] => {
    const mazes = mazesAmong(walls).filter((maze) => isNoInnerPart(maze, page))
    return crossingsOf(mazes.flatMap((maze) => maze.walls)) >= RIVAL_SHARE * branchingOf(most) ? mazes : []
  }
  const mazes = mainOf(drawing)
  if (mazes.length === 1 && isObstacle(mazes[0], drawing)) return []
  // What passes for a maze with one way in may be a broken frame that is joined to the maze.
  if (page.isWhole || mazes.some(({ openings }) => openings.length !== 1)) return mazes
  const inner = mainOf(withoutLoneLines({ ...drawing, corridor: quantile(widths, NARROW) ?? corridor }))
  return mazes.length === 0 || (inner.length >= mazes.length && inner.every(({ openings }) => openings.length === 2))
    ? inner
    : mazes
}

function mazesAmong(drawing: MeasuredMask): Maze[] {
  const mazes: Maze[] = []
  const taken = new Set<Piece>()
  let misses = 0
  for (const seed of drawing.pieces.filter(mayBeOfMaze).sort((a, b) => branchingOf(b) - branchingOf(a))) {
    if (misses === MAX_MISSES) break
    if (taken.has(seed)) continue
    const rest = { ...drawing, pieces: drawing.pieces.filter((piece) => !taken.has(piece)) }
    const { core, hull } = interlocking(seed, rest)
    const corridors = evenCorridorsOf(core, hull, rest)
    const maze = corridors && mazeOf(core, { ...rest, corridor: corridors.usual }, corridors.wide)
    for (const piece of maze?.walls ?? core) taken.add(piece)
    if (maze) mazes.push(maze)
    else misses++
  }
  return mazes
}

/** The seed, the pieces that reach into its hull, those that reach into the hull of these, and so on. */
function interlocking(seed: Piece, { pieces, sketch }: MeasuredMask): { core: Piece[]; hull: RowSpans } {
  for (let core = [seed]; ; ) {
    const hull = hullOf(core, sketch.width, sketch.height)
    const reached = pieces.filter((piece) => piece === seed || isNearHull(hull, piece, sketch.width, 0))
    if (reached.length <= core.length) return { core, hull }
    core = reached
  }
}

/** In pixels: the widths of the corridors, if they are many and alike. */
function evenCorridorsOf(
  core: Piece[],
  { left, right }: RowSpans,
  { sketch, mask }: MeasuredMask,
): { usual: number; wide: number } | undefined {
  const rows = left.map((first, row) => right[row] - first + 1).filter((length) => length > 0)
  const area = rows.reduce((sum, length) => sum + length, 0) * square(sketch.cellSize)
  if (crossingsOf(core) < LEAST_CROSSINGS * rows.length || area < LEAST_PICTURE_SHARE * mask.data.length)
    return undefined
  // Specks and labels would narrow the corridors, but islands that are wider than one are walls.
  const major = majorPieces(core)
  let widths = corridorsAmong(major, sketch)
  const walls = core.filter((piece) => girthOf(piece) * sketch.cellSize >= quantile(widths, 0.25))
  if (walls.length > major.length) widths = corridorsAmong(walls, sketch)
  const areAlike = quantile(widths, 0.75) <= WIDTH_SPREAD * quantile(widths, 0.25)
  const [usual, wide] = [quantile(widths, 0.5), quantile(widths, WIDE)]
  return areAlike && corridorsAcross(area, wide) >= LEAST_ACROSS.usual ? { usual, wide } : undefined
}

/** In pixels, from narrow to wide. The sample is taken within the pieces' bounds, since they may be a small part of a page. */
function corridorsAmong(pieces: Piece[], sketch: Sketch): number[] {
  const bounds = new GrowingBounds()
  for (const { left, top, right, bottom } of pieces) {
    bounds.add(left, top)
    bounds.add(right + 1, bottom + 1)
  }
  const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top]
  const data = new Uint8Array(width * height)
  for (const { runs } of pieces) {
    for (let run = 0; run < runs.length; run += 2) {
      const start =
        (Math.floor(runs[run] / sketch.width) - bounds.top) * width + (runs[run] % sketch.width) - bounds.left
      data.fill(1, start, start + runs[run + 1] - runs[run])
    }
  }
  return corridorWidths({ width, height, data }, WIDTH_SAMPLES).map((cells) => widthInPixels(cells, sketch))
}

/** Of the readings of what belongs to the core, the first with a way in and a way out, or else the first. */
function mazeOf(core: Piece[], drawing: MeasuredMask, wideCorridor: number): Maze | undefined {
  const { pieces, sketch, corridor } = drawing
  let first: Maze | undefined
  for (const walls of mainDrawings(pieces, sketch, corridor / sketch.cellSize, majorPieces(core))) {
    const found = enclosureOf(walls, { ...drawing, pieces: walls })
    if (!found) continue
    const maze = { ...found, corridor, walls, ...mainFloorOf(found, joinHalves(found.openings, corridor)) }
    if (maze.openings.length === 2) return maze
    const isLarge = corridorsAcross(maze.area, wideCorridor) >= LEAST_ACROSS.unusual
    if (isLarge && maze.openings.length <= MAX_OPENINGS) first ??= maze
  }
  return first
}

/** A dot or an arrow in a gap splits it in two. */
function joinHalves(openings: BorderOpening[], corridor: number): BorderOpening[] {
  const joined: BorderOpening[] = []
  for (const opening of openings) {
    const half = joined.find(({ middle }) => distanceBetween(middle, opening.middle) < corridor)
    if (half) half.pixels = [...half.pixels, ...opening.pixels]
    else joined.push({ ...opening })
  }
  return joined
}

/** If there is a way in and a way out, other gaps are only those of pockets, as between two lines to a frame. */
function mainFloorOf(
  { sheet }: Enclosure,
  gaps: BorderOpening[],
): Pick<Maze, 'floor' | 'floorShare' | 'wholeness' | 'openings'> {
  const floors = sheet.floors().sort((a, b) => b.area - a.area)
  const [floor] = floors
  const isOnFloor = (pixel: number): boolean =>
    floor.runs.some((start, at) => at % 2 === 0 && pixel >= start && pixel < floor.runs[at + 1])
  const openings = gaps.filter(({ pixels }) => isOnFloor(pixels[0]))
  const floorShare = floor.area / floors.reduce((sum, { area }) => sum + area, 0)
  if (openings.length < Math.min(2, gaps.length)) return { floor, floorShare, wholeness: 0, openings: gaps }
  return { floor, floorShare, wholeness: floorShare, openings }
}

/** Whether a small maze stands among so many other things that the picture is a level with a maze in it. */
function isObstacle({ area, walls, corridor }: Maze, drawing: MeasuredMask): boolean {
  return area < CLUMP.pictureShare * drawing.mask.data.length && !enclosureOf(walls, { ...drawing, corridor })
}

/** A narrow margin with wall all round may be the maze's outermost corridor, unless it is a way round the maze. */
function isNoInnerPart({ area, corridor, openings, sheet }: Maze, page: Page): boolean {
  const distance = (corridorsAcross(page.area, corridor) - corridorsAcross(area, corridor)) / 2
  if (!page.isSealed || distance > FRAME_DISTANCE) return true
  if (openings.length !== 2) return false
  const layers: number[][] = []
  for (let layer = openings[0].pixels; layer.length > 0; layers.push(layer)) layer = sheet.grow(layer, OUTSIDE, MARKED)
  const hasWayRound = sheet.grow(openings[1].pixels, MARKED, OUTSIDE).length > 0
  for (const layer of layers) sheet.paint(layer, OUTSIDE)
  return hasWayRound
}

/** Keeps the walls where they lie close together over an area. That cuts lines to a broken frame or to another maze. */
function withoutLoneLines(drawing: MeasuredMask): MeasuredMask {
  const { sketch } = drawing
  const corridor = drawing.corridor / sketch.cellSize
  const filled = { ...sketch, data: cellsNear(sketch, 1, DENSE.filled * corridor + 1) }
  const notSolid = { ...sketch, data: cellsNear(filled, 0, DENSE.solid * corridor + 1) }
  const data = cellsNear(notSolid, 0, DENSE.corners * corridor)
  for (let cell = 0; cell < data.length; cell++) data[cell] &= sketch.data[cell]
  return { ...drawing, pieces: piecesOf({ ...sketch, data }) }
}
