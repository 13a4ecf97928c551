import { fromBase64 } from '@exodus/bytes/base64.js'

/** In compressed bytes. Deflate grows at most about a thousandfold, so one piece overshoots by 16 MB at most. */
const PIECE_BYTES = 16384

/**
 * Inflates into a buffer with the platform's own inflater, which checks the checksum and throws if the data is damaged.
 * Returns how many bytes there were. If that is more than fit, it has stopped early and there may be more still.
 */
export async function inflateInto(bytes: Uint8Array, packed: Uint8Array, format: 'deflate' | 'gzip'): Promise<number> {
  let at = 0
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at >= packed.length) return stream.close()
      stream.enqueue(packed.slice(at, at + PIECE_BYTES))
      at += PIECE_BYTES
    },
  })
  const reader = pieces.pipeThrough(new DecompressionStream(format)).getReader()
  let filled = 0
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    filled += piece.value.length
    if (filled <= bytes.length) bytes.set(piece.value, filled - piece.value.length)
    else await reader.cancel()
  }
  return filled
}

/** Editors and mail break base64 into lines. Throws if it is no base64. */
export function bytesOfBase64(text: string): Uint8Array {
  return fromBase64(text.replace(/\s+/g, ''))
}
