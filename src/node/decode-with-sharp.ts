import { createRequire } from 'node:module'
import type Sharp from 'sharp'
import { WayfolkError } from '../base/errors.js'
import { MAX_CELLS } from '../base/limits.js'
import type { PictureDecoder } from '../formats/format.js'

export const decodeWithSharp: PictureDecoder = async (bytes, name) => {
  const sharp = loadSharp(name)
  try {
    // Mere warnings, as about a color profile, are common in sound files.
    const { data, info } = await sharp(bytes, { failOn: 'error', limitInputPixels: MAX_CELLS, ignoreIcc: true })
      .autoOrient()
      .toColorspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true })
    return { width: info.width, height: info.height, data }
  } catch (cause) {
    throw refusalOf(cause as Error, name)
  }
}

function refusalOf(cause: Error, name: string): WayfolkError {
  const detail = cause.message.split('\n')[0].trim()
  if (/pixel limit|too large/i.test(detail)) {
    return new WayfolkError('too-large', `${name}: The picture is too large (${detail}). Scale it down.`, { cause })
  }
  const isCut = /premature end|truncated/i.test(cause.message)
  const message = `${name}: The picture is ${isCut ? 'truncated' : 'damaged'} (${detail}). Copy or export it again.`
  return new WayfolkError(isCut ? 'truncated-file' : 'broken-file', message, { cause })
}

/** On first use, since sharp is optional and slow to load. `require` loads it in two thirds of the time of `import`. */
function loadSharp(name: string): typeof Sharp {
  try {
    return createRequire(import.meta.url)('sharp')
  } catch (cause) {
    const message = `${name}: Reading pictures needs the package sharp, which could not be loaded. Run "npm install sharp".`
    throw new WayfolkError('missing-dependency', message, { cause })
  }
}
