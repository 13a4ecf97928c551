/** Bit sets in an Int32Array: position p is bit `p & 31` of word `p >> 5`. JavaScript masks shift counts itself. */

export function bitSet(positions: number): Int32Array {
  return new Int32Array((positions >> 5) + 2)
}

export function hasBit(words: Int32Array, position: number): boolean {
  return (words[position >> 5] & (1 << position)) !== 0
}

export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word)
}

/** The first set position above `position`. The caller guarantees that there is one. */
export function nextSetBit(words: Int32Array, position: number): number {
  const from = position + 1
  let index = from >> 5
  let word = words[index] & (-1 << from)
  while (word === 0) word = words[++index]
  return (index << 5) + 31 - Math.clz32(word & -word)
}

/** The last set position below `position`. The caller guarantees that there is one. */
export function previousSetBit(words: Int32Array, position: number): number {
  const from = position - 1
  let index = from >> 5
  let word = words[index] & ~(-2 << from)
  while (word === 0) word = words[--index]
  return (index << 5) + 31 - Math.clz32(word)
}

/** The 32 bits from any position on. Positions outside the set read as 0. */
export function wordAt(words: Int32Array, position: number): number {
  const index = position >> 5
  const low = index >= 0 && index < words.length ? words[index] : 0
  if ((position & 31) === 0) return low
  const high = index >= -1 && index + 1 < words.length ? words[index + 1] : 0
  return (low >>> position) | (high << -position)
}

/** A position along the Z-order curve, on which nearby points mostly lie near each other. It uses 15 bits of each. */
export function interleaveBits(x: number, y: number): number {
  let code = 0
  for (let bit = 0; bit < 15; bit++) code |= (((x >> bit) & 1) << (2 * bit)) | (((y >> bit) & 1) << (2 * bit + 1))
  return code
}

/** Writes the lowest `count` bits of a word from any position on. */
export function setBits(words: Int32Array, position: number, count: number, bits: number): void {
  const index = position >> 5
  const mask = -1 >>> (32 - count)
  words[index] = (words[index] & ~(mask << position)) | ((bits & mask) << position)
  if ((position & 31) + count > 32)
    words[index + 1] = (words[index + 1] & ~(mask >>> -position)) | ((bits & mask) >>> -position)
}

/** The lowest bits of a word's four bytes, side by side. */
export function lowBitsOfBytes(word: number): number {
  return Math.imul(word & 0x01010101, 0x10204080) >>> 28
}

/** Mirrors 32 words of 32 bits across the diagonal, by swapping ever smaller blocks. */
export function transpose(words: Int32Array): void {
  for (let side = 16, mask = 0xffff; side > 0; side >>= 1, mask ^= mask << side) {
    for (let at = 0; at < 32; at = (at + side + 1) & ~side) {
      const swapped = ((words[at] >>> side) ^ words[at + side]) & mask
      words[at] ^= swapped << side
      words[at + side] ^= swapped
    }
  }
}

/** `Math.sign` for integers, which keeps the result one. */
export function sign(value: number): number {
  return (value >> 31) | ((0 - value) >>> 31)
}

/** `Math.max` of two integers, without a branch for scattered data to mispredict. */
export function larger(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31))
}
