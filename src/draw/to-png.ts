import { zlibSync } from 'fflate'
import { encodePng } from '../picture/encode-png.js'
import { rasterize } from './rasterize.js'
import type { Drawing } from './shapes.js'

/** The bytes of a PNG file that shows the drawing. It needs no canvas. */
export function toPng(drawing: Drawing): Uint8Array<ArrayBuffer> {
  return encodePng(rasterize(drawing), deflateQuickly)
}

export function deflateQuickly(bytes: Uint8Array): Uint8Array {
  return zlibSync(bytes, { level: 1 })
}
