import { expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import { expectRefusal, rowsOf, WAYS_TO_SAVE } from './helpers.js'

const header = (height: unknown, width: unknown) => `type octile\nheight ${height}\nwidth ${width}\nmap\n`
const MAP = `${header(2, 4)}.GS@\nOTW.\n`

test.each(WAYS_TO_SAVE)('a map reads the same %s', async (_, save) => {
  const world = await readWorld(save(MAP))
  expect(rowsOf(world)).toEqual(['...#', '###.'])
  expect(world.notes).toEqual([])
})

test('the header may come in any order and case', async () => {
  expect(rowsOf(await readWorld('Width 2\nHEIGHT\t1\nMap\n.@'))).toEqual(['.#'])
})

test('a legend gives a letter another meaning', async () => {
  const world = await readWorld(MAP, { legend: { S: { name: 'swamp', cost: 2 }, W: 'ground' } })
  expect(rowsOf(world)).toEqual(['..s#', '##..'])
})

test('other letters block, with a note', async () => {
  const world = await readWorld(`${header(1, 3)}X.Y`)
  expect(rowsOf(world)).toEqual(['#.#'])
  expect(world.notes).toEqual([expect.stringContaining('"X", "Y"')])
})

test('a map cut anywhere is truncated', async () => {
  for (let length = 'type o'.length; length < MAP.trimEnd().length; length++) {
    await expectRefusal(
      readWorld(MAP.slice(0, length), { name: 'a.map' }),
      'truncated-file',
      /^a\.map, line \d: .*truncated/,
    )
  }
})

test.each([
  [`${header(2, 3)}..\n...\n`, 'ragged-rows', /^a\.map, line 5: .*2 cells.*width is 3/],
  [`${header(2, 3)}...\n....\n`, 'ragged-rows', /line 6/],
  [`${header(1, 3)}...\n...\n`, 'broken-file', /line 6: .*2 rows.*height is 1/],
  [header(0, 3), 'empty-map', /line 4: .*empty/],
  [header('NaN', 3), 'broken-file', /line 2: The height .*"nan"/],
  [header(3, -3), 'broken-file', /line 3: The width/],
  ['type octile\nheight 1\nmap\n.', 'broken-file', /no width/],
  ['type octile\nheight 1\nwidth 1\n.\n.', 'broken-file', /line 4: .*"map" belongs/],
  [`${header(1, 3)}.?.`, 'unknown-terrain', /line 5: Column 1 holds "\?"/],
  [header(8193, 8192), 'too-large', /^a\.map, line 4: .*8192 × 8193/],
])('%j is refused as %s', (text, code, message) => expectRefusal(readWorld(text, { name: 'a.map' }), code, message))

test('a header past the limit is refused before the rest is read', async () => {
  let mostRead = 0
  class WatchedBlob extends Blob {
    override slice(start?: number, end?: number) {
      mostRead = Math.max(mostRead, end ?? this.size)
      return super.slice(start, end)
    }
  }
  await expectRefusal(readWorld(new WatchedBlob([header(1e5, 1e5), '.'.repeat(1e6)])), 'too-large', /limit/)
  expect(mostRead).toBeGreaterThan(0)
  expect(mostRead).toBeLessThan(1e4)
})
