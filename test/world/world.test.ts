import { expect, test } from 'vitest'
import { WayfolkError, World } from '../../src/index.js'
import { at, errorOf, worldOf } from '../support/ascii.js'

const namesOf = (world) =>
  Array.from({ length: world.size.rows }, (_, row) =>
    Array.from({ length: world.size.columns }, (_, column) => world.terrainAt(world.centerOf({ column, row }))).join(
      ' ',
    ),
  )
const EXPECTED = ['ground wall', 'water ground']
const water = { name: 'water', cost: 3 }

test.each([
  ['rows', () => World.fromRows(['.#', '~ '], { legend: { '~': water } })],
  ['one text, as Windows saves it', () => World.fromRows('\uFEFF.#\r\n~.\r\n\r\n', { legend: { '~': water } })],
  ['rows with emoji', () => World.fromRows(['.🧱', '🌊.'], { legend: { '🌊': water, '🧱': 'wall' } })],
  ['a matrix', () => World.fromMatrix([Uint8Array.of(0, 1), [700, 0]], { legend: { 700: water } })],
  [
    'a matrix of text and booleans',
    () =>
      World.fromMatrix(
        [
          ['0', '1'],
          ['2', false],
        ],
        { legend: { 2: water } },
      ),
  ],
  [
    'a callback',
    () =>
      World.fromCallback(
        { columns: 2, rows: 2 },
        ({ column, row }) =>
          [
            [0, true],
            ['water', 'ground'],
          ][row][column],
        { legend: { water } },
      ),
  ],
])('a world is made from %s', (_, make) => {
  expect(namesOf(make())).toEqual(EXPECTED)
  expect(make().terrains).toEqual([{ name: 'wall', cost: Infinity }, { name: 'ground', cost: 1 }, water])
})

test('cells are centered on whole numbers, unless there is a cell size', () => {
  expect(worldOf('..../..../....').centerOf({ column: 3, row: 2 })).toEqual(at(3, 2))
  const world = worldOf('../..', { cellSize: 32 })
  expect(world.cellAt(at(20, 20))).toEqual({ column: 0, row: 0 })
  expect(world.centerOf({ column: 0, row: 0 })).toEqual(at(16, 16))
  expect(world.metersPerUnit).toBe(1 / 32)
  expect(worldOf('....', { cellSize: 0.05 }).cellAt(at(0.15, 0)).column).toBe(3)
})

test('with y up, the origin is the lower left corner and row 0 is on top', () => {
  const world = worldOf('#./..', { cellSize: 2, origin: at(10, 20), yAxis: 'up' })
  expect(world.centerOf({ column: 0, row: 0 })).toEqual(at(11, 23))
  expect([at(11, 23), at(11, 21), at(11, 19)].map((point) => world.terrainAt(point))).toEqual([
    'wall',
    'ground',
    'wall',
  ])
})

test('edits say how much they changed, and stop at the edge', () => {
  const world = worldOf('.../...')
  expect([world.setTerrain(at(0, 0), 'wall'), world.setTerrain(at(0, 0), 'wall')]).toEqual([true, false])
  expect(world.setTerrain(at(7, 0), 'wall')).toBe(false)
  expect(world.fillTerrain(at(1e12, 9), at(1, 1), 'water')).toBe(2)
  expect(namesOf(world)).toEqual(['wall ground ground', 'ground water water'])
})

test('a refused edit changes nothing', () => {
  const world = worldOf('.~')
  expect(errorOf(() => world.setTerrain(at(0, 0), 'lava')).code).toBe('unknown-terrain')
  expect(errorOf(() => world.defineTerrain({ name: 'lava', cost: NaN })).code).toBe('invalid-cost')
  expect(errorOf(() => world.defineTerrain({ name: 'wall', cost: 1 })).code).toBe('invalid-cost')
  expect([namesOf(world), world.terrains]).toEqual([['ground water'], worldOf('.').terrains])
})

test.each([
  [() => World.fromRows(['...', '..']), 'ragged-rows', /row 1 has 2 cells, but row 0 has 3/],
  [() => World.fromMatrix([[0], [0, 0]]), 'ragged-rows', /row 1/],
  [() => World.fromRows([]), 'empty-map', /empty/],
  [() => World.fromMatrix([[]]), 'empty-map', /empty/],
  [() => World.fromMatrix([0, 1]), 'invalid-argument', /Row 0/],
  [() => World.fromMatrix([[0, NaN]]), 'unknown-terrain', /Column 1, row 0 holds NaN/],
  [() => World.fromRows(['.x']), 'unknown-terrain', /Column 1, row 0 holds "x"/],
  [() => World.fromRows(['.'], { legend: { x: 'lava' } }), 'unknown-terrain', /"lava"/],
  [() => World.fromRows(['.'], { legend: { x: { cost: -2 } } }), 'invalid-cost', /negative/],
  [() => World.fromRows(['.'], { legend: { a: water, b: { ...water, cost: 4 } } }), 'invalid-cost', /two costs/],
  [() => World.fromRows(['.'], { cellSize: 0 }), 'invalid-option', /cellSize/],
  [() => World.fromRows(['.'], { origin: at(NaN, 0) }), 'invalid-point', /origin.*NaN/],
  [() => World.fromRows(['.'], { tileSize: 8 }), 'unknown-option', /"tileSize"/],
  [() => World.fromCallback({ columns: 8193, rows: 8192 }, () => 0), 'too-large', /8193 × 8192/],
])('bad input is refused by name: %#', (make, code, message) => {
  const error = errorOf(make)
  expect(error).toBeInstanceOf(WayfolkError)
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
})
