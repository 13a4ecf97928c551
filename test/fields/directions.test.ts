import assert from 'node:assert/strict'
import { expect, test } from 'vitest'
import { directions, findRoute, Graph, World } from '../../src/index.js'
import { at, errorOf, worldOf } from '../support/ascii.js'
import { assertClose } from '../support/check-route.js'
import { forSeeds } from '../support/random.js'
import { randomMap } from './random-map.js'

const texts = (map, route, options) => directions(map, route, options).map(({ text }) => text)

test('a route through two floors names its places and its stairs', () => {
  const ground = World.fromRows(['....', '###.'])
  const world = World.fromFloors({ 1: ground, 2: ground })
  world.addLink({ kind: 'stairs', from: { x: 3, y: 1, floor: '1' }, to: { x: 3, y: 1, floor: '2' } })
  world.addPlace('Lobby', { x: 0.2, y: 0, floor: '1' })
  world.addPlace('Office', { x: 3, y: 0, floor: '2' })
  const route = findRoute(world, 'Lobby', 'Office')
  expect(texts(world, route)).toEqual([
    'start at Lobby on floor 1, facing east',
    'forward 3 m',
    'turn right 90°',
    'forward 1 m',
    'take the stairs to floor 2',
    'turn around',
    'forward 1 m',
    'arrive at Office',
  ])
  world.addPlace('Landing', { x: 3, y: 1, floor: '2' })
  expect(directions(world, route)[4]).toMatchObject({ place: 'Landing', text: 'take the stairs to Landing on floor 2' })
})

test.each(['down', 'up'])('left stays left when y points %s', (yAxis) => {
  const world = worldOf('##./...', { yAxis, cellSize: 32, metersPerUnit: 0.1 })
  const route = findRoute(world, world.centerOf({ column: 0, row: 1 }), world.centerOf({ column: 2, row: 0 }))
  expect(directions(world, route).slice(1, 3)).toEqual([
    { kind: 'forward', distance: 64, meters: 6.4, text: 'forward 6.4 m' },
    { kind: 'turn', side: 'left', degrees: 90, heading: yAxis === 'up' ? 90 : 270, text: 'turn left 90°' },
  ])
  expect(texts(world, route, { heading: yAxis === 'up' ? 100 : -100 })[0]).toMatch(/facing 10° left of north$/)
})

test('voxels have slopes and vertical moves', () => {
  const world = World.fromVoxels([['..'], ['..'], ['#.']])
  expect(texts(world, findRoute(world, at(0, 0), { x: 1, y: 0, z: 2 })).slice(1, -1)).toEqual([
    'forward 1.41 m, sloping up 45°',
    'straight up 1 m',
  ])
})

test('edges in line make one stretch, and text ids are named', () => {
  const graph = new Graph()
  for (const [x, id] of ['Dock', 7, 'Mill'].entries()) graph.addNode({ id, position: at(6 * x, 0) })
  graph.addEdge('Dock', 7)
  graph.addEdge(7, 'Mill')
  const route = findRoute(graph, 'Dock', 'Mill')
  expect(texts(graph, route)).toEqual(['start at Dock, facing east', 'forward 12 m', 'arrive at Mill'])
})

test('no route has no directions, and a partial one does not claim to arrive', () => {
  const world = worldOf('..#.')
  expect(directions(world, findRoute(world, at(0, 0), at(3, 0)))).toEqual([])
  expect(directions(world, findRoute(world, at(0, 0), at(3, 0), { closest: true })).at(-1).atGoal).toBe(false)
  expect(directions(world, findRoute(world, at(0, 0), at(0, 0))).map(({ kind }) => kind)).toEqual(['start', 'arrive'])
})

test('misuse is refused by name', () => {
  const world = worldOf('..')
  const route = findRoute(world, at(0, 0), at(1, 0))
  expect(errorOf(() => directions(route)).message).toMatch(/World or a Graph/)
  expect(errorOf(() => directions(world, route.points)).message).toMatch(/needs a Route/)
  expect(errorOf(() => directions(world, route, { heading: NaN })).code).toBe('invalid-option')
  expect(errorOf(() => directions(world, route, { facing: 0 })).code).toBe('unknown-option')
})

/** Follows the steps as a robot would, by their sides and amounts alone. */
function replay([start, ...steps], isYUp) {
  let position = { z: 0, ...start.position }
  let angle = (start.heading * Math.PI) / 180
  let length = 0
  for (const step of steps) {
    if (step.position && step.kind !== 'arrive') position = { z: 0, ...step.position }
    if (step.kind === 'vertical') position.z += step.way === 'up' ? step.distance : -step.distance
    if (step.kind === 'turn') {
      assert.ok(step.degrees > 1e-9 && step.degrees <= 180)
      angle += (((step.side === 'left') === isYUp(position) ? 1 : -1) * step.degrees * Math.PI) / 180
    }
    if (step.kind === 'forward') {
      const slope = ((step.slope ?? 0) * Math.PI) / 180
      position.x += step.distance * Math.cos(slope) * Math.cos(angle)
      position.y += step.distance * Math.cos(slope) * Math.sin(angle)
      position.z += step.distance * Math.sin(slope)
    }
    length += step.meters ?? 0
  }
  return { position, length }
}

test('replaying the steps ends on the goal, on every kind of map', () => {
  const kindsSeen = new Set()
  forSeeds(600, (random) => {
    const { map, spots, options } = randomMap(random)
    const smoothing = map instanceof Graph ? { canPass: () => random.chance(0.5) } : {}
    const query = random.chance(0.4) ? { ...options, ...smoothing, smooth: true } : options
    const route = findRoute(map, random.pick(spots), random.pick(spots), query)
    const steps = directions(map, route, { heading: random.pick([undefined, 720 * random.next() - 360]) })
    if (route.status !== 'found') return assert.deepEqual(steps, [])
    for (const { kind } of steps) kindsSeen.add(kind)
    const isYUp = ({ floor }) =>
      map instanceof World &&
      map.centerOf({ column: 0, row: 0, floor }).y > map.centerOf({ column: 0, row: 2, floor }).y
    const { position, length } = replay(steps, isYUp)
    const goal = { z: 0, ...route.points.at(-1) }
    for (const axis of ['x', 'y', 'z']) assertClose(position[axis], goal[axis], axis)
    assert.equal(position.floor, goal.floor)
    assertClose(length, route.length * map.metersPerUnit, 'the meters')
  })
  expect(kindsSeen.size).toBe(6)
})
