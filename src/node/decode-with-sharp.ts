import { createRequire } from 'node:module'
import type Sharp from 'sharp'
import { WayfolkError } from '../base/errors.js'
import { MAX_CELLS } from '../base/limits.js'
import type { PictureDecoder } from '../formats/format.js'

export const decodeWithSharp: PictureDecoder = async (bytes, name) => {
  const sharp = loadSharp(name)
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

/** On first use, since sharp is optional and slow to load. `require` loads it in two thirds of the time of `import`. */
function loadSharp(name: string): typeof Sharp {
  try {
    return createRequire(import.meta.url)('sharp')
  } catch (cause) {
    const message = `${name}: Reading pictures needs the package sharp, which could not be loaded. Run "npm install sharp".`
    throw new WayfolkError('missing-dependency', message, { cause })
  }
}
