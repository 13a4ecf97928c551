import { describe, expect, test } from 'vitest'
import { Crowd, Mind, World } from '../../src/index.js'
import { at, errorOf, worldOf } from '../support/ascii.js'
import { allArrive, crowdOf, DISC, distance, openFloor, PERSON, times, twoRooms } from './support.js'

describe('a lone body', () => {
  test.each([1 / 240, 1 / 30, 0.37, 5])('stops on its goal with steps of %f s', (step) => {
    const crowd = crowdOf(twoRooms(1, 1), [{ ...DISC, position: at(-2, 2), goal: at(3, 3) }])
    expect(allArrive(crowd, 10, undefined, step)).toBe(true)
    crowd.step(step)
    expect(distance(crowd.agent(0).position, at(3, 3))).toBeLessThan(1e-6)
  })

  test.each([DISC, PERSON])('walks at its speed', (body) => {
    const crowd = crowdOf(openFloor(), [{ ...body, speed: 1.5, position: at(0, 0), goal: at(6, 8) }])
    crowd.step(2)
    expect(distance(crowd.agent(0).position, at(1.8, 2.4))).toBeLessThan(1e-9)
    expect(distance(crowd.agent(0).velocity, at(0.9, 1.2))).toBeLessThan(1e-9)
  })

  test('passes a gap of exactly its width without a halt, and no narrower one', () => {
    const agent = { ...DISC, position: at(-2, 3), goal: at(4, -3) }
    expect(allArrive(crowdOf(twoRooms(0.8, 2), [agent]), 5.5)).toBe(true)
    expect(crowdOf(twoRooms(0.79, 2), [agent]).step(1)).toEqual([{ type: 'blocked', id: 0 }])
  })

  test('goes to the nearest of several goals', () => {
    const crowd = crowdOf(worldOf('.#..../.#..../.#..../......'), [{ position: at(2, 0), goal: [at(0, 0), at(5, 0)] }])
    expect(allArrive(crowd, 5)).toBe(true)
    expect(distance(crowd.agent(0).position, at(5, 0))).toBeLessThan(1e-6)
  })

  test('keeps its detour round costly ground', () => {
    const world = worldOf('..~~~../..~~~../.......')
    const crowd = crowdOf(world, [{ position: at(0, 0), goal: at(6, 0) }])
    const check = () => {
      const { x, y } = crowd.agent(0).position
      if (x > 2 && x < 4) expect(y).toBeGreaterThanOrEqual(1.5)
    }
    expect(allArrive(crowd, 10, check)).toBe(true)
  })

  test('waits at a shut door, and resumes when it opens', () => {
    const world = worldOf('..#../...../..#..')
    const crowd = crowdOf(world, [{ position: at(0, 0), goal: at(4, 0) }])
    crowd.step(0.2)
    world.setTerrain(at(2, 1), 'wall')
    expect(crowd.step(3)).toEqual([{ type: 'blocked', id: 0 }])
    world.setTerrain(at(2, 1), 'ground')
    expect(crowd.step(6).map(({ type }) => type)).toEqual(['resumed', 'arrived'])
  })

  test('follows its mind', () => {
    const world = twoRooms(1, 1)
    expect(allArrive(crowdOf(world, [{ mind: new Mind(world), position: at(-3, 3), goal: at(4, 3) }]), 20)).toBe(true)
  })
})

test('bodies take a link to another floor, and do not meet those on other floors', () => {
  const world = World.fromFloors({ low: worldOf('......'), high: worldOf('......') })
  const on = (floor, x) => ({ x, y: 0, floor })
  world.addLink({ kind: 'stairs', from: on('low', 5), to: on('high', 5) })
  const crowd = crowdOf(world, [{ position: on('low', 0), goal: on('high', 3) }, { position: on('high', 1) }])
  crowd.step(10)
  expect(crowd.agent(0)).toMatchObject({ state: 'arrived', position: { floor: 'high' } })
  expect(crowd.agent(1).position).toEqual(on('high', 1))
})

test('positions and ids stay in step when an agent is removed', () => {
  const crowd = crowdOf(
    openFloor(),
    times(3, (id) => ({ position: at(id, 2 * id) })),
  )
  crowd.remove(0)
  expect([[...crowd.ids], [...crowd.positions]]).toEqual([
    [2, 1],
    [2, 4, 1, 2],
  ])
  expect(errorOf(() => crowd.agent(0))).toMatchObject({ code: 'unknown-agent' })
})

test('bad input is refused by name, and changes nothing', () => {
  const crowd = new Crowd(openFloor(2))
  for (const [name, value] of [
    ['radius', 0],
    ['radius', 9],
    ['speed', -1],
    ['within', Number.NaN],
  ])
    expect(errorOf(() => crowd.add({ position: at(0, 0), [name]: value })).message).toContain(name)
  for (const seconds of [-1, Number.NaN, Infinity])
    expect(errorOf(() => crowd.step(seconds)).message).toContain('seconds')
  expect([crowd.count, crowd.time]).toEqual([0, 0])
})
