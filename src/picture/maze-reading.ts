// One level cannot tell shade from a dark area, or a pale wall from a pale ornament. A maze can: read rightly, it has even
// corridors that hang together. So where a sample casts doubt on the level, other readings are tried, and one is taken
// only if it shows a maze. Any other picture keeps its level.
import { widestRadius } from './even-light.js'
import { mayBeUnevenlyLit } from './lighting.js'
import { findMazes, isWalkable, type Maze } from './outside/mazes.js'
import { fillPiece, heightOf, type Piece, piecesOf, widthOf } from './outside/pieces.js'
import { rowsOf, sketchOf } from './outside/sketch.js'
import { paleLevels, type StrokePixel, samplePaleStrokes } from './pale-strokes.js'
import type { Raster } from './raster.js'
import { corridorWidth } from './scale.js'
import { withoutCracks, withoutShade } from './shade.js'
import { maskBelow } from './threshold.js'

interface Reading {
  /** Walls are darker than `threshold` in it. */
  gray: Raster
  threshold: number
  mazes: Maze[]
  /** Whether a wall may be lost in it: faint strokes lie on its floor, or that hangs together only through cracks. */
  isDoubtful?: boolean
}

/** A maze is whole if this share of its floor hangs together. The rest is pockets in the ink. */
const WHOLE = 0.95
/** So many sampled pixels of pale strokes are more than chance. */
const LEAST_PALE_SAMPLES = 3
/** In corridors. Anything wider is a mark on the floor, such as that of the start. */
const WIDEST_PALE_WALL = 0.75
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
): { gray: Raster; threshold: number; isEvened: boolean; isDoubtful?: boolean } | undefined {
  const evened = mayBeUnevenlyLit(gray, counts, darkLevel) ? inEvenLight(gray, counts, darkLevel) : undefined
  const plain = evened && readingAt(gray, threshold)
  if (plain && !isAsGood(plain, evened)) return { ...evened, isEvened: true }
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
    const reading = withPaleWalls(gray, inkCounts, threshold, dark) ?? dark
    if (reading.mazes.length === 0) return reading
    const corridor = Math.min(...reading.mazes.map((maze) => maze.corridor))
    const mended = readingAt(withoutCracks(gray, reading.threshold, corridor), reading.threshold)
    if (merit(mended) < WHOLE * merit(reading)) return { ...reading, isDoubtful: true }
    const faint = samplePaleStrokes(mended.gray, mended.threshold, paleLevels(inkCounts, threshold)[0] ?? threshold)
    const lost = faint.filter(({ x, y }) => mazeAt(mended, x, y) && !isNearWall(mended, y * gray.width + x, corridor))
    return { ...mended, isDoubtful: lost.length >= LEAST_PALE_SAMPLES }
  }
  const widest = widestRadius(photo)
  const wide = readThrough(widest)
  const [first] = wide.mazes
  const isWhole = first && wide.mazes.every((maze) => maze.wholeness >= WHOLE && maze.openings.length > 0)
  if (isWhole && !wide.isDoubtful) return wide
  const radius = first ? Math.ceil(Math.min(NARROW_RADIUS * wallWidthOf(wide), first.corridor)) + 1 : widest >> 1
  const narrow = radius < NARROWER * widest ? readThrough(radius) : wide
  const isBetter = isWhole ? !narrow.isDoubtful && merit(narrow) >= WHOLE * merit(wide) : merit(narrow) > merit(wide)
  const best = isBetter ? narrow : wide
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
function areWalls(strokes: StrokePixel[], pale: Reading, dark: Reading): boolean {
  const { gray, threshold } = pale
  const [walls, darkWalls] = [threshold, dark.threshold].map((level) => sketchOf(maskBelow(gray, level), 1, 1))
  const isWall = (piece: Piece): boolean =>
    widthOf(piece) + heightOf(piece) >
    (mazeAt(pale, (piece.left + piece.right) / 2, (piece.top + piece.bottom) / 2)?.corridor ?? Infinity)
  const joined = piecesOf(walls).filter((piece) => {
    const hasDark = rowsOf(piece.runs, gray).some((row) => row.some((level) => level < dark.threshold))
    if (!hasDark) fillPiece(walls.data, piece, 0)
    return hasDark
  })
  if (joined.filter(isWall).length < piecesOf(darkWalls).filter(isWall).length) return true
  const verdicts = strokes.flatMap(({ x, y, width }) => {
    const maze = mazeAt(pale, x, y)
    if (!maze || isNearWall(dark, y * gray.width + x, maze.corridor)) return []
    return [width < WIDEST_PALE_WALL * maze.corridor && walls.data[(y + 1) * walls.width + x + 1] === 1]
  })
  const count = verdicts.filter(Boolean).length
  return count >= LEAST_PALE_SAMPLES && count > verdicts.length / 2
}

function mazeAt({ mazes }: Reading, x: number, y: number): Maze | undefined {
  return mazes.find(({ floor }) => x >= floor.left && x <= floor.right && y >= floor.top && y <= floor.bottom)
}

/** Whether a wall lies within a third of a corridor in the pixel's row, column or diagonals. The middle of a missing wall is farther. */
function isNearWall({ gray: { width, data }, threshold }: Reading, pixel: number, corridor: number): boolean {
  for (let step = -Math.floor(corridor / 3); step <= corridor / 3; step++) {
    for (const stride of [1, width - 1, width, width + 1]) if (data[pixel + step * stride] < threshold) return true
  }
  return false
}
