import { expect, test } from 'vitest'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { guide, roomsOf } from '../../src/index.js'
import { dxfOf, lines, text } from '../formats/drawing-files.js'

const WIDTHS = [0.8, 0.8, 0.8, 0.82, 0.85, 0.9, 0.7, 0.7]
/** In meters. No room is a whole number of cells wide, so each door lies otherwise among them. */
const ROOM = 3.013
const END = ROOM * WIDTHS.length

/** Rooms 101 and on, in a row along a hall. */
function planOf({ thickness, hasGaps, hasSwings, degrees = 0 }) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180))
  const turned = (...xy) => xy.map((v, at) => (at % 2 === 0 ? cos * v - sin * xy[at + 1] : sin * xy[at - 1] + cos * v))
  const wall = (...xy) => lines('walls', ...turned(...xy))
  const swing = (x, radius) => [
    ...lines('doors', ...turned(x, 2, x, 2 + radius)),
    ...[0, 'ARC', 8, 'doors', 10, turned(x, 2)[0], 20, turned(x, 2)[1], 40, radius, 50, degrees, 51, degrees + 90],
  ]
  const doors = WIDTHS.map((width, at) => [at * ROOM + 1, at * ROOM + 1 + width])
  const ends = [0, ...(hasGaps ? doors.flat() : []), END]
  return dxfOf([
    ...wall(0, 0, END, 0, END, 6, 0, 6, 0, 0),
    ...text('Hall', ...turned(2, 1)),
    ...ends.flatMap((x, at) => {
      const [to, back] = [ends[at + 1], 2 + thickness]
      return at % 2 === 1 ? [] : wall(x, 2, to, 2, ...(thickness > 0 ? [to, back, x, back, x, 2] : []))
    }),
    ...doors.flatMap(([x], at) => [
      ...wall(at * ROOM, 2, at * ROOM, 6),
      ...text(String(101 + at), ...turned(x + 0.5, 4.5)),
      ...(hasSwings ? swing(x, WIDTHS[at]) : []),
    ]),
  ])
}

test.each([
  { thickness: 0.15, hasGaps: true, hasSwings: true },
  { thickness: 0.15, hasGaps: true, hasSwings: false },
  { thickness: 0.15, hasGaps: false, hasSwings: true },
  { thickness: 0, hasGaps: true, hasSwings: true },
  { thickness: 0, hasGaps: true, hasSwings: false },
  { thickness: 0.15, hasGaps: true, hasSwings: false, degrees: 30 },
  { thickness: 0.15, hasGaps: false, hasSwings: true, degrees: 45 },
  { thickness: 0, hasGaps: true, hasSwings: true, degrees: 10 },
])('a wheelchair passes the doors that are drawn wide enough, and no others: %o', async (style) => {
  const world = await readWorld(planOf(style), { plan: true, name: 'plan.dxf' })
  const passes = WIDTHS.map((_, at) => guide(world, 'Hall', String(101 + at), { stepFree: true }).steps.length > 0)
  expect(passes).toEqual(WIDTHS.map((width) => width >= 0.8))
})

test('a wide gap is a door only if one is drawn in it, in a saved world too', async () => {
  const swing = (x, y, from) => [
    ...lines('doors', x, y, x, y + 0.9),
    ...[0, 'ARC', 8, 'doors', 10, x, 20, y, 40, 0.9, 50, from, 51, from + 90],
  ]
  const plan = dxfOf([
    ...[
      [0, 0, 12, 0, 12, 7, 0, 7, 0, 0],
      [0, 3, 1, 3],
      [2.8, 3, 5, 3],
      [6.8, 3, 9, 3],
      [9.9, 3, 12, 3],
      [4, 3, 4, 7],
      [8, 3, 8, 7],
    ].flatMap((line) => lines('walls', ...line)),
    ...[swing(1, 3, 0), swing(2.8, 3, 90), swing(9, 3, 0)].flat(),
    ...['Ward', 'Alcove', 'Office'].flatMap((name, at) => text(name, 2 + 4 * at, 5.5)),
  ])
  const world = await readWorld(plan, { plan: true, artwork: false, name: 'plan.dxf' })
  for (const copy of [world, await readWorld((await writeWorld(world)).bytes)]) {
    const { rooms, doors } = roomsOf(copy)
    const kindAt = (name) => doors.find((door) => door.rooms.some((id) => rooms[id].name === name))?.kind
    expect(['Ward', 'Alcove', 'Office'].map(kindAt)).toEqual(['door', 'opening', 'door'])
  }
})
