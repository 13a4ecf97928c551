import type { Pixels } from '../picture/pixels.js'
import { decodeInBrowser } from './decode-in-browser.js'
import type { PictureDecoder } from './format.js'
import { Input } from './input.js'
import { decodePictureFile } from './pictures/decode.js'
import { contentOf, type Source } from './source.js'

/** The pixels of a picture file as `readWorld` sees them: turned upright, with their transparency. */
export function readPixels(source: Source): Promise<Pixels> {
  return readPixelsWith(decodeInBrowser, source)
}

export async function readPixelsWith(decodePicture: PictureDecoder, source: Source): Promise<Pixels> {
  return decodePictureFile(await Input.open(await contentOf(source)), { decodePicture })
}
