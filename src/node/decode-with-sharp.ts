import { WayfolkError } from '../base/errors.js'
import { MAX_CELLS } from '../base/limits.js'
import type { PictureDecoder } from '../formats/format.js'

/** Loads sharp on first use: it is optional, and slow to load. */
export const decodeWithSharp: PictureDecoder = async (bytes, name) => {
  const { default: sharp } = await import('sharp').catch((cause: unknown) => {
    const message = `${name}: Reading pictures needs the package sharp, which could not be loaded. Run "npm install sharp".`
    throw new WayfolkError('missing-dependency', message, { cause })
  })
  try {
    // Mere warnings, as about a color profile, are common in sound files.
    const { data, info } = await sharp(bytes, { failOn: 'error', limitInputPixels: MAX_CELLS })
      .autoOrient()
      .toColorspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true })
    return { width: info.width, height: info.height, data }
  } catch (cause) {
    const [detail] = (cause as Error).message.split('\n')
    const message = `${name}: The picture is damaged (${detail.trim()}). Copy or export it again.`
    throw new WayfolkError('broken-file', message, { cause })
  }
}
