import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import { maskDarkPixels } from '../picture/mask.js'
import type { Pixels } from '../picture/pixels.js'
import { World, type WorldOptions } from '../world/world.js'

/** In levels of brightness, of 255: halfway between black and white. */
const THRESHOLD = 128

/** Whether a value has the shape of `ImageData`. */
export function isPixels(source: unknown): source is Pixels {
  return typeof source === 'object' && source !== null && 'width' in source && 'height' in source && 'data' in source
}

/** One cell a pixel: dark is wall, light or transparent is ground. */
export function worldFromPixels(pixels: Pixels, options: WorldOptions): World {
  checkPixels(pixels)
  const { rows, darkCount, midtoneCount } = maskDarkPixels(pixels, THRESHOLD)
  const world = World.fromMatrix(rows, options)
  if (midtoneCount > 0) {
    world.notes.push(
      `The picture is not black and white (${midtoneCount} pixels are gray or colored). Pixels darker than ${THRESHOLD} of 255 were read as wall, so pale walls are open.`,
    )
  }
  if (darkCount === 0) world.notes.push('The picture has no dark pixels, so the map has no walls.')
  if (darkCount === pixels.width * pixels.height)
    world.notes.push('The picture has no light pixels, so the map is all wall.')
  return world
}

function checkPixels({ width, height, data }: Pixels): void {
  const hasSize = [width, height].every((side) => Number.isInteger(side) && side >= 0)
  if (hasSize) checkCellCount([width, height], 'The picture')
  if (hasSize && ArrayBuffer.isView(data) && data.BYTES_PER_ELEMENT === 1 && data.length === 4 * width * height) return
  throw new WayfolkError(
    'invalid-argument',
    'Pixels must be { width, height, data } as in ImageData, with four bytes a pixel: red, green, blue, alpha.',
  )
}
