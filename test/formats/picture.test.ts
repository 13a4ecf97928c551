import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import type { ReadOptions } from '../../src/formats/options.js'
import { findRoute } from '../../src/index.js'
import { maskBelow } from '../../src/picture/threshold.js'
import { expectRefusal, rowsOf } from './helpers.js'

const ROWS = ['#..#', '.#..', '..##']
const gray = (level: number) => [level, level, level, 255]
const [BLACK, WHITE, RED, BLUE] = [gray(0), gray(255), [220, 20, 20, 255], [0, 0, 255, 255]]

function draw(rows: string[], inks: Record<string, number[]> = {}) {
  const palette: Record<string, number[]> = { '#': BLACK, '.': WHITE, r: RED, b: BLUE, ...inks }
  const data = Uint8ClampedArray.from([...rows.join('')].flatMap((symbol) => palette[symbol]))
  return { width: rows[0].length, height: rows.length, data }
}

const read = (rows: string[], options: ReadOptions = {}, inks = {}) =>
  readWorld(draw(rows, inks), { outside: 'open', ...options })
const wallsOf = async (...given: Parameters<typeof read>) => rowsOf(await read(...given))

describe('thresholds', () => {
  test.each([
    [0, 255, 128],
    [180, 240, 210],
    [10, 70, 40],
    [200, 210, 205],
  ])('walls of %i on %i are split at %i', async (wall, floor, level) => {
    const world = await read(ROWS, {}, { '#': gray(wall), '.': gray(floor) })
    expect(rowsOf(world)).toEqual(ROWS)
    expect(world.notes[0]).toContain(`darker than ${level} of 255`)
  })

  test('the grain of blank paper is no wall', async () => {
    const inks = Object.fromEntries([...'01234567'].map((digit) => [digit, gray(230 + 2 * Number(digit))]))
    const world = await read(['01234567', '23344552'], {}, inks)
    expect(rowsOf(world)).toEqual(['........', '........'])
    expect(world.notes).toContainEqual(expect.stringContaining('no walls'))
  })

  test('a black picture is all wall, with a note', async () => {
    expect((await read(['##'])).notes).toContainEqual(expect.stringContaining('all wall'))
  })

  test('a pixel at the given level is floor, and with invert it is wall', async () => {
    const inks = { a: gray(99), c: gray(100) }
    expect(await wallsOf(['#ac.'], { threshold: 100 }, inks)).toEqual(['##..'])
    expect(await wallsOf(['#ac.'], { threshold: 100, invert: true }, inks)).toEqual(['..##'])
  })

  test('every level is on the right side of every threshold', () => {
    const data = Uint8Array.from({ length: 259 }, (_, index) => 255 - index)
    for (let threshold = 0; threshold <= 256; threshold += 0.5) {
      const mask = maskBelow({ width: 37, height: 7, data }, threshold)
      expect(mask.data.join('')).toBe(data.map((level) => Number(level < threshold)).join(''))
    }
  })

  test('gray is the rounded luma of the color laid over white', async () => {
    const inks = { g: [0, 255, 0, 255], h: [0, 0, 0, 105] }
    expect(await wallsOf(['gh'], { threshold: 150 }, inks)).toEqual(['..'])
    expect(await wallsOf(['gh'], { threshold: 151 }, inks)).toEqual(['##'])
  })

  test('white walls on a clear ground need alpha, and a note says so', async () => {
    const inks = { '#': WHITE, '.': [0, 0, 0, 0] }
    expect((await read(ROWS, {}, inks)).notes).toContainEqual(expect.stringContaining('"alpha"'))
    expect(await wallsOf(ROWS, { threshold: 'alpha' }, inks)).toEqual(ROWS)
    expect(await wallsOf(['#.'], { threshold: 'alpha', invert: true }, inks)).toEqual(['.#'])
  })

  test.each([
    ['fading light', (x: number) => 1 - x / 150],
    ['a hard shadow', (x: number) => (x < 66 ? 1 : 0.3)],
  ])('the local threshold sees through %s', async (_, light) => {
    const rows = Array.from({ length: 60 }, (_, y) =>
      Array.from({ length: 120 }, (_, x) => (x % 12 < 2 || y % 12 < 2 ? '#' : '.')).join(''),
    )
    const photo = draw(rows, { '#': gray(100) })
    photo.data = photo.data.map((level, at) => (at % 4 === 3 ? level : level * light((at >> 2) % 120)))
    const negative = { ...photo, data: photo.data.map((level, at) => (at % 4 === 3 ? level : 255 - level)) }
    expect(rowsOf(await readWorld(photo, { outside: 'open' }))).not.toEqual(rows)
    expect(rowsOf(await readWorld(photo, { outside: 'open', threshold: 'local' }))).toEqual(rows)
    expect(rowsOf(await readWorld(negative, { outside: 'open', threshold: 'local', invert: true }))).toEqual(rows)
  })

  test('a blocked end is explained by the threshold', async () => {
    const route = findRoute(await read(ROWS, { threshold: 90 }), { x: 0, y: 0 }, { x: 2, y: 0 })
    expect(route).toMatchObject({ reason: 'start-blocked', message: expect.stringContaining('darker than 90') })
  })
})

