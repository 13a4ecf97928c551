import { describe, expect, test } from 'vitest'
import { cleanPlan } from '../../src/picture/plan/clean-plan.js'
import { forSeeds } from '../support/random.js'
import { arc, box, door, drawPlan, isJoined, line } from './draw-plan.js'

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
  [90, 15, 90, 60, pen],
  [90, 90, 90, 145, pen],
  [170, 15, 170, 145, pen],
]
const swing = (pen) => door(90, 60, 30, 90, 0, pen)

function clean(strokes, scale, degrees, options = {}) {
  const { mask, gray, cellOf } = drawPlan(strokes, scale, degrees)
  const plan = cleanPlan(mask, gray, options)
  const isWall = (x, y) => plan.mask.data[cellOf(x, y)] === 1
  const reaches = (point) => isJoined(plan.mask, cellOf(...FIRST), cellOf(...point))
  return { ...plan, isWall, reached: [SECOND, THIRD, OUTSIDE].filter(reaches) }
}

describe.each([
  [0.8, 90],
  [1.2, 27],
  [1.4, 180],
])('scaled by %d and turned by %d°', (scale, degrees) => {
  test('thick walls lose labels, furniture and doors', () => {
    const clutter = [...label(40, 70), ...box(105, 110, 150, 145, 1), [170, 100, 225, 100, 1]]
    const plan = clean([...shell(7), ...partitions(4), ...swing(1), ...clutter], scale, degrees)
    expect(plan.reached).toEqual([SECOND])
    expect([plan.isWall(40, 74), plan.isWall(125, 110), plan.isWall(200, 100), plan.isWall(108, 60)]).not.toContain(
      true,
    )
    expect(Math.abs(plan.doorWidth / scale - 30)).toBeLessThan(3)
  })

  test.each([[[0]], [[-3, 3]], [[-3, 0, 3]]])('a window of lines at %j stays shut', (offsets) => {
    const walls = line(7, [40, 15], [15, 15], [15, 145], [225, 145], [225, 15], [75, 15])
    const window = offsets.map((offset) => [40, 15 + offset, 75, 15 + offset, 1])
    expect(clean([...walls, ...window, ...partitions(4), ...swing(1)], scale, degrees).reached).toEqual([SECOND])
  })

  test('a sill does not shut its door', () => {
    for (const pen of [1.2, 4]) {
      const strokes = [...shell(pen), ...partitions(pen), ...swing(1.2), [90, 60, 90, 90, 1.2]]
      expect(clean(strokes, scale, degrees).reached, `walls of ${pen}`).toEqual([SECOND])
    }
  })

  test('walls as thin as the door stay, in a thin shell or a thick one', () => {
    for (const pen of [1.5, 7]) {
      const plan = clean([...shell(pen), ...partitions(1.5), ...swing(1.5), ...label(40, 70)], scale, degrees)
      expect(plan.reached, `shell of ${pen}`).toEqual([SECOND])
      expect([plan.isWall(90, 30), plan.isWall(90, 120), plan.isWall(40, 74)]).toEqual([true, true, false])
    }
  })

  test('a double door opens', () => {
    const walls = [
      [90, 15, 90, 50, 1.2],
      [90, 100, 90, 145, 1.2],
      [170, 15, 170, 145, 1.2],
    ]
    const doors = [...door(90, 50, 25, 90, 0, 1.2), ...door(90, 100, 25, -90, 0, 1.2)]
    expect(clean([...shell(1.2), ...walls, ...doors], scale, degrees).reached).toEqual([SECOND])
  })

  test('a hollow double line is one wall', () => {
    const walls = [...box(87, 15, 92, 60, 1), ...box(87, 90, 92, 145, 1), ...box(167, 15, 173, 145, 1)]
    for (const pen of [1, 7]) {
      const plan = clean([...shell(pen), ...walls, ...door(92, 60, 30, 90, 0, 1)], scale, degrees)
      expect(plan.reached, `shell of ${pen}`).toEqual([SECOND])
      expect([plan.isWall(170, 80), plan.isWall(89.5, 120)]).toEqual([true, true])
    }
  })

  const double = (x, top, bottom, offsets = [-4, 4]) =>
    offsets.map((offset) => [x + offset, top, x + offset, bottom, 1])

  test.each([[[-4, 4]], [[-4, 0, 4]]])('lines at %j with open ends are one wall', (offsets) => {
    const walls = [...double(90, 15, 50, offsets), ...double(90, 80, 145, offsets), ...double(170, 15, 145, offsets)]
    for (const pen of [1, 7]) {
      const plan = clean([...shell(pen), ...walls, ...door(94, 50, 30, 90, 0, 1)], scale, degrees)
      expect(plan.reached, `shell of ${pen}`).toEqual([SECOND])
      expect([35, 65, 110].map((y) => plan.isWall(92, y))).toEqual([true, false, true])
    }
  })

  test('hollow walls that all join are filled, corners included', () => {
    const faces = [
      ...box(11, 11, 229, 149, 1),
      ...line(1, [86, 60], [86, 19], [19, 19], [19, 141], [86, 141], [86, 90]),
      ...line(1, [94, 60], [94, 19], [166, 19], [166, 141], [94, 141], [94, 90]),
      ...box(174, 19, 221, 141, 1),
    ]
    for (const caps of [[], [60, 90].map((y) => [86, y, 94, y, 1])]) {
      const plan = clean([...faces, ...caps, ...door(94, 60, 30, 90, 0, 1)], scale, degrees)
      expect(plan.reached).toEqual([SECOND])
      expect([15, 90, 170, 200].map((x) => plan.isWall(x, 15))).not.toContain(false)
      expect([15, 90, 170, 225].map((x) => plan.isWall(x, 120))).not.toContain(false)
    }
  })

  test('with no swing, an open double line is a wall, unless it is the only way into a room', () => {
    const wall = clean([...shell(1), ...double(90, 15, 100, [-2.5, 2.5]), [170, 15, 170, 145, 1]], scale, degrees)
    expect([wall.reached, wall.isWall(90, 60)]).toEqual([[SECOND], true])
    const sides = [
      ...line(1, [50, 15], [50, 77.5], [120, 77.5], [120, 15]),
      ...line(1, [50, 145], [50, 82.5], [120, 82.5], [120, 145]),
    ]
    const corridor = clean([...shell(1), ...sides], scale, degrees)
    expect([corridor.reached, corridor.isWall(85, 80)]).toEqual([[SECOND, THIRD], false])
  })

  test('a corridor as wide as a door and a row of treads are no hollow walls', () => {
    const treads = double(190, 60, 130, [-12, -6, 0, 6, 12, 18])
    const plan = clean([...shell(1), ...partitions(1), ...swing(1), [140, 45, 140, 145, 1], ...treads], scale, degrees)
    expect([155, 181, 193, 205].map((x) => plan.isWall(x, 100))).not.toContain(true)
  })

  test('a doorway is measured between its jambs, though its swing is drawn smaller', () => {
    // The pen's square ends leave a gap of 30.
    const walls = [[90, 15, 90, 58, 4], [90, 92, 90, 145, 4], partitions(4)[2]]
    const plan = clean([...shell(7), ...walls, ...door(95, 62, 24, 90, 0, 1)], scale, degrees)
    expect(Math.abs(plan.doorWidth / scale - 30)).toBeLessThan(2)
  })

  test('rounded corners and round columns are no doors', () => {
    const rounded = [...line(1.5, [170, 15], [170, 60]), ...arc(200, 60, 30, 180, 90, 1.5), [200, 90, 225, 90, 1.5]]
    const strokes = [...shell(1.5), ...partitions(1.5).slice(0, 2), ...rounded, ...arc(50, 100, 14, 0, 360, 1.5)]
    const plan = clean(strokes, scale, degrees)
    expect(plan.reached).toEqual([SECOND])
    expect([plan.isWall(64, 100), plan.doorWidth]).toEqual([true, undefined])
  })
})

