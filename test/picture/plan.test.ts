import { describe, expect, test } from 'vitest'
import { drawPlan as drawFindings } from '../../src/draw/index.js'
import { readWorld } from '../../src/formats/index.js'
import { findRoute } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'
import { arc, box, door, drawPlan, line } from './draw-plan.js'

// Every plan is three rooms in a row. A door joins the first two, and the third has none.
const [FIRST, SECOND, THIRD, OUTSIDE] = [
  [30, 30],
  [140, 30],
  [200, 30],
  [120, 3],
]
const label = (x, y) => [
  ...line(1, [x, y + 8], [x, y], [x + 5, y + 8], [x + 5, y]),
  ...line(1, [x + 9, y], [x + 9, y + 8]),
]
const shell = (pen) => box(15, 15, 225, 145, pen)
const partitions = (pen) => [
  [90, 15, 90, 60 - pen / 2, pen],
  [90, 90 + pen / 2, 90, 145, pen],
  [170, 15, 170, 145, pen],
]
const swing = (pen) => door(90, 60, 30, 90, 0, pen)
const FLAT = [...shell(7), ...partitions(4), ...swing(1)]

async function read(strokes, scale = 1, degrees = 0, options = {}, recolor = (level, _color) => level) {
  const { pixels, pixelOf } = drawPlan(strokes, scale, degrees)
  const data = pixels.data.map((level, at) => (at % 4 === 3 ? level : recolor(level, at % 4)))
  const world = await readWorld({ ...pixels, data }, { plan: true, ...options })
  const isWall = (x, y) => world.terrainAt(pixelOf([x, y])) === 'wall'
  const route = (from, to) => findRoute(world, pixelOf(from), pixelOf(to), { movement: 'diagonal' })
  const reached = [SECOND, THIRD, OUTSIDE].filter((point) => route(FIRST, point).status === 'found')
  return { world, isWall, route, reached }
}

describe.each([
  [0.6, 90],
  [1.2, 27],
  [3, 180],
])('scaled by %d and turned by %d°', (scale, degrees) => {
  const reachedIn = async (strokes) => (await read(strokes, scale, degrees)).reached

  soak('labels, furniture and swings do not block, and the door gives the scale', async () => {
    const clutter = [...label(40, 70), ...box(105, 110, 150, 145, 1)]
    const { reached, isWall, world } = await read([...FLAT, ...clutter], scale, degrees)
    expect(reached).toEqual([SECOND])
    expect([isWall(40, 74), isWall(125, 110), isWall(108, 60)]).not.toContain(true)
    expect(Math.abs(world.metersPerUnit * 30 * scale - 0.9)).toBeLessThan(0.15)
  })

  soak.each([[[-3, 3]], [[-3, 0, 3]]])('a window of lines at %j is shut, even to an open outside', async (offsets) => {
    const walls = line(7, [40, 15], [15, 15], [15, 145], [225, 145], [225, 15], [80, 15])
    const window = offsets.map((offset) => [40, 15 + offset, 80, 15 + offset, 1])
    const strokes = [...walls, ...window, ...partitions(4), ...swing(1)]
    const { reached, isWall } = await read(strokes, scale, degrees, { outside: 'open' })
    expect([reached, isWall(...OUTSIDE)]).toEqual([[SECOND], false])
  })

  soak('a sill does not shut its door', async () => {
    expect(await reachedIn([...FLAT, [90, 60, 90, 90, 1]])).toEqual([SECOND])
  })

  soak('a double door opens', async () => {
    const walls = [[90, 15, 90, 48, 4], [90, 102, 90, 145, 4], partitions(4)[2]]
    const doors = [...door(90, 50, 25, 90, 0, 1), ...door(90, 100, 25, -90, 0, 1)]
    expect(await reachedIn([...shell(7), ...walls, ...doors])).toEqual([SECOND])
  })

  soak('hollow walls are filled', async () => {
    const faces = [
      ...box(11, 11, 229, 149, 1),
      ...line(1, [87, 60], [87, 19], [19, 19], [19, 141], [87, 141], [87, 90], [93, 90], [93, 141], [167, 141]),
      ...line(1, [87, 60], [93, 60], [93, 19], [167, 19], [167, 141]),
      ...box(173, 19, 221, 141, 1),
    ]
    const { reached, isWall } = await read([...faces, ...door(93, 60, 30, 90, 0, 1)], scale, degrees)
    expect(reached).toEqual([SECOND])
    expect([15, 90, 170, 225].map((x) => isWall(x, 120))).not.toContain(false)
  })

  soak('solid ink is never opened, though a swing stands against it', async () => {
    expect(await reachedIn([...FLAT, ...door(172, 60, 30, 90, 0, 1), ...arc(168, 100, 30, 90, 180, 1)])).toEqual([
      SECOND,
    ])
  })
})

