import { afterEach, expect, test, vi } from 'vitest'
import { Steering } from '../../src/agents/swarm/agent/steering.js'
import { Arena } from '../../src/agents/swarm/arena.js'
import { SwarmBody } from '../../src/agents/swarm/body.js'
import { distanceBetween } from '../../src/geometry/point.js'
import { castRay, clearanceAt, generateMaze, Swarm, traceWalls, World } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'
import { faultsOf } from './check-run.js'

afterEach(() => vi.restoreAllMocks())

/** A round passage in pixels, 28 wide, with a wall across it between the start and the goal. */
function roundPassage() {
  const world = World.fromCallback({ columns: 161, rows: 161 }, ({ column, row }) => {
    const distance = Math.hypot(column - 80, row - 80)
    return +(distance < 50 || distance > 78 || (column > 80 && Math.abs(row - 80) < 3))
  })
  return { world, from: at(140, 100), to: at(140, 60) }
}

const maze = (seed, angle) => ({ world: generateMaze({ columns: 6, rows: 6, seed, angle }), from: 'start', to: 'goal' })

test.each([
  ['a maze', () => maze(1, 0)],
  ['a turned maze', () => maze(2, 25)],
  ['a winding passage', () => ({ world: worldOf('....#..../###.#.###/###...###'), from: at(0, 0), to: at(8, 0) })],
  ['a round passage', roundPassage],
])('with its four sensors blinded, no agent gets through %s', (_, make) => {
  const { world, ...ends } = make()
  const seeing = new Swarm(world, { ...ends, agents: 4 })
  expect(seeing.run()).toBe('done')
  vi.spyOn(SwarmBody.prototype, 'feel').mockImplementation(() => {})
  const blind = new Swarm(world, { ...ends, agents: 4 })
  expect([blind.step(10 * seeing.steps), blind.firstArrival]).toEqual(['exploring', undefined])
  for (const { position } of blind.agents) expect(clearanceAt(world, position)).toBeLessThan(blind.radius + blind.speed)
})

test('a swarm whose agents get nowhere gives up, and does not call the goal unreachable', () => {
  vi.spyOn(SwarmBody.prototype, 'move').mockImplementation(() => {})
  const swarm = new Swarm(worldOf('....#..../###.#.###/###...###'), { from: at(0, 0), to: at(8, 0), agents: 1 })
  expect([swarm.step(200_000), swarm.lastArrival]).toEqual(['gave-up', undefined])
  expect(swarm.route).toMatchObject({ status: 'over-budget', message: expect.stringContaining('there is a way') })
})

test('agents that get nowhere in one search are put back at the start, and arrive in the next', () => {
  const swarm = new Swarm(worldOf('....#..../###.#.###/###...###'), { from: at(0, 0), to: at(8, 0), agents: 2 })
  swarm.step(60)
  for (const body of swarm.expedition.bodies) body.move = () => {}
  expect([swarm.step(200_000), swarm.route.status]).toEqual(['done', 'found'])
})

test.each([
  ['a cup', '........./..#####../..#...#../..#...#../........./.........', at(4, 2.2)],
  ['a hook', '........./.#######./.#.....#./.#.###.#./.#...#.../.#####...', at(4, 4)],
])('an agent that is caught in %s on its way back gropes its way out', (_, rows, caught) => {
  const build = { radius: 0.3, speed: 0.15, reach: 9 }
  const { walls } = new Swarm(worldOf(rows), { from: at(0, 0), to: at(8, 0) }).expedition.arena
  const body = new SwarmBody(new Arena(walls, at(8, 0), build), caught, 0)
  const way = [at(4, 0), at(2, 0)].map((point) => ({ ...point, clearance: 0.5 }))
  const steering = new Steering(build, { ...caught, clearance: 0.5 }, 0, 0)
  steering.take({ way, setsOff: true, endsAt: 'origin', isUntried: false })
  for (let steps = 0; steps < 10_000 && !steering.isAtEnd(body); steps++) {
    body.feel()
    steering.steer(body)
    body.move(steering)
  }
  expect(distanceBetween(body, way[1])).toBeLessThan(0.5)
})

