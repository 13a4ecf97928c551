const POLYNOMIAL = 0xedb88320

let tables: Int32Array | undefined

/** The checksum of gzip and PNG. It takes four bytes at a time, with one table for each. */
export function crc32(bytes: Uint8Array): number {
  tables ??= makeTables()
  const table = tables
  let crc = -1
  let at = 0
  for (; at + 4 <= bytes.length; at += 4) {
    crc ^= bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)
    crc =
      table[768 + (crc & 0xff)] ^
      table[512 + ((crc >>> 8) & 0xff)] ^
      table[256 + ((crc >>> 16) & 0xff)] ^
      table[crc >>> 24]
  }
  for (; at < bytes.length; at++) crc = table[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8)
  return ~crc >>> 0
}

/** The remainder of each byte, followed by none, one, two and three zero bytes. */
function makeTables(): Int32Array {
  const table = new Int32Array(4 * 256)
  for (let at = 0; at < table.length; at++) {
    let remainder = at < 256 ? at : table[at - 256]
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? POLYNOMIAL : 0)
    table[at] = remainder
  }
  return table
}
