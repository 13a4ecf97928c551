import type { Pixels } from '../../picture/pixels.js'
import type { Reader } from '../format.js'
import type { Input } from '../input.js'
import { bmp } from './bmp.js'
import type { PictureKind } from './kind.js'
import { netpbm } from './netpbm.js'
import { gif, jpeg, png, tiff, webp } from './platform-kinds.js'
import { svg } from './svg.js'

const KINDS: readonly PictureKind[] = [png, jpeg, bmp, gif, webp, tiff, svg, netpbm]

export const PICTURE_KINDS: string = KINDS.map(({ name }) => name).join(', ')

export function isPictureFile(input: Input): boolean {
  return KINDS.some((kind) => kind.recognizes(input))
}

/** The pixels of a picture file of any kind, turned upright. Transparency is kept. */
export async function decodePictureFile(input: Input, reader: Pick<Reader, 'decodePicture'>): Promise<Pixels> {
  const kind = KINDS.find((candidate) => candidate.recognizes(input))
  if (kind !== undefined) return kind.decode(input, reader.decodePicture)
  throw input.error('unknown-format', `This is no picture of a known kind (${PICTURE_KINDS}). Save it as a PNG.`)
}
