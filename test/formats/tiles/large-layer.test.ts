import { deflateSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readWorld } from '../../../src/formats/index.js'

const SIDE = 512

test.each([
  ['zlib', deflateSync],
  ['gzip', gzipSync],
])('a large %s layer is read, and refused if it is longer than its size', async (compression, pack) => {
  const read = (tiles) => {
    const data = pack(new Uint32Array(tiles).fill(1, 0, 3)).toString('base64')
    const size = `width="${SIDE}" height="${SIDE}"`
    return readWorld(`<map orientation="orthogonal" ${size} tilewidth="8" tileheight="8">
      <layer name="Walls" ${size}><data encoding="base64" compression="${compression}">${data}</data></layer></map>`)
  }
  expect((await read(SIDE * SIDE)).countCells('wall')).toBe(3)
  await expect(read(SIDE * SIDE + 1)).rejects.toThrow(/more tiles than its size says/)
})
