import sharp from 'sharp'
import { expect, test } from 'vitest'
import { readWorld as readWithoutNode } from '../../src/formats/index.js'
import { readWorld } from '../../src/node/formats.js'
import { expectRefusal, rowsOf } from './helpers.js'

const ROWS = ['#..#', '.#..', '..##']
const [BLACK, WHITE, CLEAR] = [
  [0, 0, 0, 255],
  [255, 255, 255, 255],
  [0, 0, 0, 0],
]

function pixels(wall: number[], ground: number[]) {
  const data = Uint8ClampedArray.from([...ROWS.join('')].flatMap((symbol) => (symbol === '#' ? wall : ground)))
  return { width: 4, height: 3, data }
}

const picture = (ground: number[]) => sharp(pixels(BLACK, ground).data, { raw: { width: 4, height: 3, channels: 4 } })

test.each([
  ['RGB', () => picture(WHITE).removeAlpha().png()],
  ['a 1-bit palette', () => picture(WHITE).png({ palette: true, colors: 2 })],
  ['gray', () => picture(WHITE).removeAlpha().toColorspace('b-w').png()],
  ['16-bit gray', () => picture(WHITE).toColorspace('grey16').png()],
  ['16-bit color', () => picture(WHITE).toColorspace('rgb16').png()],
  ['interlaced', () => picture(WHITE).png({ progressive: true })],
  ['black on transparent', () => picture(CLEAR).png()],
  ['gray with transparency', () => picture(CLEAR).toColorspace('b-w').png()],
  ['a palette with transparency', () => picture(CLEAR).png({ palette: true })],
])('a PNG saved as %s has the same walls', async (_, save) => {
  const world = await readWorld(await save().toBuffer())
  expect(rowsOf(world)).toEqual(ROWS)
  expect(world.notes).toEqual([])
})

test('gray is split in the middle, with a note', async () => {
  const world = await readWithoutNode(pixels([127, 127, 127, 255], [128, 128, 128, 255]))
  expect(rowsOf(world)).toEqual(ROWS)
  expect(world.notes).toEqual([expect.stringMatching(/12 pixels are gray.*128/)])
})

test('half-transparent black is laid over white', async () => {
  expect(rowsOf(await readWithoutNode(pixels([0, 0, 0, 128], [0, 0, 0, 127])))).toEqual(ROWS)
})

test('a picture of one color gets a note', async () => {
  expect((await readWithoutNode(pixels(WHITE, WHITE))).notes).toEqual([expect.stringContaining('no walls')])
  expect((await readWithoutNode(pixels(BLACK, BLACK))).notes).toEqual([expect.stringContaining('all wall')])
})

test('a PNG cut anywhere is truncated', async () => {
  const bytes = await picture(WHITE).png().toBuffer()
  for (let length = 4; length < bytes.length; length++) {
    await expectRefusal(readWorld(bytes.subarray(0, length), { name: 'a.png' }), 'truncated-file', /^a\.png: /)
  }
})

test('a damaged PNG is refused', async () => {
  const bytes = await picture(WHITE).png().toBuffer()
  const data = bytes.indexOf('IDAT') + 4
  await expectRefusal(readWorld(Buffer.from(bytes).fill(0xff, data + 2, data + 10)), 'broken-file', /damaged/)
  await expectRefusal(readWorld(Buffer.from(bytes).fill(0x0a, 4, 5)), 'broken-file', /header/)
})

test('a PNG past the limit is refused from its header', async () => {
  const bytes = await picture(WHITE).png().toBuffer()
  bytes.writeUint32BE(50_000, 16)
  bytes.writeUint32BE(40_000, 20)
  await expectRefusal(readWorld(bytes), 'too-large', /50000 × 40000/)
})

test('a platform with no decoder asks for pixels', async () => {
  await expectRefusal(readWithoutNode(await picture(WHITE).png().toBuffer()), 'unsupported', /ImageData/)
})

test('pixels of the wrong length are refused', () =>
  expectRefusal(readWithoutNode({ width: 2, height: 2, data: new Uint8Array(4) }), 'invalid-argument', /four bytes/))
