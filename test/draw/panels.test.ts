import { expect, test } from 'vitest'
import { drawRoute, drawWorld, fromPage, toCanvas, toPage } from '../../src/draw/index.js'
import { findRoute, World } from '../../src/index.js'

function house(): World {
  const world = World.fromFloors({
    ground: World.fromRows(['....', '.#..']),
    attic: World.fromRows(['...', '...', '...'], { origin: { x: 40, y: -7 }, cellSize: 1, yAxis: 'up' }),
  })
  world.addPlace('Desk', { x: 42.5, y: -6.5, floor: 'attic' })
  return world
}

test('toPage gives the point at which a place is drawn, and fromPage the way back', () => {
  const world = house()
  const drawing = drawWorld(world)
  const onPage = toPage(drawing, world.locate('Desk'))
  const mark = drawing.shapes.find((shape) => shape.kind === 'disc' && shape.label === 'Desk')
  expect(mark).toMatchObject({ center: { x: expect.closeTo(onPage.x), y: expect.closeTo(onPage.y) } })
  expect(fromPage(drawing, onPage)).toEqual({ x: expect.closeTo(42.5), y: expect.closeTo(-6.5), floor: 'attic' })
  expect(fromPage(drawing, { x: -9, y: 1 })).toEqual({ x: -9, y: 1, floor: 'ground' })
})

test('a drawing without its ground holds only what lies over the map, on the same page', () => {
  const world = house()
  const route = findRoute(world, { x: 0, y: 0, floor: 'ground' }, { x: 3, y: 1, floor: 'ground' })
  const [whole, layer, ground] = [drawRoute(world, route), drawRoute(world, route, { ground: false }), drawWorld(world)]
  expect(new Set(layer.shapes.map(({ kind }) => kind))).toEqual(new Set(['line', 'disc']))
  expect(layer.shapes.length + ground.shapes.length).toBe(whole.shapes.length)
  expect({ ...layer, shapes: [] }).toEqual({ ...whole, shapes: [] })
})

test('misuse is named', () => {
  const drawing = drawWorld(house())
  expect(() => toPage(drawing, { x: 0, y: 0, floor: 'cellar' })).toThrow(/no floor "cellar"/)
  expect(() => fromPage(drawWorld(World.fromVoxels(['..', '..'])), { x: 0, y: 0 })).toThrow(/flat world/)
  expect(() => toCanvas(drawing, {} as CanvasRenderingContext2D)).toThrow(/2D context/)
})