soak.each([70, 100, 130, 170])('a plan on paper of gray %d reads the same on a white sheet as alone', async (paper) => {
  const { pixels, pixelOf } = drawPlan(FLAT, 1.5, 0)
  const data = new Uint8ClampedArray(pixels.data.length + 4 * pixels.width * 100).fill(255)
  data.set(pixels.data.map((level, at) => (at % 4 === 3 ? level : (level * paper) / 255)))
  const world = await readWorld({ width: pixels.width, height: pixels.height + 100, data }, { plan: true })
  const statuses = [SECOND, THIRD].map((to) => findRoute(world, pixelOf(FIRST), pixelOf(to)).status)
  expect(statuses).toEqual(['found', 'unreachable'])
  expect(world.notes[0]).toContain('3 rooms and 1 door')
})

test.each([
  [1, 0],
  [2, 20],
])(
  'bare outlines of pillars block, scaled by %d and turned by %d°, but no table or letter does',
  async (scale, degrees) => {
    const pillars = [...box(135, 50, 149, 64, 1), ...arc(135, 110, 8, 0, 360, 1)]
    const others = [...box(30, 95, 72, 125, 1), ...arc(45, 55, 7, 40, 320, 1)]
    const { isWall, world } = await read([...FLAT, ...pillars, ...others], scale, degrees)
    expect([isWall(142, 57), isWall(135, 110), isWall(50, 110), isWall(45, 55)]).toEqual([true, true, false, false])
    expect(world.notes.join()).toMatch(/read as pillars: \(\d+, \d+\), \(\d+, \d+\)\./)
  },
)

test('a note warns of doors that are only a few pixels wide', async () => {
  expect((await read(FLAT, 0.18)).world.notes.join()).toContain('only a few pixels wide')
})

test('a route between two rooms stays indoors, and each entrance can be reached from the street', async () => {
  const front = [
    [15, 145, 47, 145, 7],
    [83, 145, 100, 145, 7],
    [136, 145, 225, 145, 7],
  ]
  const walls = [
    ...line(7, [15, 145], [15, 15], [225, 15], [225, 145]),
    ...front,
    [92, 15, 92, 20, 4],
    [92, 54, 92, 145, 4],
  ]
  const doors = [...door(50, 145, 30, 0, -90, 1), ...door(133, 145, 30, 180, 270, 1), ...door(92, 22, 30, 90, 0, 1)]
  const { route, world } = await read([...walls, ...doors])
  expect(route([65, 135], [118, 135]).length).toBeGreaterThan(150)
  expect([65, 118].map((x) => route([x, 154], FIRST).status)).toEqual(['found', 'found'])
  expect(world.places.map(({ name }) => name)).toEqual(['opening 1', 'opening 2'])
})

soak('the notes count rooms and doors, and the notes and the drawing place a sealed room', async () => {
  const { world, route } = await read(FLAT)
  expect(route(FIRST, THIRD).message).toMatch(/read as a floor plan: [^.]*\.$/)
  expect(world.notes[0]).toContain('3 rooms and 1 door,')
  const [, x, y] = /^Sealed.*: \((\d+), (\d+)\)\.$/.exec(world.notes[1]).map(Number)
  expect(Math.hypot(x - 197, y - 80)).toBeLessThan(5)
  const [cells, mark] = drawFindings(world).shapes
  const labelAt = (column, row) => cells.palette[cells.indexes[row * cells.columns + column]].label
  expect([labelAt(30, 30), labelAt(170, 80), labelAt(90, 75), labelAt(2, 2)]).toEqual([
    'floor',
    'wall',
    'door',
    'outside',
  ])
  expect(mark).toMatchObject({ label: 'sealed', center: { x, y } })
})

soak('a given width decides what is wall', async () => {
  const strokes = [...shell(7), ...partitions(4).slice(0, 2), ...swing(1), [170, 15, 170, 145, 2]]
  expect((await read(strokes, 1, 0, { wallWidth: 2 })).reached).toEqual([SECOND])
  expect((await read(strokes, 1, 0, { wallWidth: 4 })).reached).toEqual([SECOND, THIRD])
})

