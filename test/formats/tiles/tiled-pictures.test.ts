import { describe, expect, it } from 'vitest'
import { readWorld } from '../../../src/formats/read-world.js'
import { expectRefusal, rowsOf } from '../helpers.js'
import { layerOf, propertyOf, tmxOf } from './maps.js'

const GRID = 'width="5" height="4" tilewidth="16" tileheight="16"'
const COLLIDES = propertyOf('collides', true)
const shapeOf = (width: number, height: number) =>
  `<objectgroup><object width="${width}" height="${height}"/></objectgroup>`
const tilesetOf = (width: number, height: number, tile: string, [x, y] = [0, 0], attributes = '') =>
  `<tileset firstgid="1" tilewidth="${width}" tileheight="${height}" ${attributes}>
    <tileoffset x="${x}" y="${y}"/><tile id="0">${tile}</tile></tileset>`
/** One tile, in column 2 of row 2. */
const layerWith = (gid = 1, name = 'Things') => layerOf(name, String(Array(20).fill(0).with(12, gid)))
const rowsWith = async (body: string, grid = GRID, options = {}) =>
  rowsOf(await readWorld(tmxOf(body, grid), options)).join('/')

describe('a tile that blocks whole', () => {
  it.each([
    [32, 32, [0, 0], '...../..##./..##./.....'],
    [48, 32, [-16, 16], '...../...../.###./.###.'],
    [16, 16, [16, -32], '...#./...../...../.....'],
    [32, 16, [-8, 0], '...../...../..##./.....'],
    [48, 4, [0, 0], '...../...../..###/.....'],
    [16, 24, [0, 0], '...../...../..#../.....'],
    [18, 18, [-1, 1], '...../...../..#../.....'],
    [8, 8, [0, 0], '...../...../..#../.....'],
    [3000, 32, [-1000, 0], '...../#####/#####/.....'],
  ])('of %i × %i pixels, offset by %j, covers its picture', async (width, height, offset, rows) => {
    expect(await rowsWith(tilesetOf(width, height, COLLIDES, offset) + layerWith())).toBe(rows)
    expect(await rowsWith(tilesetOf(width, height, '', offset) + layerWith(1, 'Walls'))).toBe(rows)
  })

  it('lies on its side after a diagonal flip', async () => {
    expect(await rowsWith(tilesetOf(48, 16, COLLIDES) + layerWith(2 ** 29 + 1))).toBe('..#../..#../..#../.....')
  })

  it('covers the same cells as a terrain', async () => {
    const body = tilesetOf(32, 32, propertyOf('cost', 2)) + layerWith()
    expect(await rowsWith(body, GRID, { walls: 'none' })).toBe('...../..cc./..cc./.....')
  })

  it.each([
    ['a tall block', 64, 96, [0, 0], '...../...../..#../.....'],
    ['art with a margin', 64, 64, [0, 16], '...../...../..#../.....'],
    ['a moved tile', 64, 32, [32, 16], '...../...../...#./.....'],
    ['a house', 128, 160, [-32, 0], '...../.##../.##../.....'],
    ['a house that is not lined up', 128, 160, [0, 0], '...../..##./..##./.....'],
  ])('covers only its base on an isometric map: %s', async (_, width, height, offset, rows) => {
    const grid = 'orientation="isometric" width="5" height="4" tilewidth="64" tileheight="32"'
    expect(await rowsWith(tilesetOf(width, height, COLLIDES, offset) + layerWith(), grid)).toBe(rows)
  })

  it('covers one hexagon, however tall', async () => {
    const grid = `${GRID} orientation="hexagonal" hexsidelength="8"`
    expect(await rowsWith(tilesetOf(16, 48, COLLIDES) + layerWith(), grid)).toBe('...../...../..#../.....')
  })
})

describe.each([
  ['a property', () => COLLIDES],
  ['its shapes', shapeOf],
])('a tile that blocks by %s', (_, markOf) => {
  it('has its offset scaled with it, if it is drawn at the size of the grid', async () => {
    const tileset = tilesetOf(32, 32, markOf(32, 32), [32, 0], 'tilerendersize="grid"')
    expect(await rowsWith(tileset + layerWith())).toBe('...../...../...#./.....')
  })

  it('keeps its aspect in a cell, if its tileset says so', async () => {
    const tileset = tilesetOf(16, 64, markOf(16, 64), [64, 0], 'tilerendersize="grid" fillmode="preserve-aspect-fit"')
    expect(await rowsWith(tileset + layerWith())).toBe('...../...../...#./.....')
  })

  it.each([
    ['stretch', '...../...../#####/.....'],
    ['preserve-aspect-fit', '...../...../..#../.....'],
  ])('fills an object by the mode %s', async (mode, rows) => {
    const object = '<objectgroup><object gid="1" x="0" y="48" width="80" height="16"/></objectgroup>'
    expect(await rowsWith(tilesetOf(16, 16, markOf(16, 16), [0, 0], `fillmode="${mode}"`) + object)).toBe(rows)
  })
})

describe('an oblique map', () => {
  const skewed = (x: number, y = 0) => `${GRID} orientation="oblique" skewx="${x}" skewy="${y}"`

  it.each([
    [16, 16, [0, 0], 8],
    [16, 16, [0, 0], -16],
    [24, 16, [-8, 0], 8],
    [32, 16, [-16, 0], 16],
    [32, 16, [0, 0], -16],
  ])('has one wall for a tile of %i × %i, offset by %j, at a skew of %i', async (width, height, offset, skew) => {
    const body = tilesetOf(width, height, COLLIDES, offset) + layerWith()
    expect(await rowsWith(body, skewed(skew))).toBe('...../...../..#../.....')
  })

  it('skews its objects', async () => {
    const body = `<objectgroup name="Walls"><object x="16" y="16" width="32" height="32"/></objectgroup>
      <objectgroup><object name="Well" x="8" y="40"><point/></object></objectgroup>`
    const world = await readWorld(tmxOf(body, skewed(8, -4)))
    expect(rowsOf(world).join('/')).toBe('...../.##../.##../.....')
    expect(world.locate('Well')).toEqual({ x: 28, y: 38 })
  })

  it("leaves a tile's picture upright, on the lower left corner of its cell", async () => {
    const body =
      tilesetOf(16, 48, '<objectgroup><object x="6" y="4" width="8" height="8"/></objectgroup>') + layerWith()
    expect(await rowsWith(body, skewed(12))).toBe('....#/...../...../.....')
  })

  it('needs tiles with an area', () => expectRefusal(rowsWith('', skewed(16, 16)), 'broken-file', /no area/))
})
