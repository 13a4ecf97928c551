import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { nearestFreeSpot, Swarm } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { faultsOf } from '../swarm/check-run.js'
import { dataPath } from './data-folder.js'

test.each([
  ['mazes', 'normal.png'],
  ['mazes', 'braid200.png'],
  ['mazes', 'circular.jpg'],
  ['mazes', 'theta-transparent.png'],
  ['mazes', 'hex-coloured.png'],
  ['mazes', 'triangle.png'],
  ['mazes', 'pen-photo.jpg'],
  ['plans', 'hospital_section.png'],
])('ten agents arrive in %s/%s', { timeout: 60_000 }, async (folder, file) => {
  const cases = JSON.parse(readFileSync(dataPath(folder, 'cases.json'), 'utf8'))
  const { start, goal } = cases.find((one) => one.file === file)
  const [from, to] = [start, goal].map(([x, y]) => ({ x, y }))
  const swarm = new Swarm(await loadWorld(dataPath(folder, file)), { from, to })
  expect([faultsOf(swarm, 400_000).faults, swarm.status]).toEqual([[], 'done'])
})

test('the edge of the unseen behind a door does not hold a look up', async () => {
  const world = await loadWorld(dataPath('movingai', '16room_000.map'))
  const query = readFileSync(dataPath('movingai', '16room_000.map.scen'), 'utf8').trim().split('\n').at(-1)
  const [x, y, goalX, goalY] = query.split(/\s+/).slice(4, 8).map(Number)
  expect(new Swarm(world, { from: { x, y }, to: { x: goalX, y: goalY } }).step(300_000)).toBe('done')
})

test.each([
  ['r3d/31418847.jpg', 20_000],
  ['r3d/31852926.jpg', 20_000],
  ['r3d/45731434.jpg', 40_000],
  ['game-white-walls.jpg', 60_000],
])('neither specks nor lettering hold an agent up in %s', { timeout: 60_000 }, async (file, mostSteps) => {
  const { plans } = JSON.parse(readFileSync(dataPath('plans-labelled', 'cases.json'), 'utf8'))
  const { rooms } = plans.find((one) => one.file === file)
  const world = await loadWorld(dataPath('plans-labelled', file))
  const [from, to] = [rooms[0], rooms.at(-1)].map(({ x, y }) => nearestFreeSpot(world, { x, y }, { radius: 0.5 }))
  expect(new Swarm(world, { from, to }).step(mostSteps)).toBe('done')
})