soak('a given threshold decides what is ink', async () => {
  const paleWall = (level) => 150 + (level * 105) / 255
  expect((await read(FLAT, 1, 0, { threshold: 200 }, paleWall)).reached).toEqual([SECOND])
  await expect(read(FLAT, 1, 0, { threshold: 100 }, paleWall)).rejects.toThrow(/pixels that the options make wall/)
})

soak.each([
  ['a blueprint', (level, color) => 255 - (level * [235, 215, 170][color]) / 255],
  ['a faded print', (level) => 200 + level / 5],
  ['a dim photo', (level) => level / 3],
])('%s has the same rooms', async (_, recolor) => {
  expect((await read(FLAT, 1, 10, {}, recolor)).reached).toEqual([SECOND])
})

soak('a plan of several tiles is read across their seams, with progress', async () => {
  const { pixels, pixelOf } = drawPlan(FLAT, 0.75, 0)
  const [across, width] = [8, 8 * pixels.width]
  const data = new Uint8Array(across * pixels.data.length).map((_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor(at / 4 / width)]
    return pixels.data[4 * (y * pixels.width + (x % pixels.width)) + (at % 4)]
  })
  const shares = []
  const world = await readWorld({ ...pixels, width, data }, { plan: true, onProgress: (share) => shares.push(share) })
  for (let flat = 0; flat < across; flat++) {
    const [first, ...others] = [FIRST, SECOND, THIRD]
      .map(pixelOf)
      .map(({ x, y }) => ({ x: x + flat * pixels.width, y }))
    expect(others.map((to) => findRoute(world, first, to, { movement: 'diagonal' }).status)).toEqual([
      'found',
      'unreachable',
    ])
  }
  expect(shares).toEqual([0, 0.5, 1])
})

test('a blank picture, noise and a speck are refused as no plans', async () => {
  const pictures = []
  forSeeds(6, (random) => {
    const [width, height, share] = [random.pick([1, 17, 200]), random.pick([1, 33, 150]), random.pick([0, 0.5, 1])]
    const levels = Array.from({ length: width * height }, () => (random.chance(share) ? 0 : 255))
    pictures.push({
      width,
      height,
      data: new Uint8Array(4 * levels.length).map((_, at) => (at % 4 === 3 ? 255 : levels[at >> 2])),
    })
  })
  for (const pixels of pictures)
    await expect(readWorld(pixels, { plan: true })).rejects.toThrow(/blank, or no floor plan/)
})

test('a given width holds on a blueprint, and the notes tell of what it leaves', async () => {
  const strokes = [...shell(7), ...partitions(4).slice(0, 2), ...swing(1), [170, 15, 170, 145, 2]]
  const { reached, world } = await read(strokes, 1, 0, { wallWidth: 4 }, (level) => 255 - level)
  expect(reached).toEqual([SECOND, THIRD])
  expect(world.notes.join()).toContain('2 rooms and 1 door,')
  expect(world.notes.join()).not.toContain('Sealed')
})

soak.each([[[136, 136, 136]], [[0, 170, 0]]])('a partition in the color %j among black walls holds', async (color) => {
  const [walls, partition] = [[...shell(7), ...partitions(4).slice(0, 2), ...swing(1)], [[170, 15, 170, 145, 6]]].map(
    (strokes) => drawPlan(strokes, 1, 0),
  )
  const data = walls.pixels.data.map((level, at) =>
    at % 4 < 3 && partition.pixels.data[at] < 128 ? Math.min(level, color[at % 4]) : level,
  )
  const world = await readWorld({ ...walls.pixels, data }, { plan: true })
  const statuses = [SECOND, THIRD].map((to) => findRoute(world, walls.pixelOf(FIRST), walls.pixelOf(to)).status)
  expect(statuses).toEqual(['found', 'unreachable'])
})

soak('a table gets a note that it may be no plan, and a flat does not', async () => {
  const rules = [...[85, 155].map((x) => [x, 15, x, 145, 4]), [15, 80, 225, 80, 4]]
  const entries = [40, 110, 180].flatMap((x) => [...label(x, 40), ...label(x, 105)])
  expect((await read([...shell(4), ...rules, ...entries])).world.notes.join()).toContain('may be no floor plan')
  expect((await read(FLAT)).world.notes.join()).not.toContain('may be no floor plan')
})

test('solid walls keep the straight faces of their ink', async () => {
  const { isWall } = await read(FLAT)
  const faces = Array.from({ length: 100 }, (_, at) => [165, 170, 175].map((x) => isWall(x, 30 + at)).join())
  expect(new Set(faces)).toEqual(new Set(['false,true,false']))
})