test('in a maze, the sensors alone steer in most steps', () => {
  const { steer } = Steering.prototype
  const steps = { all: 0, bySensors: 0 }
  vi.spyOn(Steering.prototype, 'steer').mockImplementation(function (senses) {
    steer.call(this, senses)
    steps.all++
    if (!this.hasBearing) steps.bySensors++
  })
  const { world, ...ends } = maze(3, 40)
  new Swarm(world, { ...ends, agents: 3 }).run()
  expect(steps.bySensors / steps.all).toBeGreaterThan(0.8)
})

function turnFor(nearness, waypoint = at(20, 0)) {
  const steering = new Steering({ radius: 1, speed: 0.5, reach: 50 }, { x: 0, y: 0, clearance: 5 }, 0, 0)
  steering.take({ way: [{ ...waypoint, clearance: 5 }], setsOff: false, endsAt: 'lookout', isUntried: false })
  steering.steer({ x: 0, y: 0, headingX: 1, headingY: 0, nearness })
  return steering.headingY
}

test.each([0, 1, 2, 3])('sensor %d turns the heading away from its wall, and more for a nearer one', (sensor) => {
  const turnAway = (near) => turnFor(new Float64Array(4).fill(near, sensor, sensor + 1)) * (sensor % 2 ? 1 : -1)
  expect(turnAway(0.2)).toBeGreaterThan(0.01)
  expect(turnAway(0.4)).toBeGreaterThan(turnAway(0.2))
})

test('in a passage, what the ring has seen ahead does not turn the heading', () => {
  expect(turnFor(new Float64Array(4), at(5, 15))).toBe(0)
})

test.each([undefined, 0, 2])('with tolerance %s, the sensors meet the lines of that trace', (tolerance) => {
  const { world, ...ends } = roundPassage()
  const swarm = new Swarm(world, { ...ends, tolerance, agents: 2 })
  expect(swarm.tolerance).toBe(tolerance ?? 1)
  const lines = World.fromPolygons(traceWalls(world, { from: ends.from, tolerance: swarm.tolerance }).rings)
  let offOutline = 0
  while (swarm.step(3) === 'exploring') {
    for (const [sensor, { from, to, hit }] of swarm.sensorsOf(0).entries()) {
      const wall = castRay(lines, from, at(to.x - from.x, to.y - from.y))
      expect(distanceBetween(from, to)).toBeCloseTo(hit ? wall.distance : (sensor < 2 ? 7 : 10) * swarm.radius)
      expect(wall.distance).toBeGreaterThan(distanceBetween(from, to) - 1e-6)
      if (hit && clearanceAt(world, to) > 0.05) offOutline++
    }
  }
  expect(offOutline > 0).toBe(tolerance !== 0)
  expect(faultsOf(new Swarm(world, { ...ends, tolerance, agents: 2 })).faults).toEqual([])
})

test('reading the sensors does not change the run', () => {
  const { world, ...ends } = roundPassage()
  const [read, unread] = [0, 1].map(() => new Swarm(world, { ...ends, agents: 1 }))
  while (read.step() === 'exploring') read.sensorsOf(0)
  unread.run()
  expect([read.steps, read.agents]).toEqual([unread.steps, unread.agents])
})

test('an edit that nobody has sensed is traced, and the run goes on', () => {
  const { world, ...ends } = roundPassage()
  const swarm = new Swarm(world, { ...ends, agents: 2 })
  swarm.step(10)
  for (let x = 0; x < 40; x++) for (const y of [50, 51]) world.setTerrain(at(x, y), 'wall')
  swarm.step()
  expect(swarm.steps).toBe(11)
  expect([faultsOf(swarm).faults, swarm.status]).toEqual([[], 'unreachable'])
})
