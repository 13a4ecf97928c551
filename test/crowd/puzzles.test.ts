import { describe, expect, test } from 'vitest'
import { Crowd } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { hasSolution, randomPuzzle } from '../support/puzzles.js'
import { forSeeds } from '../support/random.js'
import { allArrive, crowdOf, DISC, distance, leastDistance, times, viewsOf } from './support.js'

const crowdIn = (rows, radius, ...ends) =>
  crowdOf(
    worldOf(rows),
    ends.map(([x, y, goalX, goalY]) => ({ ...DISC, radius, position: at(x, y), goal: at(goalX, goalY) })),
  )
const reversal = () => crowdIn('####.####/.........', 0.45, [0, 1, 5, 1], [1, 1, 3, 1], [4, 1, 1, 1], [7, 1, 0, 1])

describe('bodies that must change their order', () => {
  test('do so by a single niche, without overlapping', () => {
    const crowd = reversal()
    const gaps = []
    expect(allArrive(crowd, 120, () => gaps.push(leastDistance(crowd)))).toBe(true)
    expect(Math.min(...gaps)).toBeGreaterThan(0.8)
  })

  test.each([
    ['#####.#/####.../###..#./######.', [5, 1, 4, 2], [4, 1, 6, 2], [6, 1, 6, 1], [5, 0, 5, 0]],
    ['###.#../###...#/###.#.#/###.#../#####.#', [6, 3, 3, 3], [5, 0, 6, 0], [5, 2, 3, 0], [3, 2, 5, 2]],
  ])('do so in %s', (rows, ...ends) => {
    expect(allArrive(crowdIn(rows, 0.4, ...ends), 120)).toBe(true)
  })

  soak('do so in each small maze that a search over all joint cells solves', () => {
    forSeeds(40, (random) => {
      const puzzle = randomPuzzle(random, random.between(8, 13), 4, 0)
      const body = { speed: 2, radius: random.pick([0.3, 0.4, 0.45]) }
      const agents = puzzle.trips.map((trip) => ({ ...trip, ...body }))
      if (hasSolution(puzzle)) expect(allArrive(crowdOf(puzzle.newWorld(), agents), 200, undefined, 1)).toBe(true)
    })
  })

  test('go on bit for bit when they are restored meanwhile, even if one is removed', () => {
    const crowd = reversal()
    let restored = crowd
    for (let second = 0; second < 80; second += 2) {
      if (second === 66) for (const one of [crowd, restored]) one.remove(1)
      restored = Crowd.restore(crowd.world, JSON.parse(JSON.stringify(restored.save())))
      expect([restored.step(2), viewsOf(restored)]).toEqual([crowd.step(2), viewsOf(crowd)])
    }
    expect(allArrive(crowd, 120)).toBe(true)
  })
})

describe('one who leaves a link', () => {
  function linked(rows, ...ends) {
    const world = worldOf(rows)
    for (const [from, to] of ends) world.addLink({ kind: 'teleport', from: at(from, 1), to: at(to, 1), cost: 1 })
    return world
  }

  /** For each who leaves a link, the distance to the nearest other. */
  function gapsOnLeaving(crowd, seconds) {
    return times(20 * seconds, () =>
      crowd.step(0.05).flatMap(({ type, id }) => {
        if (type !== 'link-left') return []
        const others = [...crowd.ids].filter((other) => other !== id).map((other) => crowd.agent(other))
        const gaps = others.map(({ position, link }) =>
          link ? Infinity : distance(position, crowd.agent(id).position),
        )
        return Math.min(...gaps)
      }),
    ).flat()
  }

  test.each([{}, { hold: true }])('comes out beside one who stands there with %o', (options) => {
    const crowd = crowdOf(linked('...#..../...#..../...#....', [2, 4]), [
      { ...DISC, position: at(0, 1), goal: at(7, 1) },
      { ...DISC, position: at(4, 1), ...options },
    ])
    const [gap] = gapsOnLeaving(crowd, 6)
    expect(gap).toBeGreaterThan(0.75)
    expect(gap).toBeLessThan(2)
    expect(crowd.agent(0).state).toBe('arrived')
  })

  test('overlaps nobody when many come out into a passage', () => {
    const crowd = crowdOf(
      linked('....#############/....#............/....#############', [3, 5]),
      times(9, (id) => ({ ...DISC, speed: 1 + (id % 3), position: at(id % 3, Math.floor(id / 3)), goal: at(16, 1) })),
    )
    const gaps = gapsOnLeaving(crowd, 15)
    expect(gaps).toHaveLength(9)
    expect(Math.min(...gaps)).toBeGreaterThan(0.7)
  })

  test('waits on the link while there is no room', () => {
    const crowd = crowdOf(linked('...##/...#./...##', [2, 4]), [
      { ...DISC, position: at(0, 1), goal: at(4, 1) },
      { ...DISC, position: at(4, 1) },
    ])
    crowd.step(8)
    expect(crowd.agent(0)).toMatchObject({ state: 'waiting', link: { progress: 1 } })
    expect(crowd.agent(0).position.x).toBeLessThan(2.5)
    const restored = Crowd.restore(crowd.world, crowd.save())
    restored.remove(1)
    expect(restored.step(1).map(({ type }) => type)).toEqual(expect.arrayContaining(['link-left', 'arrived']))
  })

  test('gets over a landing between two links that another fills', () => {
    const crowd = crowdOf(linked('...###../...#.#../...###..', [2, 4], [4, 6]), [
      { ...DISC, position: at(0, 1), goal: at(7, 1) },
      { ...DISC, position: at(4, 1) },
    ])
    crowd.step(10)
    expect(crowd.agent(0).state).toBe('arrived')
  })
})
