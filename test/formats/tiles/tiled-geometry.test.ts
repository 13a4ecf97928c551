import { describe, expect, it } from 'vitest'
import { readWorld } from '../../../src/formats/read-world.js'
import { findRoute } from '../../../src/index.js'
import { randomSource } from '../../support/random.js'
import { expectRefusal, rowsOf } from '../helpers.js'
import { layerOf, tilesetOf, tmxOf } from './maps.js'

const FIVE = 'width="5" height="5" tilewidth="10" tileheight="10"'
const wallsOf = async (objects: string, before = '', files = {}) =>
  rowsOf(await readWorld(tmxOf(`${before}<objectgroup name="Collision">${objects}</objectgroup>`, FIVE), { files }))

/** Attributes of a map of 40 × 24 tiles that is 4 high, and the pixel at the center of a tile. */
const ORIENTATIONS: [string, (column: number, row: number) => number[]][] = [
  ['orientation="orthogonal"', (column, row) => [40 * column + 20, 24 * row + 12]],
  ['orientation="isometric"', (column, row) => [80 + 20 * (column - row), 12 * (column + row) + 12]],
  [
    'orientation="oblique" skewx="10" skewy="-6"',
    (column, row) => [40 * column + 10 * row + 25, 24 * row - 6 * column + 9],
  ],
]
for (const [index, parity] of Object.entries({ odd: 1, even: 0 })) {
  for (const [orientation, side] of Object.entries({ staggered: 0, hexagonal: 10 })) {
    const shift = (line: number) => ((line & 1) === parity ? 1 : 0.5)
    const attributes = `orientation="${orientation}" hexsidelength="10" staggerindex="${index}"`
    ORIENTATIONS.push(
      [`${attributes} staggeraxis="y"`, (column, row) => [40 * (column + shift(row)), (12 + side / 2) * row + 12]],
      [`${attributes} staggeraxis="x"`, (column, row) => [(20 + side / 2) * column + 20, 24 * (row + shift(column))]],
    )
  }
}

describe('a Tiled map lies in its pixels', () => {
  it.each(ORIENTATIONS)('with %s, finite or not', async (attributes, centerOf) => {
    const random = randomSource(1)
    for (const [left, top] of [
      [0, 0],
      [-3, -5],
      [-16, 2],
    ]) {
      const gids = Array.from({ length: 20 }, () => random.between(0, 1))
      const data = top === 0 ? gids : `<chunk x="${left}" y="${top}" width="5" height="4">${gids}</chunk>`
      const size = `width="5" height="4" tilewidth="40" tileheight="24" infinite="${top === 0 ? 0 : 1}"`
      const world = await readWorld(tmxOf(layerOf('Walls', String(data)), `${size} ${attributes}`))
      for (const [at, gid] of gids.entries()) {
        const [x, y] = centerOf(left + (at % 5), top + Math.floor(at / 5))
        expect(world.centerOf(world.cellAt({ x, y }))).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) })
        expect(world.terrainAt({ x, y })).toBe(gid ? 'wall' : 'ground')
      }
      expect(rowsOf(world).join('').replaceAll('#', '')).toHaveLength(gids.filter((gid) => gid === 0).length)
    }
  })

  it.each(ORIENTATIONS)('and a large shape covers all of it, with %s', async (attributes) => {
    const body = '<objectgroup name="Walls"><object x="-9000" y="-9000" width="1e9" height="1e9"/></objectgroup>'
    expect(rowsOf(await readWorld(tmxOf(body, `${FIVE} ${attributes}`))).join('')).toMatch(/^#+$/)
  })

  it('and so do its routes', async () => {
    const world = await readWorld(tmxOf('', 'width="3" height="3" tilewidth="40" tileheight="30"'), { walls: 'none' })
    expect(findRoute(world, { x: 20, y: 15 }, { x: 100, y: 75 }).length).toBeCloseTo(100)
  })

  it('with the offsets of layers and groups added up', async () => {
    const layer = layerOf('Walls', '1,0,0,0,0,0,0,0,0,0,0,0', 'offsetx="16" offsety="19"')
    const world = await readWorld(tmxOf(`<group offsetx="16">${layer}</group>`))
    expect(rowsOf(world)).toEqual(['....', '..#.', '....'])
    expect(world.notes.join()).toMatch(/"Walls" is offset by part of a tile/)
  })

  it('unless the options scale it, places and all', async () => {
    const body = '<objectgroup><object name="A" x="40" y="8"/></objectgroup>'
    const world = await readWorld(tmxOf(body), { walls: 'none', cellSize: 2 })
    expect(world.locate('A')).toEqual({ x: 5, y: 1 })
  })
})

