// One level cannot tell shade from a dark area, or a pale wall from a pale ornament. A maze can: read rightly, it has even
// corridors that hang together. So where a sample casts doubt on the level, other readings are tried, and one is taken
// only if it shows a maze. Any other picture keeps its level.
import { evenLight, paperOf, widestRadius } from './even-light.js'
import { mayBeUnevenlyLit } from './lighting.js'
import { findMazes, isWalkable, type Maze } from './outside/mazes.js'
import { fillPiece, heightOf, type Piece, piecesOf, widthOf } from './outside/pieces.js'
import { sketchOf } from './outside/sketch.js'
import { paleLevels, type StrokePixel, samplePaleStrokes } from './pale-strokes.js'
import type { Raster } from './raster.js'
import { corridorWidth } from './scale.js'
import { histogramOf, levelAtShare, MIDDLE_LEVEL, maskBelow, otsuThreshold } from './threshold.js'

interface Reading {
  /** Walls are darker than `threshold` in it. */
  gray: Raster
  threshold: number
  mazes: Maze[]
}

/** A maze is whole if this share of its floor hangs together. The rest is pockets in the ink. */
const WHOLE = 0.95
/** So many sampled pixels of pale strokes are more than chance. */
const LEAST_PALE_SAMPLES = 3
/** In corridors. Anything wider is a mark on the floor, such as that of the start. */
const WIDEST_PALE_WALL = 0.75
/** Paper that is darker than this share of the lightest is no shade, but something black. */
const DEEPEST_SHADE = 1 / 6
/** Shade on a maze has at least this share of ink in it. */
const LEAST_INK_SHARE = 0.02
/** The narrow window's half side, in widths of the usual wall. An outer wall or a crossing still fits in. */
const NARROW_RADIUS = 2
/** A window is worth a second try if it is less than this share of the first. */
const NARROWER = 0.75
/** Readings differ in the fringes of their walls, so this share of the floor is as good as all. */
const SAME_FLOOR = 0.99

/**
 * A better reading than `gray` below `threshold`, if there is one. `counts` is its histogram, and `darkLevel` the level
 * that Otsu's method gives. `isEvened` if the light was evened out; otherwise only the threshold is higher.
 */
export function readAsMaze(
  gray: Raster,
  counts: Int32Array,
  darkLevel: number,
  threshold: number,
): { gray: Raster; threshold: number; isEvened: boolean } | undefined {
  const evened = mayBeUnevenlyLit(gray, counts, darkLevel) ? inEvenLight(gray, counts, darkLevel) : undefined
  const plain = evened && readingAt(gray, threshold)
  if (plain && !isAsGood(plain, evened)) return { gray: evened.gray, threshold: evened.threshold, isEvened: true }
  // Pale walls would have shown in the evened reading.
  const pale = evened ? undefined : withPaleWalls(gray, counts, threshold)
  return pale && { gray, threshold: pale.threshold, isEvened: false }
}

function readingAt(gray: Raster, threshold: number): Reading {
  return { gray, threshold, mazes: findMazes(maskBelow(gray, threshold), { orWhole: true }) }
}

/** A wide window keeps the thickest walls, but takes the tip of a shadow for one. A narrow one is the second try. */
function inEvenLight(photo: Raster, counts: Int32Array, darkLevel: number): Reading | undefined {
  const readThrough = (radius: number): Reading => {
    const { gray, inkCounts, threshold } = withoutShade(photo, counts, darkLevel, radius)
    const dark = readingAt(gray, threshold)
    return withPaleWalls(gray, inkCounts, threshold, dark) ?? dark
  }
  const wide = readThrough(widestRadius(photo))
  if (wide.mazes.length === 0) return undefined
  if (wide.mazes.every((maze) => maze.wholeness >= WHOLE && maze.openings.length > 0)) return wide
  const radius = Math.ceil(Math.min(NARROW_RADIUS * wallWidthOf(wide), wide.mazes[0].corridor)) + 1
  const narrow = radius < NARROWER * widestRadius(photo) ? readThrough(radius) : wide
  const best = merit(narrow) > merit(wide) ? narrow : wide
  // Not `isWalkable`, since an opening may be a decoy that leads into a pocket.
  return best.mazes.some(({ floorShare }) => floorShare > 0.5) ? best : undefined
}

/** More mazes are better, then mazes with a way in and a way out, then whole ones. */
function merit({ mazes }: Reading): number {
  return mazes.reduce(
    (sum, { openings, wholeness, floorShare }) =>
      sum + (openings.length === 2 ? 1.5 : 1) + (wholeness + floorShare) / 2,
    0,
  )
}

/** In pixels. */
function wallWidthOf({ gray, threshold }: Reading): number {
  const mask = maskBelow(gray, threshold)
  for (let pixel = 0; pixel < mask.data.length; pixel++) mask.data[pixel] ^= 1
  return corridorWidth(mask) ?? Infinity
}

