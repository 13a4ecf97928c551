import { expect, test } from 'vitest'
import { artworkOf, findRoute, guide, type World } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { type DxfParts, dxfOf, lines, type Pairs, text } from './drawing-files.js'
import { expectRefusal, WAYS_TO_SAVE } from './helpers.js'

// +-----+-----+   10 × 6 m, with a doorway from y = 4.5 to 5.4.
// |           |
// |  A  |  B  |
// +-----+-----+
const SHELL = lines('0', 0, 0, 10, 0, 10, 6, 0, 6, 0, 0)
const WALLS = [...SHELL, ...lines('0', 5, 0, 5, 4.5), ...lines('0', 5, 5.4, 5, 6)]
const LABELS = [...text('A', 2.5, 1), ...text('B', 7.5, 1)]
const SWING: Pairs = [0, 'ARC', 10, 0, 20, 0, 40, 0.9, 50, 0, 51, 90, ...lines('0', 0, 0, 0.9, 0)]
const block = (name: string, entities: Pairs): Pairs => [0, 'BLOCK', 2, name, 10, 0, 20, 0, ...entities, 0, 'ENDBLK']

const plan = (entities: Pairs, parts?: DxfParts) => readWorld(dxfOf(entities, parts), { plan: true })
const namesOf = (world: World) => world.places.map(({ name, kind }) => `${name}: ${kind}`)
const isWall = (world: World, x: number, y: number) => world.terrainAt({ x, y }) === 'wall'

function expectThroughDoor(world: World): void {
  const { length } = findRoute(world, 'A', 'B', { radius: 0.25 / world.metersPerUnit })
  expect(length).toBeGreaterThan(8.6)
  expect(length).toBeLessThan(10.5)
}

test('a plan keeps its coordinates, and its labels are places', async () => {
  const world = await plan([...WALLS, ...LABELS])
  expect(world.places[1]).toEqual({
    name: 'B',
    kind: 'room',
    position: { x: expect.closeTo(7.5, 0.9), y: expect.closeTo(1, 0.9) },
  })
  expect([isWall(world, 5, 1), isWall(world, 5, 5), isWall(world, 11, 3)]).toEqual([true, false, true])
  expectThroughDoor(world)
  expect(world.notes[0]).toMatch(/2 rooms and 1 door/)
})

test('the unit gives the scale, unless it fits no building or the user gives one', async () => {
  const walls = lines('0', 0, 0, 400, 0, 400, 240, 0, 240, 0, 0)
  expect((await plan(walls, { units: 1 })).metersPerUnit).toBe(0.0254)
  expect((await readWorld(dxfOf(walls, { units: 1 }), { plan: true, scale: 0.02 })).metersPerUnit).toBe(0.02)
  const doubted = await plan([...WALLS, 0, 'INSERT', 2, 'D', 10, 5, 20, 4.5], { units: 4, blocks: block('D', SWING) })
  expect(doubted.metersPerUnit).toBe(1)
  expect(doubted.notes.join()).toMatch(/says 0.001 m, which fits no building/)
})

test.each<[string, Pairs]>([
  ['as it is', [10, 5, 20, 4.5]],
  ['turned and mirrored', [10, 5, 20, 5.4, 41, -1, 50, 180]],
  ['seen from below', [10, -5, 20, 4.5, 230, -1]],
])('a door block %s opens a wall that is drawn through it', async (_, placing) => {
  const shut = [...SHELL, ...lines('0', 5, 0, 5, 6), ...lines('0', 5.15, 0, 5.15, 6), ...LABELS]
  expect(findRoute(await plan(shut), 'A', 'B').status).not.toBe('found')
  expectThroughDoor(await plan([...shut, 0, 'INSERT', 2, 'D90', ...placing], { blocks: block('D90', SWING) }))
})

test.each(['A-FURN', 'Möbel', 'A-ANNO-DIMS', 'Frozen', 'Off'])('the layer %s does not block', async (layer) => {
  const layers = [0, 'LAYER', 2, 'FROZEN', 70, 1, 0, 'LAYER', 2, 'Off', 62, -7]
  expectThroughDoor(await plan([...WALLS, ...LABELS, ...lines(layer, 0, 3, 10, 3)], { layers }))
})

