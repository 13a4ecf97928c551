// Every way of choosing walls comes down to a gray picture in which they are dark, and a level to split it at.
import { evenLight } from '../../picture/even-light.js'
import { grayOf, negate, transparencyOf } from '../../picture/gray.js'
import { matchColors } from '../../picture/match-colors.js'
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
}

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
  } else {
    const gray = grayOf(pixels)
    const level = threshold === 'auto' ? levelOf(gray) : threshold
    const walls = `Pixels ${invert ? 'at least as light as' : 'darker than'} ${level} of 255`
    reading = {
      gray,
      threshold: level,
      rule: ruleOf(threshold === 'auto' ? `${walls} (the automatic threshold)` : `${walls} (the given threshold)`),
    }
  }
  if (!invert) return reading
  negate(reading.gray)
  return { ...reading, threshold: 256 - Math.ceil(reading.threshold) }
}

function byLocalLevel(pixels: Pixels, invert: boolean, levelOf: (gray: Raster) => number): WallReading {
  const photo = grayOf(pixels)
  // The paper is looked for among the light pixels, so light strokes must be made dark first.
  if (invert) negate(photo)
  const gray = evenLight(photo)
  const threshold = levelOf(gray)
  const percent = Math.round(100 * (1 - threshold / 255))
  const walls = `Pixels ${percent}% ${invert ? 'lighter' : 'darker'} than their surroundings (the local threshold)`
  return { gray, threshold, rule: ruleOf(walls) }
}

function byColor(pixels: Pixels, { wallColor, floorColor, tolerance, invert }: PictureSettings): WallReading {
  const colors = [wallColor, floorColor].filter((color) => color !== undefined)
  const gray = matchColors(
    pixels,
    colors.map(({ value }) => value),
    colors.length === 2 ? 255 : tolerance,
  )
  const { data } = gray
  const isFirstWall = wallColor !== undefined
  for (let index = 0; index < data.length; index++) data[index] = (data[index] === 1) === isFirstWall ? 0 : 255

  const texts = colors.map(({ text }) => text)
  const [near, far] = invert ? texts.toReversed() : texts
  const walls =
    colors.length === 2
      ? `Pixels nearer to ${near} than to ${far}`
      : `Pixels ${isFirstWall === invert ? 'not ' : ''}within ${tolerance} levels of ${near}`
  return { gray, threshold: MIDDLE_LEVEL, rule: ruleOf(walls) }
}

function ruleOf(walls: string): string {
  return `${walls} were read as wall.`
}
