import type { Pixels } from '../picture/pixels.js'
import { decodeInBrowser } from './decode-in-browser.js'
import { contentOf, Input, type Source } from './input.js'
import { decodePictureFile } from './pictures/decode.js'

/** The pixels of a picture file as `readWorld` sees them: turned upright, with their transparency. */
export async function readPixels(source: Source): Promise<Pixels> {
  return decodePictureFile(await Input.open(contentOf(source, undefined)), { decodePicture: decodeInBrowser })
}
