import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'

/** A border with more floor than this share is not a wall. */
const MAX_GAP_SHARE = 0.25

/**
 * If the picture's border is the outer wall, the middle of each gap in it. Undefined if it is not:
 * a free corner, or a gap wider than `widestGap` pixels, is a piece of margin.
 */
export function borderGaps({ width, height, data }: Raster, widestGap: number): Point[] | undefined {
  const sides = [
    { first: 0, step: 1, length: width },
    { first: (height - 1) * width, step: 1, length: width },
    { first: 0, step: width, length: height },
    { first: width - 1, step: width, length: height },
  ]
  const middles = new Set<number>()
  let freeCount = 0
  for (const { first, step, length } of sides) {
    if (data[first] === 0 || data[first + (length - 1) * step] === 0) return undefined
    let lastWall = 0
    for (let along = 1; along < length; along++) {
      if (data[first + along * step] === 0) continue
      const gap = along - lastWall - 1
      if (gap > widestGap) return undefined
      if (gap > 0) middles.add(first + ((lastWall + along) >> 1) * step)
      freeCount += gap
      lastWall = along
    }
  }
  if (freeCount > MAX_GAP_SHARE * 2 * (width + height)) return undefined
  return [...middles].map((index) => ({ x: index % width, y: Math.floor(index / width) }))
}

/** Whether the wall is as thick in all four corners of the picture, give or take a pixel, as a drawn one is. */
export function isBorderEven({ width, height, data }: Raster): boolean {
  const depthAt = (x: number, y: number): number => {
    let depth = 0
    while (depth < Math.min(width, height) && data[Math.abs(y - depth) * width + Math.abs(x - depth)] === 1) depth++
    return depth
  }
  const depths = [0, width - 1].flatMap((x) => [depthAt(x, 0), depthAt(x, height - 1)])
  return Math.max(...depths) - Math.min(...depths) <= 1
}

/** Whether no wall meets the picture's border, as a table or a shadow would. */
export function hasFreeBorder({ width, height, data }: Raster): boolean {
  for (let y = 0; y < height; y++) if (data[y * width] === 1 || data[(y + 1) * width - 1] === 1) return false
  return !data.subarray(0, width).includes(1) && !data.subarray(-width).includes(1)
}
