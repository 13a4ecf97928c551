import modules from 'node:module'
import type Sharp from 'sharp'
import { WayfolkError } from '../base/errors.js'
import { MAX_CELLS } from '../base/limits.js'
import type { PictureDecoder } from '../formats/format.js'
import { hasDeepSamples, rescaleSamples } from './deep-samples.js'

export const decodeWithSharp: PictureDecoder = async (bytes, name) => {
  const sharp = loadSharp(name)
  try {
    // Mere warnings, as about a color profile, are common in sound files.
    const image = sharp(bytes, { failOn: 'error', limitInputPixels: MAX_CELLS, ignoreIcc: true }).autoOrient()
    const metadata = await image.metadata()
    // Packed Lab seems to have an alpha channel until it is converted.
    const colors = metadata.space === 'lab' ? image.clone().pipelineColorspace('srgb') : image.clone()
    const { data, info } = await colors.toColorspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true })
    if (hasDeepSamples(metadata)) await rescaleSamples(image, metadata, bytes, data)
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
  if (/samples out of range/.test(detail)) {
    const message = `${name}: A TIFF with more than 32 bits a sample is not read. Save it with 32 or fewer, or as a PNG.`
    return new WayfolkError('unsupported', message, { cause })
  }
  const isCut = /premature end|truncated/i.test(cause.message)
  const message = `${name}: The picture is ${isCut ? 'truncated' : 'damaged'} (${detail}). Copy or export it again.`
  return new WayfolkError(isCut ? 'truncated-file' : 'broken-file', message, { cause })
}

/**
 * On first use, since sharp is optional and slow to load. It is native code that no bundle can hold, so it is looked for
 * from where this code runs. A bundle may have no URL, or that of the machine that built it.
 */
function loadSharp(name: string): typeof Sharp {
  const script = typeof __filename === 'string' ? __filename : undefined
  let cause: unknown
  for (const home of [import.meta.url, script, `${process.cwd()}/`]) {
    if (home === undefined) continue
    try {
      // Webpack rewrites a plain call of createRequire, and would break this one.
      return Reflect.apply(modules.createRequire, undefined, [home])('sharp')
    } catch (error) {
      cause = error
      const detail = (error as Error).message.split('\n')[0]
      if (detail.includes("find module 'sharp'")) continue
      const message = `${name}: Reading pictures needs the package sharp, which is installed but did not load: ${detail}`
      throw new WayfolkError('missing-dependency', message, { cause })
    }
  }
  const advice = 'Run "npm install sharp". A bundle cannot hold it, so it must also be installed where the bundle runs.'
  throw new WayfolkError('missing-dependency', `${name}: Reading pictures needs the package sharp. ${advice}`, {
    cause,
  })
}
