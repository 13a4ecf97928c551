/** Where to stand for a label: in the room that it is written in, and clear of the walls. */
import { squaredHypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { largestOf, piecesOf } from '../outside/pieces.js'
import { clearancesOf } from '../outside/rolling-ball.js'
import type { Raster } from '../raster.js'
import { DOOR, OUTSIDE, WALL, WINDOW } from './findings.js'
import { RIM } from './labeling.js'
import { numbered, where } from './masks.js'

/** In meters: the clearance that a wheelchair needs, how far a spot may be moved for it, and how far out of a wall. */
const CLEARANCE = 0.55
const LONGEST_MOVE = 1.5
const DEEPEST_IN_WALL = 1
/** In meters: the clearance that a person needs. */
const LEAST_CLEARANCE = 0.3

/** For each middle of a label, a pixel, or `undefined` if it is in no room. `meter` is in pixels. */
export function spotsFor(labels: Raster, middles: readonly Point[], meter: number): (Point | undefined)[] {
  const { width, height, data } = labels
  const enough = Math.ceil(CLEARANCE * meter)
  const inRoom = clearancesOf(where(labels, WALL, WINDOW, DOOR, OUTSIDE, RIM), enough)
  const body = LEAST_CLEARANCE * meter
  const withDoors = clearancesOf(where(labels, WALL, WINDOW, OUTSIDE, RIM), enough)
  const roomy = { width, height, data: data.map((_, at) => Number(withDoors[at] >= body)) }
  const main = largestOf(piecesOf(roomy, { byCorners: false }), ({ area }) => area)
  const isReached = numbered(labels, main ? [main] : [])

  /** The pixels that a short walk leads to, nearest first. */
  function* walkFrom(start: number, canStep: (from: number, to: number) => boolean): Generator<number> {
    const steps = new Map([[start, 0]])
    for (const [pixel, count] of steps) {
      if (count > LONGEST_MOVE * meter) return
      yield pixel
      for (const near of [pixel - 1, pixel + 1, pixel - width, pixel + width])
        if (!steps.has(near) && canStep(pixel, near)) steps.set(near, count + 1)
    }
  }

  /** The nearest pixel that is floor or outside. */
  const groundAt = (x: number, y: number): number | undefined => {
    const reach = Math.ceil(DEEPEST_IN_WALL * meter)
    let [best, least]: [number | undefined, number] = [undefined, reach * reach]
    for (let row = Math.max(0, y - reach); row < Math.min(height, y + reach); row++)
      for (let column = Math.max(0, x - reach); column < Math.min(width, x + reach); column++) {
        const [pixel, gap] = [row * width + column, squaredHypot(column - x, row - y)]
        if (gap < least && (inRoom[pixel] > 0 || data[pixel] === OUTSIDE)) [best, least] = [pixel, gap]
      }
    return best
  }
  return middles.map(({ x, y }) => {
    const start = groundAt(Math.floor(x), Math.floor(y))
    if (start === undefined || inRoom[start] === 0) return undefined
    let best = start
    // Only toward more room, and so never through a neck such as a doorway, beyond which lies another room.
    for (const pixel of walkFrom(start, (from, to) => inRoom[to] >= inRoom[from])) {
      if (inRoom[pixel] > inRoom[best]) best = pixel
      if (inRoom[best] >= enough) break
    }
    // Nobody gets into a cupboard or a narrow stall, so one stands at its door.
    if (!isReached[best] && inRoom[best] < enough) {
      best = [...walkFrom(start, (_, to) => withDoors[to] > 0)].find((pixel) => isReached[pixel]) ?? best
    }
    return { x: best % width, y: Math.floor(best / width) }
  })
}
