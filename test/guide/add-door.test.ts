import { expect, test } from 'vitest'
import { addDoor, roomsOf, World } from '../../src/index.js'

test('a wide gap becomes a door, and the double door that the walls showed stays one', () => {
  // Three rooms in a row, in cells of 10 cm, with gaps of 1.8 m and 2.6 m.
  const isWall = (column: number, row: number): boolean =>
    (column === 60 && Math.abs(row - 39.5) > 9) || (column === 120 && Math.abs(row - 39.5) > 13)
  const size = { columns: 180, rows: 80 }
  const world = World.fromCallback(size, ({ column, row }) => (isWall(column, row) ? 1 : 0), { metersPerUnit: 0.1 })
  const kinds = () =>
    roomsOf(world)
      .doors.toSorted((a, b) => a.position.x - b.position.x)
      .map(({ kind }) => kind)
  expect(kinds()).toEqual(['door', 'opening'])
  addDoor(world, { x: 120, y: 40 })
  expect(kinds()).toEqual(['door', 'door'])
})