describe('objects that block', () => {
  it.each([
    ['a rectangle drawn freehand', '<object x="9" y="9.5" width="22" height="11"/>', '...../.##../...../...../.....'],
    ['a thin one', '<object x="10" y="0" width="1" height="20"/>', '.#.../.#.../...../...../.....'],
    ['a turned one', '<object x="30" y="10" width="30" height="10" rotation="90"/>', '...../..#../..#../..#../.....'],
    ['an ellipse', '<object x="4" y="4" width="42" height="42"><ellipse/></object>', '.###./#####/#####/#####/.###.'],
    ['a polygon', '<object><polygon points="0,0 30,0 0,30"/></object>', '###../##.../#..../...../.....'],
    [
      'a line between cells',
      '<object y="20"><polyline points="0,0 25,0 25,25"/></object>',
      '...../...../###../..#../..#..',
    ],
    ['a tile', '<object gid="1" x="10" y="30" width="20" height="20"/>', '...../.##../.##../...../.....'],
  ])('may be %s', async (_, object, rows) => {
    expect((await wallsOf(object)).join('/')).toBe(rows)
  })

  it("follow their tileset's alignment", async () => {
    const tileset = '<tileset firstgid="1" tilewidth="10" tileheight="10" objectalignment="topright"/>'
    expect((await wallsOf('<object gid="1" x="20" y="0"/>', tileset))[0]).toBe('.#...')
  })

  it('take what they do not state from their template', async () => {
    const objects = '<object template="a.tx" x="0" y="0"/><object template="b.tj" x="40" y="0" width="10"/>'
    const files = {
      'a.tx': '<template><object width="20" height="10"/></template>',
      'b.tj': '{"type":"template","object":{"width":1,"height":20}}',
    }
    expect((await wallsOf(objects, '', files)).slice(0, 3)).toEqual(['##..#', '....#', '.....'])
    await expectRefusal(wallsOf(objects), 'cannot-read', /a\.tx/)
  })

  it.each([
    ['<polyline points="0,5 45,5"/>', '#####/...../.....'],
    ['<point/>', '#..../...../.....'],
    ['', '###../##.../#....'],
  ])("replace their template's shape by %s", async (shape, rows) => {
    const files = { 'a.tx': '<template><object><polygon points="0,0 30,0 0,30"/></object></template>' }
    expect((await wallsOf(`<object template="a.tx">${shape}</object>`, '', files)).slice(0, 3).join('/')).toBe(rows)
  })

  it("replace their template's class, and keep its size if theirs is 0", async () => {
    const files = { 'a.tx': '<template><object class="Door" width="20" height="10"/></template>' }
    const body = '<objectgroup><object template="a.tx" type="Wall" width="0" height="0"/></objectgroup>'
    expect(rowsOf(await readWorld(tmxOf(body, FIVE), { files }))[0]).toBe('##...')
  })

  it('lie along the axes of an isometric map', async () => {
    const body = '<objectgroup name="Walls"><object name="Hut" x="16" y="0" width="32" height="16"/></objectgroup>'
    const map = tmxOf(body, 'orientation="isometric" width="4" height="2" tilewidth="32" tileheight="16"')
    expect(rowsOf(await readWorld(map))).toEqual(['.##.', '....'])
    expect((await readWorld(map, { walls: 'none' })).locate('Hut')).toEqual({ x: 56, y: 20 })
  })
})

describe("a tile's collision shapes", () => {
  const [H, V, D] = [2 ** 31, 2 ** 30, 2 ** 29]
  const tileset = tilesetOf(
    ['<objectgroup><object width="20" height="10"/></objectgroup>'],
    'tilewidth="30" tileheight="30"',
  )

  it.each([
    [0, '##./.../...'],
    [H, '.##/.../...'],
    [V, '.../.../##.'],
    [D, '#../#../...'],
    [D + H, '..#/..#/...'],
    [D + V, '.../#../#..'],
  ])('flip with it by the bits %d', async (bits, rows) => {
    const layer = layerOf('Trees', `0,0,0,0,0,0,${bits + 2},0,0`)
    const world = await readWorld(tmxOf(tileset + layer, 'width="3" height="3" tilewidth="10" tileheight="10"'))
    expect(rowsOf(world).join('/')).toBe(rows)
  })

  it.each(ORIENTATIONS.filter(([it]) => !it.includes('oblique')))(
    'cover what the same shape covers as an object, with %s',
    async (attributes, centerOf) => {
      const read = async (body: string) =>
        rowsOf(await readWorld(tmxOf(body, `width="5" height="4" tilewidth="40" tileheight="24" ${attributes}`)))
      for (const width of [71, 3001]) {
        const shape = `<objectgroup><object x="1.3" y="-20.7" width="${width}" height="31"/></objectgroup>`
        const tiles = tilesetOf([shape], 'tilewidth="40" tileheight="24" objectalignment="center"')
        for (const [column, row] of [
          [1, 2],
          [2, 1],
        ]) {
          const gids = Array(20)
            .fill(0)
            .with(5 * row + column, 2)
          const [x, y] = attributes.includes('isometric') ? [24 * column + 12, 24 * row + 12] : centerOf(column, row)
          const asObject = await read(`${tiles}<objectgroup><object gid="2" x="${x}" y="${y}"/></objectgroup>`)
          expect(await read(tiles + layerOf('A', String(gids)))).toEqual(asObject)
        }
      }
    },
  )

  it('are scaled and flipped with a tile object', async () => {
    const body = `${tileset}<objectgroup><object gid="${H + 2}" x="0" y="30" width="45" height="30"/></objectgroup>`
    expect(rowsOf(await readWorld(tmxOf(body, FIVE))).slice(0, 2)).toEqual(['.####', '.....'])
  })

  it('lie along the axes of an isometric tileset', async () => {
    const body = `<tileset firstgid="1" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>
      <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>${layerOf('A', '0,0,0,0,1,0')}`
    const world = await readWorld(
      tmxOf(body, 'orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16"'),
    )
    expect(rowsOf(world)).toEqual(['...', '.#.'])
  })
})

it('named objects become places, and none is lost', async () => {
  const objects = `<object name="Door" x="1" y="2"><point/></object><object name="Door" width="20" height="10"/>
    <object name="Door 2" x="5" y="5"><polyline points="1,1 30,30"/></object><object x="3"/><object name="Far" x="-50"/>`
  const world = await readWorld(tmxOf(`<objectgroup offsety="10">${objects}</objectgroup>`), { walls: 'none' })
  expect(world.places).toEqual([
    { name: 'Door', position: { x: 1, y: 12 } },
    { name: 'Door 3', position: { x: 10, y: 15 } },
    { name: 'Door 2', position: { x: 6, y: 16 } },
  ])
  expect(world.notes).toEqual(['These lie off the map, so they are no places: "Far".'])
})
