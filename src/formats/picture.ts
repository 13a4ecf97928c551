import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import type { Pixels } from '../picture/pixels.js'
import type { World, WorldOptions } from '../world/world.js'
import type { Format } from './format.js'
import { decodePictureFile, isPictureFile, PICTURE_KINDS } from './pictures/decode.js'
import type { PictureOptions } from './pictures/options.js'

export const picture: Format = {
  description: `${PICTURE_KINDS} pictures`,
  recognizes: isPictureFile,
  read: (input, worldOptions, reader) =>
    readPicture(() => decodePictureFile(input, reader), worldOptions, reader.options),
}

/** Whether a value has the shape of `ImageData`. */
export function isPixels(source: unknown): source is Pixels {
  return typeof source === 'object' && source !== null && 'width' in source && 'height' in source && 'data' in source
}

export function worldFromPixels(pixels: Pixels, worldOptions: WorldOptions, options: PictureOptions): Promise<World> {
  return readPicture(async () => checkPixels(pixels), worldOptions, options)
}

/** The pipeline's code is loaded only for pictures, and while another thread decodes. */
async function readPicture(
  decode: () => Promise<Pixels>,
  worldOptions: WorldOptions,
  options: PictureOptions,
): Promise<World> {
  const [pixels, { pictureWorld }] = await Promise.all([decode(), import('./pictures/picture-world.js')])
  return pictureWorld(pixels, worldOptions, options)
}

function checkPixels(pixels: Pixels): Pixels {
  const { width, height, data } = pixels
  const hasSize = [width, height].every((side) => Number.isInteger(side) && side >= 0)
  if (hasSize) checkCellCount([width, height], 'The picture')
  if (!hasSize || !ArrayBuffer.isView(data) || data.BYTES_PER_ELEMENT !== 1 || data.length !== 4 * width * height) {
    throw new WayfolkError(
      'invalid-argument',
      'Pixels must be { width, height, data } as in ImageData, with four bytes a pixel: red, green, blue, alpha.',
    )
  }
  if (data.length > 0) return pixels
  throw new WayfolkError('empty-map', `The picture is empty (${width} × ${height} pixels). Give it at least one pixel.`)
}
