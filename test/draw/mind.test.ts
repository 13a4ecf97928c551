import { expect, test } from 'vitest'
import { type Drawing, drawMind, toSvg } from '../../src/draw/index.js'
import { findRoute, Mind, World } from '../../src/index.js'

const ROOMS = ['.....#.....', '.....#.....', '...........', '.....#.....', '.....#.....']
const [from, to] = [
  { x: 1, y: 0 },
  { x: 9, y: 0 },
]
const labelsOf = ({ shapes }: Drawing) => shapes.flatMap((shape) => ('label' in shape && shape.label) || [])
const shapesOf = ({ shapes }: Drawing, label: string) =>
  shapes.filter((shape) => 'label' in shape && shape.label === label)
const cornersOf = (drawing: Drawing, label: string) =>
  shapesOf(drawing, label)
    .flatMap((shape) => (shape.kind === 'polygon' ? shape.rings.flat() : []))
    .map(({ x, y }) => `${x},${y}`)
    .sort()

test('districts lie under the walls, and focal points and both routes over them', () => {
  const world = World.fromRows(ROOMS)
  world.addDistrict({ name: 'Hall', at: from })
  world.addDistrict({ name: 'Cellar', at: to, tags: ['dark'] })
  const mind = new Mind(world)
  const [route, shortest] = [mind.plan(from, to), findRoute(world, from, to, { movement: 'any-angle' })]
  const drawing = drawMind(mind, { route, shortest })
  expect(labelsOf(drawing)).toEqual([
    'Hall',
    'Cellar (dark)',
    'wall',
    'region border',
    'doorway',
    'shortest route',
    'route',
    'start',
    'goal',
  ])
  const { x, y } = mind.focalPoints[0].position
  expect(shapesOf(drawing, 'doorway')).toMatchObject([{ ends: [x, y, x, y] }])
  expect(shapesOf(drawing, 'route')).toMatchObject([{ points: route.points }])
  expect(toSvg(drawing)).toMatch(/>Cellar \(dark\)<\/text>/)
  expect(labelsOf(drawMind(mind, { districts: false, focalPoints: false }))).toEqual([])
})

test('neighboring districts differ in color', () => {
  const mind = new Mind(World.fromRows(ROOMS))
  const colors = mind.districts.flatMap(({ name }) =>
    shapesOf(drawMind(mind), name).map((shape) => 'color' in shape && shape.color),
  )
  expect(new Set(colors).size).toBe(2)
})

test('each tag that minds heed has one color of its own, on any terrain', () => {
  const colorOf = (tags: string[], terrain: string) => {
    const world = World.fromRows(['....', '....'])
    world.defineTerrain({ name: 'grass', cost: 2 })
    world.fillTerrain({ x: 0, y: 0 }, { x: 3, y: 1 }, terrain)
    world.addDistrict({ name: 'Yard', at: { x: 1, y: 1 }, tags })
    const [fill] = shapesOf(drawMind(new Mind(world)), `Yard (${tags.join(', ')})`)
    return 'color' in fill && fill.color
  }
  const tags = ['dangerous', 'dark', 'crowded', 'pleasant', 'noisy']
  const colors = tags.map((tag) => colorOf([tag], 'ground'))
  expect(new Set(colors).size).toBe(tags.length)
  expect(tags.map((tag) => colorOf([tag], 'grass'))).toEqual(colors)
  expect(colorOf(['pleasant', 'dangerous'], 'ground')).toBe(colors[0])
})

test('it marks exactly what the mind believes wrongly', () => {
  const world = World.fromRows(ROOMS)
  const link = world.addLink({ kind: 'door', from, to })
  const mind = new Mind(world)
  world.setTerrain({ x: 5, y: 2 }, 'wall')
  world.setTerrain({ x: 5, y: 0 }, 'ground')
  world.updateLink(link, { open: false })
  const drawing = drawMind(mind)
  expect(cornersOf(drawing, 'unknown wall')).toEqual(['4.5,1.5', '4.5,2.5', '5.5,1.5', '5.5,2.5'])
  expect(cornersOf(drawing, 'imagined wall')).toEqual(['4.5,-0.5', '4.5,0.5', '5.5,-0.5', '5.5,0.5'])
  expect(shapesOf(drawing, 'link believed open')).toMatchObject([{ ends: [1, 0, 1, 0, 9, 0, 9, 0] }])
  for (const right of [drawMind(new Mind(world)), drawMind(mind, { beliefs: false })]) {
    expect(labelsOf(right).filter((label) => /unknown|imagined|believed/.test(label))).toEqual([])
  }
})

test('an unknown thin wall is marked on its own floor', () => {
  const world = World.fromFloors({ low: World.fromRows(ROOMS), high: World.fromRows(ROOMS) })
  const mind = new Mind(world)
  world.setBoundary({ x: 1, y: 1, floor: 'high' }, { x: 2, y: 1, floor: 'high' }, 'wall')
  const drawing = drawMind(mind)
  const endsOf = (label: string) => shapesOf(drawing, label).flatMap((shape) => ('ends' in shape ? shape.ends : []))
  expect(endsOf('unknown wall')).toHaveLength(4)
  expect(endsOf('unknown wall')).toEqual(endsOf('thin wall'))
})

test('bad input is refused', () => {
  const world = World.fromRows(ROOMS)
  expect(() => drawMind(world as never)).toThrow(/needs a Mind/)
  expect(() => drawMind(new Mind(world), { districts: 'yes' as never })).toThrow(/districts/)
  expect(() => drawMind(new Mind(world), { shortest: [] as never })).toThrow(/needs a route/)
})
