import { checkPositive } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import type { Pixels } from '../picture/pixels.js'
import type { World, WorldOptions } from '../world/world.js'
import type { Format, PictureDecoder, Reader } from './format.js'
import type { Input } from './input.js'
import { keepArtwork } from './keep-artwork.js'
import { cornersOfPixels, shownPicture } from './picture-artwork.js'
import { decodePictureFile, isPictureFile, PICTURE_KINDS } from './pictures/decode.js'
import { PICTURE_OPTIONS, type PictureOptions } from './pictures/options.js'
import type { PictureSource } from './pictures/picture-world.js'
import type { LetteredSvg } from './pictures/svg/svg-linework.js'
import { drawSvg, svg } from './pictures/svg.js'
import { withOwnMargin } from './write/open-margin.js'

/** In pixels. An SVG smaller than this is often drawn in maze cells, with lines far thinner than one. */
const SMALL_SVG_SIDE = 128

export const picture: Format = {
  description: `${PICTURE_KINDS} pictures`,
  recognizes: isPictureFile,
  read: (input, worldOptions, reader) => {
    reader.claim(PICTURE_OPTIONS)
    return (svg.recognizes(input) ? readSvg : readRaster)(input, worldOptions, reader)
  },
}

async function readRaster(input: Input, worldOptions: WorldOptions, reader: Reader): Promise<World> {
  const decoding = decodePictureFile(input, reader)
  const world = await readPicture(() => decoding, worldOptions, withOwnMargin(input, reader.options))
  const pixels = await decoding
  await keepArtwork(world, input, reader.options, async () => ({
    ...(await shownPicture(input, pixels)),
    corners: cornersOfPixels(world, pixels, 1),
  }))
  return world
}

/** An SVG can be drawn at any size, so its cells may be smaller than its pixels. */
async function readSvg(input: Input, worldOptions: WorldOptions, reader: Reader): Promise<World> {
  const { cellSize } = worldOptions
  const pixelSize = Math.min(1, checkPositive(cellSize ?? 1, 'cellSize'))
  // What is drawn is the SVG written again, with its size in pixels and nothing that points outside it.
  let drawn = input.head
  let lettered: LetteredSvg | undefined
  const decode: PictureDecoder = async (bytes, name, mediaType) => {
    drawn = bytes
    if (reader.options.plan) lettered = (await import('./pictures/svg/svg-linework.js')).letteredSvgOf(bytes)
    if (lettered && reader.keepsVersion2("The SVG's text gave no places")) lettered = undefined
    return reader.decodePicture(lettered?.rest ?? bytes, name, mediaType)
  }
  const pixels = await drawSvg(input, decode, pixelSize, reader.keepsVersion1)
  const inPixels = pixelSize < 1 ? { ...worldOptions, cellSize: 1 } : worldOptions
  const world = await readPicture(async () => pixels, inPixels, reader.options, { ...lettered, pixelSize })
  const corners = cornersOfPixels(world, pixels, pixelSize)
  await keepArtwork(world, input, reader.options, () => ({ mediaType: 'image/svg+xml', bytes: drawn, corners }))
  const { columns, rows } = world.size
  if (cellSize === undefined && world.cellSize === 1 && Math.max(columns, rows) < SMALL_SVG_SIDE) {
    world.notes.push(
      `The SVG is only ${columns} × ${rows} pixels. If its lines are finer, give a cellSize such as 0.1.`,
    )
  }
  return world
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
  source?: PictureSource,
): Promise<World> {
  const [pixels, { pictureWorld }] = await Promise.all([decode(), import('./pictures/picture-world.js')])
  return pictureWorld(pixels, worldOptions, options, source)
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