test('a given width decides what is wall', () => {
  const strokes = [...shell(7), ...partitions(3)]
  expect(clean(strokes, 1, 0, { wallWidth: 3 }).reached).toEqual([SECOND])
  const plan = clean(strokes, 1, 0, { wallWidth: 5 })
  expect(plan.reached).toEqual([SECOND, THIRD])
  expect(plan.notes[0]).toContain('thinner than 5 pixels')
})

test('light lines on a dark ground give the same walls', () => {
  const { mask, gray } = drawPlan([...shell(7), ...partitions(4), ...swing(1)], 1, 10)
  const negative = { ...gray, data: gray.data.map((level) => 255 - level) }
  expect(cleanPlan(mask, negative).mask).toEqual(cleanPlan(mask, gray).mask)
})

test('any mask gives a mask of its size, and is left unchanged', () => {
  forSeeds(40, (random) => {
    const [width, height, share] = [random.between(1, 40), random.between(1, 40), random.pick([0, 0.1, 0.5, 0.9, 1])]
    const data = Uint8Array.from({ length: width * height }, () => Number(random.chance(share)))
    const gray = { width, height, data: data.map((ink) => random.between(0, 127) + 128 * (1 - ink)) }
    const given = data.slice()
    const { mask } = cleanPlan({ width, height, data: given }, gray, { wallWidth: random.pick([undefined, 2]) })
    expect([mask.width, mask.height, mask.data.length]).toEqual([width, height, data.length])
    expect(mask.data.every((value) => value <= 1)).toBe(true)
    expect(given).toEqual(data)
  })
})
