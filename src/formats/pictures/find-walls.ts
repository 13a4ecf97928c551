// Every way of choosing walls comes down to a gray picture in which they are dark, and a level to split it at.
import { evenLight } from '../../picture/even-light.js'
import { grayOf, negate, transparencyOf } from '../../picture/gray.js'
import { looksInverted, looksUnevenlyLit } from '../../picture/lighting.js'
import { matchColors } from '../../picture/match-colors.js'
import { readAsMaze } from '../../picture/maze-reading.js'
import { findPaleStrokes } from '../../picture/pale-strokes.js'
import type { Pixels } from '../../picture/pixels.js'
import type { Raster } from '../../picture/raster.js'
import { histogramOf, MIDDLE_LEVEL, otsuThreshold } from '../../picture/threshold.js'
import type { PictureSettings } from './settings.js'

export interface WallReading {
  /** Walls are darker than `threshold` in it. */
  gray: Raster
  threshold: number
  /** What was read as wall, as a sentence. */
  rule: string
  /** What may be wrong with the rule, and the option that would mend it. */
  hint?: string
}

const FAINT_IN_SHADE =
  'Faint strokes may have been lost, so a route may cross a wall. Check the walls, or take the photo in even light.'

/** Pixels that are not 0 in `matches` have a terrain already, and take no part in finding a level. */
export function findWalls(pixels: Pixels, settings: PictureSettings, matches: Raster | undefined): WallReading {
  const { threshold, wallColor, floorColor, invert } = settings
  const levelOf = (gray: Raster): number => otsuThreshold(histogramOf(gray, matches)) ?? MIDDLE_LEVEL
  if (threshold === 'local') return byLocalLevel(pixels, invert, levelOf)

  let reading: WallReading
  if (wallColor !== undefined || floorColor !== undefined) {
    reading = byColor(pixels, settings)
  } else if (threshold === 'alpha') {
    reading = {
      gray: transparencyOf(pixels),
      threshold: MIDDLE_LEVEL,
      rule: ruleOf(`${invert ? 'Transparent' : 'Opaque'} pixels`),
    }
  } else if (threshold === 'auto') {
    return byAutomaticLevel(pixels, settings, matches)
  } else {
    reading = { gray: grayOf(pixels), threshold, rule: levelRuleOf(threshold, invert, 'given') }
  }
  if (!invert) return reading
  negate(reading.gray)
  return { ...reading, threshold: 256 - Math.ceil(reading.threshold) }
}

function byAutomaticLevel(pixels: Pixels, { invert, plan }: PictureSettings, ignored: Raster | undefined): WallReading {
  const gray = grayOf(pixels)
  const counts = histogramOf(gray, ignored)
  /** Between a level of the picture and one of `gray`, in which walls are dark. */
  const turned = (level: number): number => (invert ? 256 - level : level)
  const level = turned(otsuThreshold(counts) ?? MIDDLE_LEVEL)
  if (invert) {
    negate(gray)
    counts.reverse()
  }
  const readingAt = (threshold: number, hint?: string): WallReading => ({
    gray,
    threshold,
    rule: levelRuleOf(turned(threshold), invert, 'automatic'),
    hint,
  })
  const pale = findPaleStrokes(gray, counts, level, ignored)
  const maze = plan || ignored ? undefined : readAsMaze(gray, counts, level, pale?.areWalls ? pale.threshold : level)
  if (maze?.isEvened) {
    const hint = `The light was evened out. If the dark areas are no shade, give the threshold ${turned(level)}.`
    const doubt = maze.isDoubtful ? ` ${FAINT_IN_SHADE}` : ''
    return { gray: maze.gray, threshold: maze.threshold, rule: localRuleOf(maze.threshold, invert), hint: hint + doubt }
  }
  const paleLevel = maze?.threshold ?? (pale?.areWalls ? pale.threshold : undefined)
  if (paleLevel !== undefined) {
    return readingAt(
      paleLevel,
      `That includes fainter strokes. If they are no walls, give the threshold ${turned(level)}.`,
    )
  }
  if (ignored === undefined && looksUnevenlyLit(gray, counts, level)) {
    return readingAt(
      level,
      'The light looks uneven. If shade was read as wall, give the threshold "local" (--threshold local).',
    )
  }
  if (pale !== undefined) {
    return readingAt(
      level,
      `Fainter strokes were read as floor. If they are walls, give the threshold ${turned(pale.threshold)}.`,
    )
  }
  if (!invert && looksInverted(counts, level)) {
    return readingAt(
      level,
      'Most of the picture is dark. If its walls are the light parts, give the option invert (--invert).',
    )
  }
  return readingAt(level)
}

function byLocalLevel(pixels: Pixels, invert: boolean, levelOf: (gray: Raster) => number): WallReading {
  const photo = grayOf(pixels)
  // The paper is looked for among the light pixels, so light strokes must be made dark first.
  if (invert) negate(photo)
  const gray = evenLight(photo)
  const threshold = levelOf(gray)
  return { gray, threshold, rule: localRuleOf(threshold, invert) }
}

function localRuleOf(threshold: number, invert: boolean): string {
  const percent = Math.round(100 * (1 - threshold / 255))
  return ruleOf(`Pixels ${percent}% ${invert ? 'lighter' : 'darker'} than their surroundings (the local threshold)`)
}

function byColor(pixels: Pixels, { wallColor, floorColor, colorTolerance, invert }: PictureSettings): WallReading {
  const colors = [wallColor, floorColor].filter((color) => color !== undefined)
  const gray = matchColors(
    pixels,
    colors.map(({ value }) => value),
    colors.length === 2 ? 255 : colorTolerance,
  )
  const { data } = gray
  const isFirstWall = wallColor !== undefined
  for (let index = 0; index < data.length; index++) data[index] = (data[index] === 1) === isFirstWall ? 0 : 255

  const texts = colors.map(({ text }) => text)
  const [near, far] = invert ? texts.toReversed() : texts
  const walls =
    colors.length === 2
      ? `Pixels nearer to ${near} than to ${far}`
      : `Pixels ${isFirstWall === invert ? 'not ' : ''}within ${colorTolerance} levels of ${near}`
  return { gray, threshold: MIDDLE_LEVEL, rule: ruleOf(walls) }
}

function levelRuleOf(level: number, invert: boolean, source: 'automatic' | 'given'): string {
  return ruleOf(`Pixels ${invert ? 'at least as light as' : 'darker than'} ${level} of 255 (the ${source} threshold)`)
}

function ruleOf(walls: string): string {
  return `${walls} were read as wall.`
}
