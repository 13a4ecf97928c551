import { deflateSync, gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { readWorld } from '../../../src/formats/read-world.js'
import { expectRefusal, rowsOf, WAYS_TO_SAVE } from '../helpers.js'
import { bytesOf, layerOf, tmxOf } from './maps.js'

const GIDS = [1, 0, 0, 0, 0, 0x80000001, 0, 0, 0, 0, 0xf0000001, 1, 0, 0, 0]
const ROWS = ['#....', '#....', '##...']
const SIZE = 'width="5" height="3" tilewidth="16" tileheight="16"'
/** The same tiles from the zstd command: a stream with a checksum and no size. */
const ZSTD = Buffer.from('KLUv/QRYtQAAaAEAAQAAgAABAADwAQADEABy6bSHBUNy1Lc=', 'base64')
const PACKED: [string, Buffer][] = [
  ['gzip', gzipSync(bytesOf(GIDS))],
  ['zlib', deflateSync(bytesOf(GIDS))],
  ['zstd', ZSTD],
]

const packedMap = (compression: string, bytes: Buffer, size = SIZE) =>
  tmxOf(
    `<layer name="Walls"><data encoding="base64" compression="${compression}">\n ${bytes.toString('base64')}\n</data></layer>`,
    size,
  )
const jsonMap = (layer: object) =>
  JSON.stringify({ width: 5, height: 3, tilewidth: 16, tileheight: 16, layers: [{ name: 'Walls', ...layer }] })

describe('the tiles of a Tiled layer', () => {
  it.each([
    ['csv', tmxOf(layerOf('Walls', GIDS.join(',\n')), SIZE)],
    [
      'XML elements',
      tmxOf(
        `<layer name="Walls"><data>${GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data></layer>`,
        SIZE,
      ),
    ],
    ['base64', packedMap('', bytesOf(GIDS))],
    ...PACKED.map(([compression, bytes]) => [compression, packedMap(compression, bytes)]),
    ['a JSON list', jsonMap({ data: GIDS })],
    ['signed numbers', jsonMap({ data: GIDS.map((gid) => gid | 0) })],
    ['zstd in JSON', jsonMap({ encoding: 'base64', compression: 'zstd', data: ZSTD.toString('base64') })],
  ])('are read from %s', async (_, text) => {
    expect(rowsOf(await readWorld(text))).toEqual(ROWS)
  })

  it.each(WAYS_TO_SAVE)('are the same when saved %s', async (_, save) => {
    expect(rowsOf(await readWorld(save(packedMap(...PACKED[0]))))).toEqual(ROWS)
  })

  it.each(PACKED)('are never misread from %s with a changed bit, or cut short', async (compression, bytes) => {
    for (let at = 0; at < bytes.length; at++) {
      const changed = Buffer.from(bytes)
      changed[at] ^= 1 << (at % 8)
      const result = await readWorld(packedMap(compression, changed)).then(rowsOf, (error) => error.code)
      expect([ROWS, 'broken-file']).toContainEqual(result)
      await expectRefusal(
        readWorld(packedMap(compression, bytes.subarray(0, at))),
        'broken-file',
        /"Walls" has damaged/,
      )
    }
  })

  it.each(PACKED)('must be as many in %s as the size says', async (compression, bytes) => {
    const sized = (rows: number) => readWorld(packedMap(compression, bytes, SIZE.replace('"3"', `"${rows}"`)))
    await expectRefusal(sized(2), 'broken-file', /more tiles than its size says/)
    await expectRefusal(sized(4), 'broken-file', /fewer tiles than its size says/)
  })

  it('are refused if they are too few, no numbers, or packed in an unknown way', async () => {
    await expectRefusal(readWorld(jsonMap({ data: [1, 0] })), 'broken-file', /2 tiles where its size calls for 15/)
    await expectRefusal(readWorld(jsonMap({ data: GIDS.with(1, 0.5) })), 'broken-file', /0.5 as tile number 2/)
    await expectRefusal(readWorld(packedMap('lzma', ZSTD)), 'broken-file', /"lzma".*"gzip", "zlib", "zstd"/)
  })

  it('are not unpacked past the limits', async () => {
    const huge = packedMap(...PACKED[0], 'width="9000" height="9000" tilewidth="1" tileheight="1"')
    await expectRefusal(readWorld(huge), 'too-large', /9000 × 9000/)
    const many = tmxOf(layerOf('Walls', '').repeat(3), 'width="8192" height="8192" tilewidth="1" tileheight="1"')
    await expectRefusal(readWorld(many), 'too-large', /512 MB/)
    for (const depth of [101, 20_000]) {
      await expectRefusal(
        readWorld(tmxOf('<group>'.repeat(depth) + '</group>'.repeat(depth))),
        'too-large',
        /100 levels/,
      )
    }
  })

  it('are not looked for in broken XML or in a tileset', async () => {
    await expectRefusal(
      readWorld(tmxOf('<layer>'), { name: 'a.tmx' }),
      'broken-file',
      /^a.tmx, line 4: The XML is broken/,
    )
    await expectRefusal(readWorld('<tileset name="a"/>'), 'unknown-format', /Tiled tileset.*Give the map/)
  })
})
