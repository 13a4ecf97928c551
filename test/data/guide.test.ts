import { expect, test } from 'vitest'
import { findRoute, guide, linkFloors, roomsOf, World } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { Visitor } from '../guide/visitor.js'
import { randomSource } from '../support/random.js'
import { dataPath } from './data-folder.js'

const MIRRORED = { left: 'right', right: 'left' }

const read = (floor) => loadWorld(dataPath('plans-labelled', `nsh-${floor}.pdf`), { plan: true })
const world = World.fromFloors({ 1: await read(1), 2: await read(2) })
linkFloors(world)
const plan = roomsOf(world)
const random = randomSource(1)
const rooms = world.places.filter(({ name }) => /^\d/.test(name))
const trips = Array.from({ length: 150 }, () => [random.pick(rooms), random.pick(rooms)])
  .map(([from, to]) => ({ to, ...guide(world, from, to) }))
  .filter(({ steps }) => steps.length > 1)

/** The share of trips that end by the goal's label, with no door between. */
function shareFound(retold = (step) => step) {
  const found = trips.filter(({ to, route, steps }) => {
    const visitor = new Visitor(world, plan, route.points[0])
    try {
      for (const { position, text, ...step } of steps) visitor.follow(retold(step))
    } catch {
      return false
    }
    return visitor.isAtHand(to.position, steps.at(-1).through === 'door' ? 12 : 2.5)
  })
  return found.length / trips.length
}

test('on two real floors, a visitor finds most rooms by the steps alone, and few by mirrored ones', () => {
  expect(trips.length).toBeGreaterThan(100)
  expect(shareFound()).toBeGreaterThan(0.85)
  expect(shareFound((step) => ({ ...step, side: MIRRORED[step.side] ?? step.side }))).toBeLessThan(0.15)
})

test('the trips have few steps', () => {
  expect(trips.filter(({ steps, meters }) => steps.length > 5 + meters / 10)).toEqual([])
})

test('a wheelchair gets into each lift on its own floor', () => {
  for (const { kind, position } of world.places) {
    if (kind !== 'lift') continue
    const { route } = guide(world, `${position.floor}600`, position, { stepFree: true })
    expect(route.legs.map(({ mode }) => mode)).toEqual(['walk'])
  }
})

test('only the shafts and stores that are drawn without a door cannot be reached', () => {
  const sealed = world.places.filter(({ position }) => findRoute(world, '1600', position).status !== 'found')
  expect(sealed.map(({ name }) => name).sort()).toEqual(
    '1201A 1600B 1600C 1600D 1900A 1900C 2600A 2600B 2900A 2900C 2901A 2922'.split(' '),
  )
})
