import { expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import { expectRefusal, rowsOf, WAYS_TO_SAVE } from './helpers.js'

const ROWS = ['..#.', '.##.', '....']
const PLAIN = '0,0,1,0\n0,1,1,0\n0,0,0,0\n'

test.each(WAYS_TO_SAVE)('CSV saved %s', async (_, save) => {
  const world = await readWorld(save(PLAIN))
  expect([rowsOf(world), world.notes]).toEqual([ROWS, []])
})

test.each([
  ['semicolons', PLAIN.replaceAll(',', ';')],
  ['tabs', PLAIN.replaceAll(',', '\t')],
  ['decimal commas', PLAIN.replaceAll(',', ';').replace(/\d/g, '$&,000')],
  ['quoted decimal commas', PLAIN.replace(/\d/g, '"$&,0"')],
  ['the numbers of NumPy', PLAIN.replaceAll(',', ' ').replace(/\d/g, '$&.000e+00')],
  ['spaces and a last comma', PLAIN.replaceAll(',', ', ').replaceAll('\n', ',\n')],
  ['a sep line', `sep=:\n${PLAIN.replaceAll(',', ':')}`],
  ['titles and a footer', `"Level 1, east\nwing",,,\nFloor,2,,\n,,,\n${PLAIN}\nSaved on Monday\n`],
  ['empty rows and columns', ',,,,\n,0,0,1,0\n,,,,\n,0,1,1,0\n\n,0,0,0,0\n'],
  ['a header row', `A,B,C,D\n${PLAIN}`],
  ['a header row of numbers', `0,1,2,3\n${PLAIN}`],
  ['numbered rows and columns', ',0,1,2,3\n0,0,0,1,0\n1,0,1,1,0\n2,0,0,0,0\n'],
  ['the headers of R', '"","V1","V2","V3","V4"\n"1",0,0,1,0\n"2",0,1,1,0\n"3",0,0,0,0\n'],
  ['named rows', 'y/x,1,2,3,4\nA,0,0,1,0\nB,0,1,1,0\nC,0,0,0,0\n'],
  ['symbols', '.,.,#,.\n.,#,#,.\n.,.,.,.\n'],
  ['truth values', PLAIN.replaceAll('0', 'FALSE').replaceAll('1', 'TRUE')],
  ['only the walls typed', 'A,B,C,D\n,,1,\n,1,1,\n,,,\n'],
  ['JSON lists', '[[0,0,1,0],["0","1","1","0"],[false,0,0,0]]'],
  ['JSON text', JSON.stringify(ROWS)],
  ['a JSON field', '{"name": "a", "grid": [[0,0,1,0],[0,1,1,0],[0,0,0,0]]}'],
  ['JSON records', '[{"a":0,"b":0,"c":1,"d":0},{"b":1,"a":0,"c":1,"d":0},{"a":0,"b":0,"c":0,"d":0}]'],
])('a matrix with %s', async (_, text) => {
  expect(rowsOf(await readWorld(text))).toEqual(ROWS)
})

test('other numbers are costs, with a note', async () => {
  const world = await readWorld('0;2,5\n1;4\n')
  expect(world.terrains.slice(2)).toEqual([
    { name: '2.5', cost: 2.5 },
    { name: '4', cost: 4 },
  ])
  expect(world.notes).toEqual([expect.stringMatching(/"2.5", "4" as terrains of that cost/)])
})

test('a legend names numbers, words and empty cells', async () => {
  const legend = { 1: 'ground', 2: { name: 'mud', cost: 2 }, tree: 'wall', '': 'wall' }
  expect(rowsOf(await readWorld('tree,2.0,0\n1,,0\n', { legend }))).toEqual(['#m.', '.#.'])
})

test('a short count is read as cells, with a note', async () => {
  const world = await readWorld('0,1,2\n0,0,0\n')
  expect([rowsOf(world), world.notes[0]]).toEqual([['.#2', '...'], expect.stringMatching(/counts up/)])
})

test('a drawn map may have commas and brackets', async () => {
  expect(rowsOf(await readWorld('[][]\n....\n', { legend: { '[': 'wall', ']': 'wall' } }))).toEqual(['####', '....'])
  expect(rowsOf(await readWorld('#,#\n.,.\n', { legend: { ',': 'ground' } }))).toEqual(['#.#', '...'])
})

test.each([
  ['0,0,1\n0,,1\n', 'unknown-terrain', /line 2: Column 1, row 1 is empty/],
  ['0,x,1\n0,0,1\n', 'unknown-terrain', /line 1: .*"x"/],
  ['W,W,W\n0,0,1\n', 'unknown-terrain', /line 1: .*"W"/],
  ['0;1.250\n0;1\n', 'broken-file', /Write 1250 if that is meant, or else 1.2500/],
  ['0,-1\n0,0\n', 'invalid-cost', /"-1"/],
  ['0,0,1\n0,0', 'ragged-rows', /line 2: .*truncated/],
  ['0,0\n"0,1\n', 'broken-file', /line 2: A quote is not closed/],
  [`0,0,${Array.from({ length: 300 }, (_, at) => at + 5)}`, 'too-large', /Round the costs/],
  ['[[NaN, 0]]', 'broken-file', /JSON is broken at "NaN/],
  ['// mine\n[[0, 1]]', 'broken-file', /line 1: .*comment/],
  ['[]', 'empty-map', /empty/],
  ['[0, 1]', 'broken-file', /list of cells/],
  ['[[0, [1]]]', 'broken-file', /In \[0\]\[1\]/],
  ['{"a": [[0]], "b": [[1]]}', 'unknown-format', /several matrices \("a", "b"\)/],
])('fault %# is refused', (text, code, message) => expectRefusal(readWorld(text), code, message))

test('beside a legend of numbers, a number that it lacks is refused', () =>
  expectRefusal(readWorld('0,2\n0,3\n', { legend: { 2: 'wall' } }), 'unknown-terrain', /"3"/))

test.each([
  ['Plan,,\n,1,\n,1,\n', ['.#.', '.#.']],
  ['Plan\t\t\n\t1\t\n\t1\t\n', ['.#.', '.#.']],
  ['A;B;C\n;1;\n;1;\n', ['.#.', '.#.']],
  ['Plan,,\n,,\n1,,1\n1,,1', ['#.#', '#.#']],
  ['1,,1\n1,,1\n,,\nSaved today,,', ['#.#', '#.#']],
  ['A,B,C\n,,\n1,,1', ['...', '#.#']],
])('the sparse sheet %j', async (text, rows) => {
  expect(rowsOf(await readWorld(text))).toEqual(rows)
})

test('a matrix of 0 and 255 needs a legend', async () => {
  const text = '0,255,0\n0,255,0\n'
  await expectRefusal(readWorld(text), 'unknown-terrain', /either could be wall.*255=wall/)
  expect(rowsOf(await readWorld(text, { legend: { 255: 'wall' } }))).toEqual(['.#.', '.#.'])
  expect(rowsOf(await readWorld(text, { legend: { 0: 'wall', 255: 'ground' } }))).toEqual(['#.#', '#.#'])
})

test.each(['#DIV/0!,0,1\n0,1,0\n0,0,0\n', '0,0,1\n0,1,0\n#N/A,0,0\n'])(
  "a spreadsheet's error in %j is named, not dropped as a comment",
  (text) => expectRefusal(readWorld(text), 'unknown-terrain', /"#(DIV|N)/),
)

test('a column without a heading that is read as cells gets a note', async () => {
  expect((await readWorld(',A,B\n7,0,1\n4,1,0\n')).notes.join()).toMatch(/first column has no heading/)
})
