import { WayfolkError } from '../base/errors.js'
import type { PictureDecoder } from './format.js'

/** Decodes with what pages and workers have built in. */
export const decodeInBrowser: PictureDecoder = async (bytes, name) => {
  if (typeof createImageBitmap !== 'function' || typeof OffscreenCanvas !== 'function') {
    throw new WayfolkError(
      'unsupported',
      `${name}: This platform cannot decode pictures. Pass the pixels as ImageData.`,
    )
  }
  const bitmap = await createImageBitmap(new Blob([bytes.slice()])).catch((cause: unknown) => {
    throw new WayfolkError('broken-file', `${name}: The picture is damaged. Copy or export it again.`, { cause })
  })
  try {
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')
    if (context === null) {
      throw new WayfolkError('too-large', `${name}: This browser has no canvas as large as the picture. Scale it down.`)
    }
    context.drawImage(bitmap, 0, 0)
    return context.getImageData(0, 0, bitmap.width, bitmap.height)
  } finally {
    bitmap.close()
  }
}
