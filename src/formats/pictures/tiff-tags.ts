import { hasMark } from './kind.js'

const CLASSIC_VERSION = 42
/** A tag, a type, a count and a value. */
const ENTRY_BYTES = 12
const VALUE_AT = 8

/** A tag of the type SHORT in the first directory of a classic TIFF, which is also the form of EXIF data. */
export function tiffTagOf(bytes: Uint8Array, tag: number): number | undefined {
  if (bytes.length < ENTRY_BYTES) return undefined
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  const isLittleEndian = hasMark(bytes, 'II')
  const shortAt = (at: number): number | undefined =>
    at + 2 <= bytes.length ? view.getUint16(at, isLittleEndian) : undefined
  if (shortAt(2) !== CLASSIC_VERSION) return undefined
  const directory = view.getUint32(4, isLittleEndian)
  for (let entry = 0; entry < (shortAt(directory) ?? 0); entry++) {
    const at = directory + 2 + entry * ENTRY_BYTES
    if (shortAt(at) === tag) return shortAt(at + VALUE_AT)
  }
  return undefined
}
