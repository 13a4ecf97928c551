import { inflateInto } from '../inflate.js'
import { zstdChecksum } from './checksums.js'

export const COMPRESSIONS = ['gzip', 'zlib', 'zstd']

const ZSTD_MAGIC = 0xfd2fb528
const ZSTD_REPEATED_BYTE_BLOCK = 1
const ZSTD_COMPRESSED_BLOCK = 2
/** Encoders fill blocks of up to 128 KB. Far more blocks than the data needs would only use up time. */
const ZSTD_LEAST_MEAN_BLOCK_BYTES = 1024
const ZSTD_SPARE_BLOCKS = 64
/** Any bytes that tiles are unlikely to hold. */
const END_MARK = Uint8Array.of(0x9d, 0x3b, 0xe1, 0x7f, 0x52, 0xc6, 0xa8, 0xf4)

const TOO_LONG = 'it holds more tiles than its size says'
const TOO_SHORT = 'it holds fewer tiles than its size says'
const CUT_SHORT = 'it is cut short'
const WRONG_CHECKSUM = 'its checksum is wrong'

/** Gives exactly `length` bytes, and never makes many more. Throws a plain error whose message is the fault. */
export function decompress(packed: Uint8Array, compression: string, length: number): Promise<Uint8Array> {
  return compression === 'zstd' ? unpackZstd(packed, length) : inflate(packed, length)
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
}

/** Like Tiled, this tells gzip from zlib by the header. */
async function inflate(packed: Uint8Array, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length)
  const found = await inflateInto(bytes, packed, packed[0] === 0x1f && packed[1] === 0x8b ? 'gzip' : 'deflate')
  if (found === length) return bytes
  throw new Error(found > length ? TOO_LONG : TOO_SHORT)
}

/**
 * fzstd stays within a buffer that it is given, but does not tell how much it wrote. So one more block is put at the
 * frame's end, and the length is right if that block's bytes land just behind the tiles.
 */
async function unpackZstd(packed: Uint8Array, length: number): Promise<Uint8Array> {
  const fzstd = await import('fzstd')
  const { lastBlock, end, checksum } = surveyFrame(packed, length)
  const checksumRoom = checksum === undefined ? [] : [0, 0, 0, 0]
  const ending = [(END_MARK.length << 3) | 1, 0, 0, ...END_MARK, ...checksumRoom]
  const marked = new Uint8Array(end + ending.length)
  marked.set(packed.subarray(0, end))
  marked.set(ending, end)
  marked[lastBlock] &= ~1
  const buffer = new Uint8Array(length + END_MARK.length)
  try {
    fzstd.decompress(marked, buffer)
  } catch (error) {
    throw error instanceof RangeError ? new Error(TOO_LONG) : error
  }
  if (END_MARK.some((byte, at) => buffer[length + at] !== byte)) throw new Error(TOO_SHORT)
  const bytes = buffer.subarray(0, length)
  if (checksum !== undefined && checksum !== zstdChecksum(viewOf(bytes))) throw new Error(WRONG_CHECKSUM)
  return bytes
}

/** Walks the headers of a Zstandard frame, as laid out in RFC 8878, section 3.1.1. */
function surveyFrame(packed: Uint8Array, length: number): { lastBlock: number; end: number; checksum?: number } {
  const numberAt = (at: number, size: number): number => {
    if (at + size > packed.length) throw new Error(CUT_SHORT)
    return packed.subarray(at, at + size).reduceRight((number, byte) => number * 256 + byte, 0)
  }
  if (numberAt(0, 4) !== ZSTD_MAGIC) throw new Error('its header is wrong')
  const flags = numberAt(4, 1)
  const [isOneSegment, hasChecksum] = [(flags & 0x20) !== 0, (flags & 4) !== 0]
  const sizeAt = (isOneSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3]
  const sizeBytes = [isOneSegment ? 1 : 0, 2, 4, 8][flags >> 6]
  const stated = sizeBytes === 0 ? length : numberAt(sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0)
  if (stated !== length) throw new Error(stated > length ? TOO_LONG : TOO_SHORT)
  let block = sizeAt + sizeBytes
  let leastLength = 0
  for (let count = 0; count < length / ZSTD_LEAST_MEAN_BLOCK_BYTES + ZSTD_SPARE_BLOCKS; count++) {
    const header = numberAt(block, 3)
    const [kind, size] = [(header >> 1) & 3, header >> 3]
    if (kind !== ZSTD_COMPRESSED_BLOCK) leastLength += size
    if (leastLength > length) break
    const end = block + 3 + (kind === ZSTD_REPEATED_BYTE_BLOCK ? 1 : size)
    if ((header & 1) === 1) {
      const checksum = numberAt(end, hasChecksum ? 4 : 0)
      if (end + (hasChecksum ? 4 : 0) < packed.length) throw new Error('it goes on after its end')
      return { lastBlock: block, end, checksum: hasChecksum ? checksum : undefined }
    }
    block = end
  }
  throw new Error(TOO_LONG)
}
