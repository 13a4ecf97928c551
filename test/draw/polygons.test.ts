import { expect, test } from 'vitest'
import { COLORS, LINE_COLORS, rgbOf } from '../../src/draw/colors.js'
import { drawSearch, drawTrace, drawWorld, toSvg } from '../../src/draw/index.js'
import { rasterize } from '../../src/draw/rasterize.js'
import { Viewport } from '../../src/draw/viewport.js'
import { findRoute, traceSteps, traceWalls, World } from '../../src/index.js'
import { fillRings } from '../../src/picture/fill-rings.js'
import { forSeeds } from '../support/random.js'

const ringOf = (...numbers) => numbers.flatMap((x, at) => (at % 2 === 0 ? { x, y: numbers[at + 1] } : []))
const SQUARE = ringOf(0, 0, 8, 0, 8, 8, 0, 8)

/** Gives the name of the color at a point of the page, as a PNG shows it. */
function colorsOf(drawing) {
  const { width, indexes, palette } = rasterize(drawing)
  return (x, y) => {
    const pixel = new Viewport(drawing).toPixels({ x, y })
    const color = palette[indexes[Math.floor(pixel.y) * width + Math.floor(pixel.x)]]
    return Object.keys(COLORS).find((name) => String(rgbOf(COLORS[name])) === String(color))
  }
}

test('a filled ring covers the pixels that are inside it, also where it leaves the page', () => {
  forSeeds(40, ({ next, between }) => {
    const ring = Array.from({ length: between(3, 7) }, () => ({ x: 20 * next() - 4, y: 20 * next() - 4 }))
    const world = World.fromPolygons([ring], { cellSize: 20 })
    const coverage = new Uint8Array(12 * 12)
    fillRings([ring], { width: 12, height: 12 }, (pixel, steps) => {
      coverage[pixel] += steps
    })
    const errors = Array.from(coverage, (steps, pixel) => {
      const sampleAt = (at) => ({
        x: (pixel % 12) + ((at % 4) + 0.5) / 4,
        y: Math.floor(pixel / 12) + ((at >> 2) + 0.5) / 4,
      })
      const inside = Array.from({ length: 16 }, (_, at) => sampleAt(at)).filter((at) => world.terrainAt(at) !== 'wall')
      return Math.abs(steps - inside.length / 4)
    })
    expect(Math.max(...errors)).toBeLessThanOrEqual(1.5)
  })
})

test.each(['down', 'up'])('polygons are drawn exactly, and not as their cells, with y %s', (yAxis) => {
  const world = World.fromPolygons([ringOf(0, 0, 8, 0, 0, 8)], { cellSize: 4, yAxis })
  world.addObstacle(ringOf(1, 1, 2, 1, 1, 2))
  const drawing = drawWorld(world, { pixelsPerCell: 40 })
  const at = colorsOf(drawing)
  expect([at(5, 2.7), at(5, 3.3), at(1.3, 1.3), at(1.8, 1.8), at(-0.5, 1)]).toEqual([
    'ground',
    'wall',
    'obstacle',
    'ground',
    'wall',
  ])
  expect(toSvg(drawing)).toMatch(/fill-rule="evenodd" d="M22 [\d ]+z"><title>obstacle 0</)
})

test('a wall thinner than a pixel shows', () => {
  const world = World.fromPolygons([SQUARE, ringOf(4.05, 1, 4.0501, 1, 4.05, 7)], { cellSize: 1 })
  expect(colorsOf(drawWorld(world, { pixelsPerCell: 10 }))(4.05, 4)).toBe('wall')
})

test('an obstacle stays on its own floor', () => {
  const world = World.fromFloors({ a: World.fromRows(['..', '..']), b: World.fromRows(['..', '..']) })
  world.addObstacle(ringOf(1, -9, 50, -9, 50, 9, 1, 9), { floor: 'a' })
  const drawing = drawWorld(world)
  const { origin } = drawing.shapes.findLast(({ kind }) => kind === 'cells')
  const at = colorsOf(drawing)
  expect([at(0.9, 1), at(1.2, 1), at(origin.x + 1, 1)]).toEqual(['ground', 'obstacle', 'ground'])
})

test('a search shades cells at their centers, and puts dots on corners', () => {
  const world = World.fromRows(['...', '.#.', '...'])
  const route = findRoute(world, { x: 0, y: 0 }, { x: 0, y: 0 })
  const visits = ringOf(2, 2, 1.5, 0.5).map((position, number) => ({ position, number, expanded: false }))
  const at = colorsOf(drawSearch(world, { route, visits }, { numbers: false }))
  expect([at(2.4, 2.4), at(1.5, 0.5), at(2.2, 1.2)]).toEqual(['frontier', 'frontier', 'ground'])
})

test('traced lines that meet differ in color', () => {
  const world = World.fromPolygons([SQUARE, ringOf(2, 2, 5, 2, 2, 5)], { cellSize: 1 })
  const lines = drawTrace(world, traceWalls(world, { tolerance: 0 })).shapes.filter(({ color }) =>
    LINE_COLORS.includes(color),
  )
  expect(lines.map(({ ends }) => ends.length / 4)).toEqual([3, 3, 1])
  for (const { ends } of lines)
    expect(new Set(ringOf(...ends).map(({ x, y }) => `${x} ${y}`)).size).toBe(ends.length / 2)
})

test('each stage of a trace can be drawn', () => {
  const world = World.fromRows(['...#.', '...#.', '...#.'])
  const steps = traceSteps(world, { from: { x: 0, y: 0 } })
  const rowAt = (stage) => {
    const at = colorsOf(drawTrace(world, steps, { stage, pixelsPerCell: 10 }))
    return [0, 1, 2.5, 4].map((x) => at(x, 1))
  }
  expect(rowAt('flood')).toEqual(['frontier', 'frontier', 'paleWall', 'ground'])
  expect(rowAt('border')).toEqual(['route', 'ground', 'paleWall', 'ground'])
  for (const stage of ['outline', 'lines', 'rings']) expect(rowAt(stage)[2]).toMatch(/route|goal/)
  expect(() => drawTrace(world, traceWalls(world), { stage: 'flood' })).toThrow(/needs the result of traceSteps/)
  expect(() => drawTrace(World.fromRows(['.']), steps, { stage: 'flood' })).toThrow(/for this world/)
})