test('bulges, hatches, splines and wide polylines block where they are drawn', async () => {
  const world = await plan([
    ...SHELL,
    ...[0, 'LWPOLYLINE', 10, 1, 20, 3, 42, 1, 10, 3, 20, 3],
    ...[0, 'POLYLINE', 40, 0.4, 0, 'VERTEX', 10, 4, 20, 1, 0, 'VERTEX', 10, 4, 20, 2, 0, 'SEQEND'],
    ...[0, 'HATCH', 10, 0, 20, 0, 70, 1, 91, 1, 92, 1, 93, 1, 72, 2, 10, 8, 20, 2, 40, 0.8, 50, 0, 51, 360, 73, 1],
    ...[97, 0, 75, 0, 98, 1, 10, 1, 20, 5],
    ...[0, 'SPLINE', 71, 2, 40, 0, 40, 0, 40, 0, 40, 1, 40, 1, 40, 1, 10, 5, 20, 4, 10, 6.5, 20, 6, 10, 8, 20, 4],
  ])
  const probes = [
    [2.1, 2.005],
    [2, 3],
    [2, 4],
    [4.15, 1.5],
    [8, 2],
    [6.5, 5],
    [6.5, 4],
  ]
  expect(probes.map(([x, y]) => isWall(world, x, y))).toEqual([true, false, false, true, true, true, false])
})

test('the steps of stairs do not block, and give a number its kind', async () => {
  const steps = [0, 1, 2, 3, 4, 5].flatMap((step) => lines('0', 5, 2 + 0.28 * step, 10, 2 + 0.28 * step))
  const world = await plan([...WALLS, ...LABELS, ...steps, ...text('190', 7, 2.7)])
  expectThroughDoor(world)
  expect(namesOf(world)).toContain('190: stairs')
})

test.each([
  ['0', 6, 'unreachable'],
  ['A-STRS', 2, 'unreachable'],
  ['A-STRS', 1, 'found'],
  ['A-STRS-RAMP', 6, 'found'],
])('on the layer %s, %i lines across a room leave a step-free goal %s', async (layer, count, status) => {
  const steps = Array.from({ length: count }, (_, step) => lines(layer, 5, 2 + 0.28 * step, 10, 2 + 0.28 * step))
  const world = await plan([...WALLS, ...LABELS, ...steps.flat()])
  expect([false, true].map((stepFree) => guide(world, 'A', 'B', { stepFree }).route.status)).toEqual(['found', status])
})

test('only what names a room becomes a place', async () => {
  const dimension = [...lines('0', 0, 3, 5, 3), ...lines('0', -0.1, 2.9, 0.1, 3.1), ...lines('0', 4.9, 2.9, 5.1, 3.1)]
  const world = await plan([
    ...lines('0', -4, -4, 16, -4, 16, 10, -4, 10, -4, -4),
    ...[...WALLS, ...LABELS, ...dimension, ...text('5000', 2.5, 3.2)],
    ...[0, 'MTEXT', 10, 1, 20, 5.5, 40, 0.2, 3, '{\\fArial|b1;1.04}\\PB\\U+00FCro ', 1, 'Nord\\P12,5 m\\S2^ ;'],
    ...[...text('Stair 2', 7, 5), ...text('Elevator', 9, 4), ...text('WC', 7, 3), ...text("12'-6\" x 10'", 8, 2)],
    ...[...text('350', 4, 2, 'Dimensions'), ...text('Town hall', 5, 8)],
  ])
  expect(namesOf(world)).toEqual([
    'A: room',
    'B: room',
    '1.04: room',
    'Büro Nord: room',
    'Stair 2: stairs',
    'Elevator: lift',
    'WC: toilets',
  ])
  expectThroughDoor(world)
})

test('a label that stands twice keeps both rooms, and one beside a wall is moved to where a person fits', async () => {
  const world = await plan([
    ...WALLS,
    ...text('Office', 4.9, 2),
    ...text('Office', 5.1, 0.1),
    ...text('Office', 5.1, 0.1),
  ])
  expect(world.places.map(({ name, position }) => [name, position.x < 5])).toEqual([
    ['Office', true],
    ['Office 2', false],
  ])
  expect(findRoute(world, 'Office', 'Office 2', { radius: 0.35 }).length).toBeGreaterThan(6)
})

test('repeated labels are numbered alike, whichever is drawn first', async () => {
  const [west, east] = [text('Stairs', 2.5, 1), text('Stairs', 7.5, 1)]
  const world = await plan([...WALLS, ...east, ...west])
  expect(world.locate('Stairs').x).toBeLessThan(5)
  expect(world.places).toEqual((await plan([...WALLS, ...west, ...east])).places)
})

