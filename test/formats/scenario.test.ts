import { expect, test } from 'vitest'
import { readScenario } from '../../src/formats/index.js'
import { expectRefusal, WAYS_TO_SAVE } from './helpers.js'

const SCENARIO = 'version 1\n3\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.82843\n0 a.map 9 8 0 0 0 0 0\n'

test.each(WAYS_TO_SAVE)('a scenario reads the same %s', async (_, save) => {
  expect(await readScenario(save(SCENARIO))).toMatchObject([
    {
      bucket: 3,
      map: 'my maps/a.map',
      mapSize: { columns: 9, rows: 8 },
      from: { column: 1, row: 2 },
      to: { column: 3, row: 4 },
      length: 2.82843,
    },
    { bucket: 0, map: 'a.map', length: 0, tolerance: 0 },
  ])
})

test.each([
  ['1234.57', '2', 0.005],
  ['2', '2.82843', 0.000005],
  ['2.83', '1.00', 0.005],
  ['12,7279', '2', 0.00005],
])('a length of %s beside %s may be off by %d', async (length, other, rounding) => {
  const [query] = await readScenario(`0 a 9 9 0 0 1 1 ${length}\n0 a 9 9 0 0 1 1 ${other}`)
  expect(query.length).toBe(Number(length.replace(',', '.')))
  expect(query.tolerance / rounding).toBeCloseTo(1, 1)
})

test.each([
  ['version 1\n', 'broken-file', /no queries/],
  ['version 1\n0 a 9 9 0 0', 'truncated-file', /^a\.scen, line 2: .*truncated/],
  ['version 1\n0 a 9 9 0 0\n0 a 9 9 0 0 1 1 1', 'broken-file', /line 2: .*6 of/],
  ['version 1\n\n0 a 9 9 0.5 0 1 1 1', 'broken-file', /line 3: The start x .*"0.5"/],
  ['version 1\n0 a 9 9 0 0 1 1 NaN', 'broken-file', /The length/],
  ['\0\0\0', 'unknown-format', /not text/],
])('%j is refused as %s', (text, code, message) => expectRefusal(readScenario(text, { name: 'a.scen' }), code, message))
