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
