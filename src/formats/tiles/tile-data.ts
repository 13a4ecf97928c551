import { describe, listChoices } from '../../base/describe.js'
import { bytesOfBase64 } from '../inflate.js'
import { COMPRESSIONS, decompress, viewOf } from './decompress.js'
import type { Fields } from './fields.js'

export const BYTES_PER_TILE = 4

/** The global tile ids of a layer or of one of its chunks, row by row, with their flip bits. */
export async function readTileData(layer: Fields, data: unknown, count: number): Promise<Uint32Array> {
  if (Array.isArray(data)) return fromList(layer, data, count)
  if (typeof data !== 'string') throw layer.wrong('data', 'its tiles')
  const encoding = layer.text('encoding')
  if (encoding === 'base64') return fromBase64(layer, data, count)
  if (encoding === 'csv') return fromList(layer, data.match(/[^\s,]+/g) ?? [], count)
  throw layer.wrong('encoding', '"csv" or "base64"')
}

function fromList(layer: Fields, values: readonly unknown[], count: number): Uint32Array {
  checkCount(layer, values.length, count)
  const gids = new Uint32Array(count)
  for (let at = 0; at < count; at++) {
    const value = values[at]
    const gid = typeof value === 'string' ? Number(value) : value
    // Some exporters write a flipped tile as a signed number.
    if (typeof gid !== 'number' || (gid >>> 0 !== gid && (gid | 0) !== gid)) {
      throw layer.broken(`has ${describe(value)} as tile number ${at + 1}, which is no tile id`)
    }
    gids[at] = gid
  }
  return gids
}

async function fromBase64(layer: Fields, text: string, count: number): Promise<Uint32Array> {
  const compression = layer.text('compression')
  if (compression !== '' && !COMPRESSIONS.includes(compression)) {
    throw layer.wrong('compression', `one of ${listChoices(COMPRESSIONS)}`)
  }
  let bytes = decodeBase64(layer, text)
  if (compression !== '') {
    bytes = await decompress(bytes, compression, count * BYTES_PER_TILE).catch((error: Error) => {
      throw layer.broken(`has damaged ${compression} data: ${error.message}`)
    })
  }
  checkCount(layer, bytes.length / BYTES_PER_TILE, count)
  const view = viewOf(bytes)
  const gids = new Uint32Array(bytes.buffer, bytes.byteOffset, count)
  for (let at = 0; at < count; at++) gids[at] = view.getUint32(at * BYTES_PER_TILE, true)
  return gids
}

function decodeBase64(layer: Fields, text: string): Uint8Array {
  try {
    return bytesOfBase64(text)
  } catch {
    throw layer.broken('has data that is not base64')
  }
}

function checkCount(layer: Fields, found: number, count: number): void {
  if (found !== count) throw layer.broken(`holds ${found} tiles where its size calls for ${count}`)
}
