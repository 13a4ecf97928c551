import type { Pixels } from '../../picture/pixels.js'
import type { PictureDecoder, Reader } from '../format.js'
import type { Input } from '../input.js'
import { parseXmlFile, rootNameOf } from '../xml.js'
import type { PictureKind } from './kind.js'

export const svg: PictureKind = {
  name: 'SVG',

  recognizes(input) {
    const root = rootNameOf(input)
    // A long comment or document type may fill the head.
    if (root === undefined) return /^\s*</.test(input.headText) && /<!DOCTYPE\s+svg|<!--(?!.*-->)/s.test(input.headText)
    return root === 'svg' || root.endsWith(':svg')
  },

  decode: (input, decodeOnPlatform) => drawSvg(input, decodeOnPlatform, 1),
}

/** `pixelSize` is the side of a drawn pixel, in the SVG's own pixels. */
export async function drawSvg(
  input: Input,
  decodeOnPlatform: PictureDecoder,
  pixelSize: number,
  keepsVersion1?: Reader['keepsVersion1'],
): Promise<Pixels> {
  const [root, { plainSvgOf }] = await Promise.all([parseXmlFile(input), import('./svg/plain-svg.js')])
  const plain = plainSvgOf(input, root, pixelSize, keepsVersion1)
  return decodeOnPlatform(new TextEncoder().encode(plain), input.name, 'image/svg+xml')
}