/** Evens the light, but keeps as wall what is broad and cannot be shade: black, or a dark island without strokes. */
function withoutShade(
  photo: Raster,
  counts: Int32Array,
  darkLevel: number,
  radius: number,
): { gray: Raster; inkCounts: Int32Array; threshold: number } {
  const paper = paperOf(photo, radius)
  const gray = evenLight(photo, paper)
  const black = maskBelow(paper, DEEPEST_SHADE * levelAtShare(counts, 0.99))
  const inkCounts = histogramOf(gray, black)
  const threshold = otsuThreshold(inkCounts) ?? MIDDLE_LEVEL
  const { width, height, data } = maskBelow(paper, darkLevel)
  for (let pixel = 0; pixel < data.length; pixel++) if (black.data[pixel] === 1) gray.data[pixel] = data[pixel] = 0
  const dark = sketchOf({ width, height, data }, 1, 1)
  for (const { runs, area, left, top, right, bottom } of piecesOf(dark)) {
    if (left === 1 || top === 1 || right === width || bottom === height) continue
    const rows = rowsOf(runs, gray)
    const ink = rows.reduce((sum, row) => sum + row.filter((level) => level < threshold).length, 0)
    if (ink < LEAST_INK_SHARE * area) for (const row of rows) row.fill(0)
  }
  return { gray, inkCounts, threshold }
}

/** The pixels of a raster under runs that count from a rim one pixel wide. */
function rowsOf(runs: number[], { width, data }: Raster): Uint8Array[] {
  return Array.from({ length: runs.length / 2 }, (_, run) => {
    const [start, end] = [runs[2 * run], runs[2 * run + 1]]
    const first = start - 2 * Math.floor(start / (width + 2)) - width - 1
    return data.subarray(first, first + end - start)
  })
}

/** Whether the plain reading shows the mazes as well: with as much floor, and with every wall. */
function isAsGood(plain: Reading, evened: Reading): boolean {
  const floorOf = ({ mazes }: Reading): number => mazes.reduce((sum, { floor }) => sum + floor.area, 0)
  if (merit(plain) < WHOLE * merit(evened) || floorOf(plain) < SAME_FLOOR * floorOf(evened)) return false
  return plain.mazes.every(({ floor, corridor }) => {
    let lost = 0
    for (const row of rowsOf(floor.runs, evened.gray)) {
      for (let along = 0, pixel = row.byteOffset; along < row.length; along++, pixel++) {
        if (row[along] < evened.threshold && !isNearWall(plain, pixel, corridor)) lost++
      }
    }
    return lost < corridor / 3
  })
}

/** The reading that takes pale strokes for walls, if they are joined to the dark ones and leave the mazes whole. */
function withPaleWalls(gray: Raster, counts: Int32Array, darkLevel: number, dark?: Reading): Reading | undefined {
  for (const [attempt, level] of paleLevels(counts, darkLevel).entries()) {
    const strokes = samplePaleStrokes(gray, darkLevel, level)
    if (strokes.length < LEAST_PALE_SAMPLES) continue
    const pale = readingAt(gray, level)
    // Grain may hide a maze at the highest level. If the next shows none either, there is none.
    if (attempt > 0 && pale.mazes.length === 0) break
    if (!pale.mazes.some(isWalkable)) continue
    dark ??= readingAt(gray, darkLevel)
    // Graph paper, a watermark or a drawn solution cuts the floor to pieces.
    const leastWholeness = WHOLE * Math.min(1, ...dark.mazes.filter(isWalkable).map(({ wholeness }) => wholeness))
    if (pale.mazes.some(({ wholeness }) => wholeness < leastWholeness) || merit(pale) < WHOLE * merit(dark)) continue
    return pale.mazes.length > dark.mazes.length || areWalls(strokes, pale, dark) ? pale : undefined
  }
  return undefined
}

/**
 * Whether the pale strokes mend a break between dark walls, or else most of those in the mazes are narrow and lead to a dark
 * wall. The fringe of a scribbled wall does not count.
 */
function areWalls(strokes: StrokePixel[], { gray, threshold, mazes }: Reading, dark: Reading): boolean {
  const [walls, darkWalls] = [threshold, dark.threshold].map((level) => sketchOf(maskBelow(gray, level), 1, 1))
  const mazeAt = (x: number, y: number): Maze | undefined =>
    mazes.find(({ floor }) => x >= floor.left && x <= floor.right && y >= floor.top && y <= floor.bottom)
  const isWall = (piece: Piece): boolean =>
    widthOf(piece) + heightOf(piece) >
    (mazeAt((piece.left + piece.right) / 2, (piece.top + piece.bottom) / 2)?.corridor ?? Infinity)
  const joined = piecesOf(walls).filter((piece) => {
    const hasDark = rowsOf(piece.runs, gray).some((row) => row.some((level) => level < dark.threshold))
    if (!hasDark) fillPiece(walls.data, piece, 0)
    return hasDark
  })
  if (joined.filter(isWall).length < piecesOf(darkWalls).filter(isWall).length) return true
  const verdicts = strokes.flatMap(({ x, y, width }) => {
    const maze = mazeAt(x, y)
    if (!maze || isNearWall(dark, y * gray.width + x, maze.corridor)) return []
    return [width < WIDEST_PALE_WALL * maze.corridor && walls.data[(y + 1) * walls.width + x + 1] === 1]
  })
  const count = verdicts.filter(Boolean).length
  return count >= LEAST_PALE_SAMPLES && count > verdicts.length / 2
}

/** Whether a wall lies within a third of a corridor in the pixel's row, column or diagonals. The middle of a missing wall is farther. */
function isNearWall({ gray: { width, data }, threshold }: Reading, pixel: number, corridor: number): boolean {
  for (let step = -Math.floor(corridor / 3); step <= corridor / 3; step++) {
    for (const stride of [1, width - 1, width, width + 1]) if (data[pixel + step * stride] < threshold) return true
  }
  return false
}
