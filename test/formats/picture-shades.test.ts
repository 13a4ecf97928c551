import { expect, test } from 'vitest'
import { readWorld } from '../../src/formats/index.js'
import type { ReadOptions } from '../../src/formats/options.js'
import { blank, fillBox, strokeBox } from '../picture/drawn-mazes.js'

const SIDE = 240
/** On the first of the short walls. */
const ON_WALL = { x: 50, y: 55 }
type Sheet = ReturnType<typeof blank>

function sheetOf(paper: number): Sheet {
  const sheet = blank(SIDE)
  sheet.data.fill(paper)
  return sheet
}

function addWalls(sheet: Sheet, level: number, width = 2): Sheet {
  for (let x = 50; x < 200; x += 14) for (let y = 45; y < 190; y += 40) fillBox(sheet, x, y, width, 30, level)
  return sheet
}

function onTable(): Sheet {
  const sheet = sheetOf(30)
  fillBox(sheet, 20, 20, 200, 200, 240)
  return sheet
}

function framed(): Sheet {
  const frame = blank(SIDE)
  strokeBox(frame, 20, 20, 200, 200, 6)
  return { ...frame, data: frame.data.map((isWall) => (isWall ? 0 : 255)) }
}

function read({ data }: Sheet, options: ReadOptions = {}) {
  const rgba = new Uint8ClampedArray(4 * data.length).map((_, at) => (at % 4 === 3 ? 255 : data[at >> 2]))
  return readWorld({ width: SIDE, height: SIDE, data: rgba }, { outside: 'open', ...options })
}

test.each([
  ['on a dark table', () => addWalls(onTable(), 160)],
  ['in a black frame', () => addWalls(framed(), 170)],
])('gray walls %s are walls', async (_, draw) => {
  const world = await read(draw())
  expect([world.terrainAt(ON_WALL), world.terrainAt({ x: 59, y: 55 })]).toEqual(['wall', 'ground'])
  expect(world.notes[1]).toMatch(/includes fainter strokes.*threshold \d+/)
})

test('so are they in a negative', async () => {
  const sheet = addWalls(onTable(), 160)
  const world = await read({ ...sheet, data: sheet.data.map((level) => 255 - level) }, { invert: true })
  expect([world.terrainAt(ON_WALL), world.terrainAt({ x: 59, y: 55 })]).toEqual(['wall', 'ground'])
})

test('a tinted floor stays floor', async () => {
  const sheet = framed()
  fillBox(sheet, 26, 26, 70, 70, 190)
  const world = await read(sheet)
  expect(world.terrainAt(ON_WALL)).toBe('ground')
  expect(world.notes.join()).not.toMatch(/strokes/)
})

test('graph paper stays floor', async () => {
  const sheet = framed()
  for (let at = 50; at < 200; at += 14) {
    fillBox(sheet, at, 26, 1, 188, 180)
    fillBox(sheet, 26, at, 188, 1, 180)
  }
  expect((await read(sheet)).terrainAt(ON_WALL)).toBe('ground')
})

test('faint strokes stay floor, and a note names the level that takes them', async () => {
  const sheet = addWalls(framed(), 215)
  const world = await read(sheet)
  expect(world.terrainAt(ON_WALL)).toBe('ground')
  const threshold = Number(/If they are walls, give the threshold (\d+)/.exec(world.notes[1])?.[1])
  expect((await read(sheet, { threshold })).terrainAt(ON_WALL)).toBe('wall')
})

test('a light drawing on a dark ground gets a hint', async () => {
  const world = await read(addWalls(sheetOf(0), 255))
  expect(world.notes[1]).toContain('--invert')
  expect(world.state.wallRule).toContain('--invert')
})

test('fading light gets a hint, and even light none', async () => {
  const sheet = addWalls(sheetOf(255), 40)
  expect((await read(sheet)).notes.join()).not.toMatch(/--threshold|--invert/)
  const world = await read({ ...sheet, data: sheet.data.map((level, at) => level * (1 - (0.7 * (at % SIDE)) / SIDE)) })
  expect(world.state.wallRule).toContain('--threshold local')
})
