/** Where to stand for a label: in the room that it is written in, and clear of the walls. */
import { squaredHypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { clearancesOf } from '../outside/rolling-ball.js'
import type { Raster } from '../raster.js'
import { FLOOR, OUTSIDE } from './findings.js'

/** In meters: the clearance that a wheelchair needs, how far a spot may be moved for it, and how far out of a wall. */
const CLEARANCE = 0.55
const LONGEST_MOVE = 1.5
const DEEPEST_IN_WALL = 1

/** For each middle of a label, a pixel, or `undefined` if it is in no room. `meter` is in pixels. */
export function spotsFor(labels: Raster, middles: readonly Point[], meter: number): (Point | undefined)[] {
  const { width, height, data } = labels
  const shut = data.map((label) => Number(label !== FLOOR))
  shut.fill(1, 0, width).fill(1, -width)
  for (let at = width; at < shut.length; at += width) shut.fill(1, at - 1, at + 1)
  const enough = Math.ceil(CLEARANCE * meter)
  const room = clearancesOf({ width, height, data: shut }, enough)

  /** The nearest pixel that is floor or outside. */
  const groundAt = (x: number, y: number): number | undefined => {
    const reach = Math.ceil(DEEPEST_IN_WALL * meter)
    let [best, least]: [number | undefined, number] = [undefined, reach * reach]
    for (let row = Math.max(0, y - reach); row < Math.min(height, y + reach); row++)
      for (let column = Math.max(0, x - reach); column < Math.min(width, x + reach); column++) {
        const [pixel, gap] = [row * width + column, squaredHypot(column - x, row - y)]
        if (gap < least && (shut[pixel] === 0 || data[pixel] === OUTSIDE)) [best, least] = [pixel, gap]
      }
    return best
  }
  return middles.map(({ x, y }) => {
    const start = groundAt(Math.floor(x), Math.floor(y))
    if (start === undefined || shut[start] === 1) return undefined
    const steps = new Map([[start, 0]])
    let best = start
    for (const [pixel, count] of steps) {
      if (room[pixel] > room[best]) best = pixel
      if (room[best] >= enough || count > LONGEST_MOVE * meter) break
      // Never through a neck, such as a doorway: beyond it lies another room.
      for (const near of [pixel - 1, pixel + 1, pixel - width, pixel + width])
        if (room[near] >= room[pixel] && !steps.has(near)) steps.set(near, count + 1)
    }
    return { x: best % width, y: Math.floor(best / width) }
  })
}
