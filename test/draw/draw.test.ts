import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { COLORS } from '../../src/draw/colors.js'
import { type Drawing, drawRoute, drawWorld, toPng, toSvg } from '../../src/draw/index.js'
import { findRoute, World } from '../../src/index.js'

const ROWS = ['..#~', '#.#~', '#...']
const legend = { '~': { name: 'water', cost: 3 } }

/** Decodes a picture, and gives the color at a column and row of a grid laid over it. */
async function look(file: string | Uint8Array, columns: number) {
  const { data, info } = await sharp(Buffer.from(file)).removeAlpha().raw().toBuffer({ resolveWithObject: true })
  const pixelOf = (cell: number) => Math.floor(((cell + 0.5) * info.width) / columns)
  return (column: number, row: number) => {
    const at = 3 * (pixelOf(row) * info.width + pixelOf(column))
    return `#${data.toString('hex', at, at + 3)}`
  }
}

describe.each<[string, (drawing: Drawing) => string | Uint8Array]>([
  ['PNG', toPng],
  ['SVG', toSvg],
])('as %s', (_, render) => {
  test.each([{}, { cellSize: 32 }, { cellSize: 0.05, origin: { x: -7, y: 3 }, yAxis: 'up' as const }])(
    'everything lies in its cell, with %j',
    async (frame) => {
      const world = World.fromRows(ROWS, { legend, ...frame })
      const route = findRoute(world, world.centerOf({ column: 0, row: 0 }), world.centerOf({ column: 3, row: 2 }))
      const colorAt = await look(render(drawRoute(world, route)), 4)
      expect(colorAt(0, 0)).toBe(COLORS.start)
      expect([colorAt(1, 0), colorAt(1, 1), colorAt(2, 2)]).toEqual(Array(3).fill(COLORS.route))
      expect(colorAt(3.25, 2)).toBe(COLORS.goal)
      expect([colorAt(2, 0), colorAt(0, 2)]).toEqual([COLORS.wall, COLORS.wall])
      expect(colorAt(1.3, 1)).toBe(COLORS.ground)
      expect(colorAt(3, 0)).toBe(colorAt(3, 1))
      expect(Object.values(COLORS)).not.toContain(colorAt(3, 0))
    },
  )

  test('on a large map the route is several pixels wide', async () => {
    const world = World.fromCallback({ columns: 1500, rows: 100 }, ({ column, row }) => row < 30 && column % 2 === 0)
    const colorAt = await look(render(drawRoute(world, findRoute(world, { x: 0, y: 60 }, { x: 1499, y: 60 }))), 1500)
    expect([59, 60, 61].map((row) => colorAt(700, row))).toEqual(Array(3).fill(COLORS.route))
    expect([colorAt(700, 66), colorAt(700, 9), colorAt(701, 9)]).toEqual([
      COLORS.ground,
      COLORS.fineWall,
      COLORS.ground,
    ])
  })

  test('a slanted line has no gaps and no spill', async () => {
    const world = World.fromRows(Array(4).fill('.......'))
    const route = findRoute(world, { x: 6, y: 0 }, { x: 0, y: 3 }, { smooth: true })
    const colorAt = await look(render(drawRoute(world, route)), 7)
    for (let x = 0.6; x < 5.5; x += 0.1) {
      expect([-0.25, 0, 0.25].map((off) => colorAt(x, 3 - x / 2 + off))).toEqual([
        COLORS.ground,
        COLORS.route,
        COLORS.ground,
      ])
    }
  })

  test('the route keeps its color among the most terrains that a world can have', async () => {
    const many = Object.fromEntries(Array.from({ length: 253 }, (_, index) => [index + 2, { cost: 1 }]))
    const world = World.fromMatrix([Object.keys(many).map(Number)], { legend: many })
    const colorAt = await look(render(drawRoute(world, findRoute(world, { x: 0, y: 0 }, { x: 252, y: 0 }))), 253)
    expect(colorAt(100, 0)).toBe(COLORS.route)
  })
})

test('a small map is scaled up, and a large one keeps a pixel a cell', async () => {
  const sizeOf = async (columns: number, rows: number) => {
    const { width, height } = await sharp(toPng(drawWorld(World.fromCallback({ columns, rows }, () => 0)))).metadata()
    return [width, height]
  }
  expect(await sizeOf(10, 10)).toEqual([640, 640])
  expect(await sizeOf(2001, 3)).toEqual([2001, 3])
})

test('each terrain has its own color', () => {
  const world = World.fromRows(['.'])
  for (let index = 0; index < 40; index++) world.defineTerrain({ name: `t${index}`, blocked: index % 4 === 0 })
  const [cells] = drawWorld(world).shapes
  expect(new Set(cells.kind === 'cells' ? cells.palette.map(({ color }) => color) : []).size).toBe(42)
})

test('without a route only the given ends are marked, even off the map', () => {
  const world = World.fromRows(['.#.'])
  const ends = {
    from: { x: 0, y: 0 },
    to: [
      { x: 2, y: 0 },
      { x: 1e12, y: -1e12 },
    ],
  }
  const route = findRoute(world, ends.from, ends.to)
  const labelsOf = ({ shapes }: Drawing) => shapes.flatMap((shape) => ('label' in shape ? shape.label : []))
  expect(drawRoute(world, route).shapes).toEqual(drawWorld(world).shapes)
  expect(labelsOf(drawRoute(world, route, ends))).toEqual(['start', 'goal', 'goal'])
  expect(toPng(drawRoute(world, route, ends))).toEqual(toPng(drawRoute(world, route, { ...ends, to: ends.to[0] })))
})

test("the user's text stays text", async () => {
  const name = '</title><script>"&\0\uD800'
  const svg = toSvg(drawWorld(World.fromRows(['~'], { legend: { '~': { name } } }), { title: name }))
  expect(svg).not.toContain('<script')
  expect(svg.match(/&#60;script&#62;&#34;&#38;/g)).toHaveLength(2)
  expect(await sharp(Buffer.from(svg)).metadata()).toMatchObject({ format: 'svg', width: 64 })
})

test('wrong arguments are refused by name', () => {
  const world = World.fromRows(['.'])
  expect(() => drawWorld({} as never)).toThrow(/needs a World/)
  expect(() => drawRoute(world, undefined as never)).toThrow(/needs a route/)
  expect(() => drawWorld(world, { pixelsPerCell: 0.5 })).toThrow(/pixelsPerCell/)
  expect(() => toSvg(world as never)).toThrow(/drawWorld, drawRoute/)
  expect(() => toPng(drawWorld(world, { pixelsPerCell: 9000 }))).toThrow(/past the limit/)
  const shapes = [{ kind: 'disc' as const, center: { x: 0, y: 0 }, radius: 1, color: '"><script>' }]
  expect(() => toSvg({ ...drawWorld(world), shapes })).toThrow(/#rrggbb/)
})
