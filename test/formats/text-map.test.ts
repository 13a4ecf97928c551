import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import { expectRefusal, rowsOf, WAYS_TO_SAVE } from './helpers.js'

const read = async (...args: Parameters<typeof readWorld>) => rowsOf(await readWorld(...args))

describe.each([
  ['a drawn map', '..#\n.##\n...\n'],
  ['rows of digits', '001\n011\n000\n'],
  ['spaced numbers', '0 0 1\n0\t1\t1\n0  0 0\n'],
])('%s', (_, text) => {
  test.each(WAYS_TO_SAVE)('reads the same %s', async (_, save) => {
    expect(await read(save(text))).toEqual(['..#', '.##', '...'])
  })
})

test('any map comes back as it was written', async () => {
  const maps = fc
    .integer({ min: 1, max: 6 })
    .chain((width) =>
      fc.array(fc.string({ unit: fc.constantFrom('.', '#'), minLength: width, maxLength: width }), { minLength: 1 }),
    )
  const property = fc.asyncProperty(maps, async (rows) => {
    expect(await read(rows.join('\n'))).toEqual(rows)
  })
  await fc.assert(property, { seed: 1 })
})

test('the source may be a Blob, a buffer or a part of one', async () => {
  const bytes = new TextEncoder().encode('x.#x')
  expect(await read(new Blob(['.#']))).toEqual(['.#'])
  expect(await read(bytes.subarray(1, 3))).toEqual(['.#'])
  expect(await read(bytes.slice(1, 3).buffer)).toEqual(['.#'])
})

test('space is ground, at the edges too', async () => {
  expect(await read('   \n#  \n## \n   \n')).toEqual(['...', '#..', '##.', '...'])
  expect(await read('###  \n#  \n###\n')).toEqual(['###', '#..', '###'])
})

test.each([
  ['  ##\n  #.\n', /starts with a space/],
  ['## \n#  \n', /ends with a space/],
  ['# . #\n. . #\n', /Every second column/],
])('spaces that may not be cells get a note: %j', async (text, note) => {
  expect((await readWorld(text)).notes).toEqual([expect.stringMatching(note)])
})

test('a legend names symbols, emoji and numbers of several digits', async () => {
  const water = { name: 'water', cost: 3 }
  const world = await readWorld('.~🌲\n^..\n', { legend: { '~': water, '🌲': 'wall', '^': 'wall' } })
  expect(rowsOf(world)).toEqual(['.w#', '#..'])
  expect(world.terrains).toContainEqual(water)
  expect(await read('0 12\n1 0', { legend: { 12: water } })).toEqual(['.w', '#.'])
})

test('options place the world', async () => {
  const world = await readWorld('..', { cellSize: 32, origin: { x: 8, y: 0 }, scale: 0.5 })
  expect(world.centerOf({ column: 1, row: 0 })).toEqual({ x: 56, y: 16 })
  expect(world.metersPerUnit).toBe(0.5)
})

test.each([
  ['', 'empty-map', /^a\.txt, line 1: The map is empty/],
  ['\uFEFF \r\n\r\n', 'empty-map', /empty/],
  ['\n...\n..\n...', 'ragged-rows', /^a\.txt, line 3: .*2 cells, but line 2 has 3/],
  ['...\n\n...', 'ragged-rows', /line 2: .*0 cells/],
  ['...\n.', 'ragged-rows', /line 2: .*truncated/],
  ['0 0\n0\n0 1', 'ragged-rows', /line 2/],
  ['...\n.~.', 'unknown-terrain', /^a\.txt, line 2: Column 1 holds "~"/],
  ['..\n.1', 'unknown-terrain', /holds "1"/],
  ['0 0\n0 7', 'unknown-terrain', /line 2: Column 1 holds "7"/],
  [Uint8Array.of(0x51, 0x4b, 3, 4, 0, 16), 'unknown-format', /^a\.txt: .*no known format/],
  ['version 1\n', 'unknown-format', /scenario/],
])('%j is refused as %s', (source, code, message) => expectRefusal(readWorld(source, { name: 'a.txt' }), code, message))

test("messages use a File's name", () =>
  expectRefusal(readWorld(new File([''], 'level.txt')), 'empty-map', /^level\.txt/))

test('wrong arguments are refused by name', async () => {
  await expectRefusal(readWorld(7 as never), 'invalid-argument', /Blob, a Response, bytes or text/)
  await expectRefusal(readWorld('.', { cellsize: 2 } as never), 'unknown-option', /"cellsize"/)
  await expectRefusal(readWorld('.', { legend: 'x' } as never), 'invalid-option', /legend/)
  await expectRefusal(readWorld('.', { scale: 1, metersPerUnit: 2 }), 'invalid-option', /only one/)
  await expectRefusal(readWorld('~', { legend: { '~': { cost: -1 } } }), 'invalid-cost', /negative/)
})
