/** The checksum that ends a Zstandard frame (RFC 8878), which the decoder skips. */

const PRIME_1 = 0x9e3779b185ebca87n
const PRIME_2 = 0xc2b2ae3d27d4eb4fn
const PRIME_3 = 0x165667b19e3779f9n
const PRIME_4 = 0x85ebca77c2b2ae63n
const PRIME_5 = 0x27d4eb2f165667c5n
const STRIPE_BYTES = 32

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value)
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (value >> (64n - bits))
const mix = (sum: bigint, word: bigint): bigint => wrap(rotate(wrap(sum + word * PRIME_2), 31n) * PRIME_1)

/** The low half of XXH64 with seed 0, for a whole number of 32-bit words. */
export function zstdChecksum(words: DataView): number {
  const length = words.byteLength
  let at = length - (length % STRIPE_BYTES)
  let hash = wrap((at > 0 ? hashStripes(words, at) : PRIME_5) + BigInt(length))
  for (; at + 8 <= length; at += 8) {
    hash = wrap(rotate(hash ^ mix(0n, words.getBigUint64(at, true)), 27n) * PRIME_1 + PRIME_4)
  }
  if (at < length)
    hash = wrap(rotate(hash ^ wrap(BigInt(words.getUint32(at, true)) * PRIME_1), 23n) * PRIME_2 + PRIME_3)
  hash = wrap((hash ^ (hash >> 33n)) * PRIME_2)
  hash = wrap((hash ^ (hash >> 29n)) * PRIME_3)
  return Number(BigInt.asUintN(32, hash ^ (hash >> 32n)))
}

function hashStripes(words: DataView, end: number): bigint {
  const lanes = BigUint64Array.of(PRIME_1 + PRIME_2, PRIME_2, 0n, -PRIME_1)
  for (let word = 0; word < end / 8; word++) lanes[word & 3] = mix(lanes[word & 3], words.getBigUint64(8 * word, true))
  const sum = rotate(lanes[0], 1n) + rotate(lanes[1], 7n) + rotate(lanes[2], 12n) + rotate(lanes[3], 18n)
  return lanes.reduce((hash, lane) => wrap((hash ^ mix(0n, lane)) * PRIME_1 + PRIME_4), wrap(sum))
}