describe('colors', () => {
  const inks = { s: [200, 30, 0, 255] }

  test.each<[ReadOptions, string]>([
    [{ wallColor: '#dc1414' }, '..##.'],
    [{ wallColor: 'DC1414', colorTolerance: 19 }, '..#..'],
    [{ wallColor: '#dc1414', invert: true }, '##..#'],
    [{ floorColor: '#fff' }, '#.###'],
    [{ wallColor: '#f00', floorColor: '#88c' }, '..##.'],
  ])('%j', async (options, walls) => {
    expect(await wallsOf(['#.rsb'], options, inks)).toEqual([walls])
  })

  test('become terrains, and the other pixels go by the threshold', async () => {
    const colors = { '#0000ff': { name: 'water', cost: 3 }, '#dc1414': 'lava', '#ff0': 'wall', '#0f0': 'grass' }
    const world = await read(['#.bry'], { colors }, { y: [255, 255, 0, 255] })
    expect(rowsOf(world)).toEqual(['#.wl#'])
    expect(world.terrains).toContainEqual({ name: 'water', cost: 3 })
    expect(world.notes).toContainEqual(expect.stringMatching(/No pixel .* #00ff00/))
  })

  test('a smoothed edge is no fence round a terrain, but a wall is', async () => {
    const options = { colors: { '#00f': 'water' } }
    expect(await wallsOf(['..ebb#..'], { ...options, threshold: 128 }, { e: [90, 90, 255, 255] })).toEqual(['..www#..'])
    expect(await wallsOf(['..ebb#..'], { ...options, threshold: 128 }, { e: gray(100) })).toEqual(['..#ww#..'])
  })
})

describe('cells', () => {
  test('a cell is wall if any pixel is, and points stay in pixels', async () => {
    const world = await read(['.....', '..#..', '.....'], { cellSize: 2 })
    expect(rowsOf(world)).toEqual(['.#.', '...'])
    expect(world.origin).toEqual({ x: -0.5, y: -0.5 })
    expect(world.cellAt({ x: 2, y: 1 })).toEqual({ column: 1, row: 0 })
  })

  test('a cell has the costliest terrain among its pixels', async () => {
    const colors = { '#00f': { name: 'water', cost: 3 }, '#dc1414': { name: 'lava', blocked: true } }
    expect(await wallsOf(['.bbrr#'], { cellSize: 2, colors })).toEqual(['wl#'])
  })

  test('bodyRadius chooses the size unless it is given', async () => {
    expect((await read(ROWS, { bodyRadius: 7 })).cellSize).toBe(3)
    expect((await read(ROWS, { bodyRadius: 1 })).cellSize).toBe(1)
    expect((await read(ROWS, { bodyRadius: 7, cellSize: 2 })).cellSize).toBe(2)
  })

  test('no size opens a wall', async () => {
    const row = fc.string({ unit: fc.constantFrom(...'#.......'), minLength: 11, maxLength: 11 })
    const pictures = fc.array(row, { minLength: 1, maxLength: 9 })
    const property = fc.asyncProperty(
      pictures,
      fc.integer({ min: 10, max: 60 }),
      fc.boolean(),
      async (rows, tenths, isUp) => {
        const world = await read(rows, { cellSize: tenths / 10, yAxis: isUp ? 'up' : 'down' })
        for (const [index, symbol] of [...rows.join('')].entries()) {
          const [x, row] = [index % 11, Math.floor(index / 11)]
          const y = isUp ? rows.length - 1 - row : row
          expect(world.contains({ x, y })).toBe(true)
          if (symbol === '#') expect(world.terrainAt({ x, y })).toBe('wall')
        }
      },
    )
    await fc.assert(property, { seed: 1, numRuns: 60 })
  })

  test.each([1, 3])('the openings of a maze are places that a route joins, at size %i', async (cellSize) => {
    const maze = ['#.#####', '#...#.#', '#.#.#.#', '#.#...#', '#####.#']
    const large = maze.flatMap((row) => Array<string>(8).fill(row.replace(/./g, (symbol) => symbol.repeat(8))))
    const world = await readWorld(draw(large), { cellSize })
    expect(world.places.map(({ name }) => name)).toEqual(['opening 1', 'opening 2'])
    expect(findRoute(world, 'opening 1', 'opening 2').status).toBe('found')
    expect(world.metersPerUnit).toBeCloseTo(1.5 / 8, 1)
    expect(world.notes).toContainEqual(expect.stringContaining('A pixel was taken to be'))
  })

  test('a given scale is not guessed', async () => {
    const world = await read(ROWS, { scale: 0.05, cellSize: 2 })
    expect(world.metersPerUnit).toBe(0.05)
    expect(world.notes.join()).not.toContain('taken to be')
  })
})

test.each<[object, RegExp]>([
  [{ threshold: 256 }, /threshold must be a level/],
  [{ threshold: 'otsu' }, /"local"/],
  [{ wallColor: 'red' }, /wallColor must be a color/],
  [{ floorColor: 0xffffff }, /floorColor must be a color/],
  [{ wallColor: '#000', floorColor: '#000000' }, /the same/],
  [{ wallColor: '#000', threshold: 9 }, /only one/],
  [{ wallColor: '#000', colorTolerance: -1 }, /colorTolerance must be/],
  [{ colorTolerance: 9 }, /matching colors/],
  [{ invert: 'yes' }, /invert must be/],
  [{ colors: ['#000'] }, /colors must be/],
  [{ colors: { water: '#00f' } }, /key of colors/],
  [{ colors: { '#00f': 3 } }, /terrain's name/],
  [{ bodyRadius: Number.NaN }, /bodyRadius must be/],
  [{ cellSize: 0.05 }, /give scale/],
  [{ outside: true }, /outside must be/],
  [{ plan: 1 }, /plan must be/],
  [{ plan: true, wallWidth: 0 }, /wallWidth must be/],
  [{ wallWidth: 3 }, /Give plan/],
])('%j is refused', (options, message) => expectRefusal(read(ROWS, options), 'invalid-option', message))

test('pixels of the wrong length, or none, are refused', async () => {
  await expectRefusal(readWorld({ width: 2, height: 2, data: new Uint8Array(4) }), 'invalid-argument', /four bytes/)
  await expectRefusal(readWorld({ width: 0, height: 2, data: new Uint8Array(0) }), 'empty-map', /empty/)
})

test('no route in a picture suggests plan', async () => {
  const world = await readWorld(draw(Array(20).fill('........####........')), { outside: 'open' })
  expect(findRoute(world, { x: 1, y: 9 }, { x: 18, y: 9 }).message).toContain('--plan')
})
