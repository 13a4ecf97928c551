import { WayfolkError } from '../base/errors.js'
import { checkCellCount } from '../base/limits.js'
import type { PictureDecoder } from './format.js'

const SVG = 'image/svg+xml'
const TIFF = 'image/tiff'

/** Decodes with what pages and workers have built in. */
export const decodeInBrowser: PictureDecoder = async (bytes, name, mediaType) => {
  if (typeof createImageBitmap !== 'function' || typeof OffscreenCanvas !== 'function') {
    throw new WayfolkError(
      'unsupported',
      `${name}: This platform cannot decode pictures. Pass the pixels as ImageData.`,
    )
  }
  if (mediaType === SVG && typeof Image !== 'function') {
    throw new WayfolkError(
      'unsupported',
      `${name}: A worker cannot draw an SVG. Read it on the page, or give the option drawSvg.`,
    )
  }
  const bitmap = await bitmapOf(new Blob([bytes.slice()], { type: mediaType })).catch((cause: unknown) => {
    throw mediaType === TIFF
      ? new WayfolkError('unsupported', `${name}: This browser cannot decode the TIFF. Save it as a PNG.`, { cause })
      : new WayfolkError('broken-file', `${name}: The picture is damaged. Copy or export it again.`, { cause })
  })
  try {
    checkCellCount([bitmap.width, bitmap.height], `${name}: The picture`)
    return pixelsOf(bitmap)
  } catch (cause) {
    if (cause instanceof WayfolkError) throw cause
    const message = `${name}: This browser will not give the picture's pixels. Scale it down, or save it as a PNG.`
    throw new WayfolkError('unsupported', message, { cause })
  } finally {
    bitmap.close()
  }
}

async function bitmapOf(file: Blob): Promise<ImageBitmap> {
  if (file.type !== SVG) return createImageBitmap(file, { colorSpaceConversion: 'none' })
  // Only an image element draws an SVG. In one, it runs no script and loads nothing.
  const image = new Image()
  image.src = URL.createObjectURL(file)
  try {
    await image.decode()
    return await createImageBitmap(image)
  } finally {
    URL.revokeObjectURL(image.src)
  }
}

function pixelsOf(bitmap: ImageBitmap): ImageData {
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true })
  if (context === null) throw new RangeError('The canvas is too large.')
  context.drawImage(bitmap, 0, 0)
  return context.getImageData(0, 0, bitmap.width, bitmap.height)
}
