import { expect, test } from 'vitest'
import { layoutOf } from '../../src/mind/layout/layout.js'
import { loadWorld } from '../../src/node/index.js'
import { speciesFilterOf } from '../support/layouts.js'
import { dataPath } from './data-folder.js'

test.each(['den520d', 'brc202d', 'AR0011SR', 'Aftershock', 'Paris_1_512', '16room_000'])(
  '%s has at most one focal point for a hundred free cells',
  async (name) => {
    const world = await loadWorld(dataPath(`movingai/${name}.map`))
    const { length } = layoutOf(world, speciesFilterOf(world)).focalPoints
    expect(length).toBeGreaterThan(0)
    expect(length).toBeLessThanOrEqual(world.countCells('ground') / 100)
  },
)

test("each of the hotel's 15 rooms is one area with one doorway to a corridor", async () => {
  const world = await loadWorld(dataPath('plans/hotel_L2.png'), { plan: true, metersPerUnit: 0.9 / 33 })
  const layout = layoutOf(world, speciesFilterOf(world, 0.25 / world.metersPerUnit))
  const isAtStairs = ({ x, y }) => x > 515 && y < 530
  const doors = layout.focalPoints.filter(({ kind, position }) => kind === 'doorway' && !isAtStairs(position))
  const rooms = layout.areas.filter(({ passages }) => passages.length === 1 && doors.includes(passages[0].point))
  expect([doors.length, rooms.length]).toEqual([15, 15])
  // A stretch of the corridor that is too short to count as one still opens into one.
  const isCorridor = ({ kind }) => kind === 'corridor'
  for (const room of rooms) {
    const other = room.passages[0].sides.find((side) => side !== room)
    expect(room.kind).toBe('room')
    expect(other.passages.some(({ sides }) => sides.some(isCorridor))).toBe(true)
  }
})
