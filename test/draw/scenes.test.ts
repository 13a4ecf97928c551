import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { COLORS } from '../../src/draw/colors.js'
import { type Drawing, drawRoute, drawSearch, drawWorld, toPng, toSvg } from '../../src/draw/index.js'
import { Viewport } from '../../src/draw/viewport.js'
import { findRoute, Graph, type Point, recordSearch, World } from '../../src/index.js'

const at = (x: number, y: number, floor?: string): Point => ({ x, y, floor })
const textsOf = ({ shapes }: Drawing) => shapes.filter((shape) => shape.kind === 'text')
const linesOf = ({ shapes }: Drawing) => shapes.flatMap((shape) => (shape.kind === 'line' ? [shape.points] : []))

describe.each<[string, (drawing: Drawing) => string | Uint8Array]>([
  ['PNG', toPng],
  ['SVG', toSvg],
])('as %s', (_, render) => {
  /** Gives the color at a point of the drawing. */
  async function look(drawing: Drawing) {
    const { data, info } = await sharp(Buffer.from(render(drawing)))
      .removeAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true })
    return (point: Point) => {
      const { x, y } = new Viewport(drawing).toPixels(point)
      const start = 3 * (Math.floor(y) * info.width + Math.floor(x))
      return `#${data.toString('hex', start, start + 3)}`
    }
  }

  test.each(['odd-rows', 'even-rows', 'odd-columns', 'even-columns'] as const)(
    'hexagons in %s lie where the world has them',
    async (hex) => {
      for (const yAxis of ['down', 'up'] as const) {
        const world = World.fromRows(['#..#', '.#..', '..#.'], { hex, yAxis })
        const colorAt = await look(drawWorld(world))
        for (let cell = 0; cell < 12; cell++) {
          const center = world.centerOf({ column: cell % 4, row: Math.floor(cell / 4) })
          const colors = [-0.3, 0.3].map((offset) => colorAt(at(center.x + offset, center.y - offset)))
          expect(colors).toEqual(Array(2).fill(COLORS[world.terrainAt(center) as 'wall' | 'ground']))
        }
      }
    },
  )

  test('thin walls lie between cells, and one-way steps cross over', async () => {
    const world = World.fromRows(['...'])
    world.setBoundary(at(0, 0), at(1, 0), 'wall')
    world.setBoundary(at(1, 0), at(2, 0), 'one-way')
    const colorAt = await look(drawWorld(world))
    expect([at(0.5, 0.4), at(1.5, 0), at(1.5, 0.4)].map(colorAt)).toEqual([COLORS.wall, COLORS.oneWay, COLORS.ground])
  })

  test('a search shows what it expanded, its frontier and its numbers', async () => {
    const world = World.fromRows(Array(5).fill('.....'))
    const trace = recordSearch(world, at(2, 2), at(0, 0), { algorithm: 'wavefront', movement: 'orthogonal', budget: 1 })
    const drawing = drawSearch(world, trace)
    expect(textsOf(drawing).map(({ text, center }) => `${text}: ${center.x},${center.y}`)).toEqual([
      '0: 2,2',
      '1: 2,1',
      '2: 3,2',
      '3: 2,3',
      '4: 1,2',
    ])
    const colorAt = await look(drawing)
    expect([at(2.45, 2.45), at(3.4, 2.4), at(4, 4)].map(colorAt)).toEqual([
      COLORS.expandedFirst,
      COLORS.frontier,
      COLORS.ground,
    ])
    expect(colorAt(at(2, 1))).not.toBe(COLORS.frontier)
    expect(textsOf(drawSearch(world, trace, { pixelsPerCell: 8 }))).toEqual([])
  })

  test('floors lie side by side, each with its part of the route', async () => {
    const world = World.fromFloors({ low: World.fromRows(['...', '...']), '<high>': World.fromRows(['...', '#..']) })
    world.addLink({ kind: 'stairs', from: at(2, 0, 'low'), to: at(0, 0, '<high>') })
    world.addPlace('Desk', at(2, 0, '<high>'))
    const drawing = drawRoute(world, findRoute(world, at(0, 0), 'Desk'))
    const [low, [landing]] = linesOf(drawing)
    expect(low).toEqual([at(0, 0), at(2, 0)])
    expect(landing.x).toBeGreaterThan(3)
    expect(textsOf(drawing).map(({ text }) => text)).toEqual(['low', '<high>', 'stairs', 'Desk'])
    const colorAt = await look(drawing)
    expect([at(landing.x + 1, 0), at(landing.x, 1), at(0, 1)].map(colorAt)).toEqual([
      COLORS.route,
      COLORS.wall,
      COLORS.ground,
    ])
  })

  test('a blocked voxel shows at its point in all three projections', async () => {
    const world = World.fromCallback(
      { columns: 4, rows: 3, layers: 5 },
      ({ column, row, layer }) => column === 3 && row === 0 && layer === 1,
    )
    const places = drawRoute(world, findRoute(world, { x: 3, y: 0, z: 1 }, { x: 0, y: 0, z: 0 }), {
      from: { x: 3, y: 0, z: 1 },
    }).shapes.flatMap((shape) => (shape.kind === 'disc' && shape.label === 'start' ? shape.center : []))
    const colorAt = await look(drawWorld(world))
    expect(places.map((place) => colorAt(place) === COLORS.ground)).toEqual([false, false, false])
    expect(places.map(({ x, y }) => colorAt(at(x, y + 1)))).toEqual(Array(3).fill(COLORS.ground))
  })

  test.each([true, false])('a graph shows its edges and the route, with positions: %s', async (hasPositions) => {
    const graph = new Graph()
    for (const [id, x, y] of [
      ['a', 0, 0],
      ['b', 4, 0],
      ['c', 4, 3],
    ] as const)
      graph.addNode({ id, position: hasPositions ? { x, y } : undefined })
    graph.addEdge('a', 'b', { cost: 1 })
    graph.addEdge('b', 'c', { cost: 1 })
    const drawing = drawRoute(graph, findRoute(graph, 'a', 'b'))
    const [[a, b]] = linesOf(drawing)
    const colorAt = await look(drawing)
    expect([a, at((a.x + b.x) / 2, (a.y + b.y) / 2)].map(colorAt)).toEqual([COLORS.start, COLORS.route])
    expect(textsOf(drawing).map(({ text }) => text)).toEqual(['a', 'b', 'c'])
  })

  test('an empty graph is a blank page', async () => {
    expect((await look(drawWorld(new Graph())))(at(0, 0))).toBe(COLORS.halo)
  })
})