test("a program's own place replaces a label, but only once", async () => {
  const world = await plan([...WALLS, ...LABELS])
  world.addPlace('A', { x: 1, y: 5 })
  expect(world.places[0]).toEqual({ name: 'A', position: { x: 1, y: 5 } })
  expect(() => world.addPlace('A', { x: 2, y: 5 })).toThrow(/already/)
})

test('a gap in the outer wall is an entrance, and no way round the outside', async () => {
  const walls = [
    ...lines('0', 3, 0, 0, 0, 0, 6, 10, 6, 10, 0, 7, 0),
    ...lines('0', 4, 0, 6, 0),
    ...WALLS.slice(SHELL.length),
  ]
  const world = await plan([...walls, ...LABELS])
  expect(world.places.map(({ name }) => name)).toEqual(['opening 1', 'opening 2', 'A', 'B'])
  expectThroughDoor(world)
})

test('among thick walls, a threshold is opened and a wall is not', async () => {
  const inner = [
    ...lines(
      '0',
      4.9,
      4.5,
      4.9,
      0.2,
      0.2,
      0.2,
      0.2,
      5.8,
      4.9,
      5.8,
      4.9,
      5.4,
      5.1,
      5.4,
      5.1,
      5.8,
      9.8,
      5.8,
      9.8,
      0.2,
      5.1,
      0.2,
      5.1,
      4.5,
      4.9,
      4.5,
    ),
  ]
  const world = await plan([...SHELL, ...inner, ...lines('0', 5, 4.5, 5, 5.4), ...LABELS])
  expectThroughDoor(world)
  expect(world.notes.join()).toMatch(/Uncertain gaps that were read as doors.*\(5, 5\)/)
})

test('without plan every line is wall, and there are no places', async () => {
  const world = await readWorld(dxfOf([...WALLS, ...LABELS, ...lines('A-FURN', 0, 3, 10, 3)]))
  expect(world.places).toEqual([])
  expect(findRoute(world, { x: 1, y: 1 }, { x: 4, y: 2 }).status).toBe('found')
  expect(findRoute(world, { x: 1, y: 1 }, { x: 1, y: 5 }).status).not.toBe('found')
  expect(world.notes[0]).toMatch(/Every line of the drawing is wall/)
})

test('the artwork is an SVG of the drawing, upright and with its text escaped', async () => {
  const world = await readWorld(dxfOf([...WALLS, ...text('<R&D>', 2, 2)]), { plan: true, cellSize: 0.12 })
  const { bytes, corners } = artworkOf(world) ?? expect.unreachable()
  expect(new TextDecoder().decode(bytes)).toContain('>&#60;R&#38;D&#62;</text>')
  const picture = await readWorld(bytes, { threshold: 200, outside: 'open' })
  const { topLeft, topRight } = corners
  const zoom = picture.size.columns / (topRight.x - topLeft.x)
  const isInked = (x: number, y: number) => isWall(picture, (x - topLeft.x) * zoom - 0.5, (topLeft.y - y) * zoom - 0.5)
  expect([isInked(5, 1), isInked(5, 5), isInked(8, 6)]).toEqual([true, false, true])
})

test.each(WAYS_TO_SAVE)('a DXF is read %s', async (_, save) => {
  expectThroughDoor(await readWorld(save(`999\nwritten by hand\n${dxfOf([...WALLS, ...LABELS])}`), { plan: true }))
})

test.each<[string, string, RegExp]>([
  [dxfOf(WALLS, { version: 'AC1099' }), 'unsupported', /unknown version "AC1099"/],
  [dxfOf(LABELS), 'empty-map', /holds no drawing/],
  [dxfOf([0, '3DSOLID']), 'empty-map', /not read: 3DSOLID/],
  [dxfOf(lines('Furniture', 0, 0, 9, 9)), 'empty-map', /only layers of furniture/],
  [dxfOf(lines('0', 0, 0, 9, 9)), 'empty-map', /No rooms were found/],
  [dxfOf(WALLS).slice(0, -40), 'truncated-file', /truncated/],
  [dxfOf([0, 'LINE', 10, '1,5', ...WALLS]), 'broken-file', /line 40: .*"1,5" is no number/],
  [dxfOf([0, 'INSERT', 2, 'X'], { blocks: block('X', [0, 'INSERT', 2, 'x']) }), 'broken-file', /holds itself/],
  [dxfOf(lines('0', 0, 0, 1500, 1500)), 'too-large', /measures 1500 × 1500 m/],
])('bad DXF %# is refused with its cause', (file, code, message) =>
  expectRefusal(readWorld(file, { plan: true }), code, message),
)
