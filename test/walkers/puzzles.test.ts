import { afterEach, describe, expect, test, vi } from 'vitest'
import { faultsOfMove } from '../../bench/walkers/judge.js'
import { Tangle } from '../../src/agents/walkers/tangle.js'
import { Walkers } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { hasSolution, randomPuzzle } from '../support/puzzles.js'
import { forSeeds } from '../support/random.js'
import { statesOf, stepsToSettle, viewsOf } from './support.js'

afterEach(() => vi.restoreAllMocks())

function walkersOf(world, trips, options = { movement: 'orthogonal' }) {
  const walkers = new Walkers(world, options)
  for (const trip of trips) walkers.add(trip)
  return walkers
}

function stepLegally(walkers) {
  const before = walkers.positions
  walkers.step()
  expect(faultsOfMove(before, walkers.positions, (point) => walkers.world.terrainAt(point) !== 'wall')).toEqual([])
}

function allArrive(walkers, most) {
  const haveArrived = () => statesOf(walkers).every((state) => state === 'arrived')
  for (let left = most; left > 0 && !haveArrived(); left--) stepLegally(walkers)
  return haveArrived()
}

test('all arrive in just the small mazes that a search over all joint positions solves', () => {
  forSeeds(60, (random) => {
    const puzzle = randomPuzzle(random, random.between(6, 11), random.between(3, 5), 0)
    const trips = puzzle.trips.map((trip) => ({ ...trip, speed: random.pick([1, 1, 0.5]) }))
    const walkers = walkersOf(puzzle.newWorld(), trips)
    if (hasSolution(puzzle)) return expect(allArrive(walkers, 600)).toBe(true)
    walkers.step(600)
    const { positions } = walkers
    expect([walkers.step(7), walkers.positions]).toEqual([[], positions])
    expect(statesOf(walkers)).toContain('waiting')
    expect(statesOf(walkers)).not.toContain('moving')
  })
})

soak('all arrive in a maze of which they fill a quarter', () => {
  forSeeds(6, (random) => {
    const { newWorld, trips } = randomPuzzle(random, 72, 18, 0)
    expect(allArrive(walkersOf(newWorld(), trips), 3000)).toBe(true)
  })
})

describe('four who must reverse their order', () => {
  const trips = [0, 1, 2, 3].map((x) => ({ position: at(x, 1), goal: at(3 - x, 1) }))
  const withNiche = () => worldOf('####.####/.........')

  test.each([{ movement: 'orthogonal' }, { cutCorners: true }])('do so by one niche, with %o', (options) => {
    expect(stepsToSettle(walkersOf(withNiche(), trips, options))).toBeLessThan(Infinity)
  })

  test('go on bit for bit when they are restored at any step', () => {
    const solving = vi.spyOn(Tangle.prototype, 'solve')
    for (const world of [withNiche(), worldOf('##.######/.........')]) {
      const walkers = walkersOf(world, trips.concat({ position: at(8, 1), goal: at(4, 1) }))
      let restored = walkers
      for (let step = 0; step < 150; step++) {
        restored = Walkers.restore(world, JSON.parse(JSON.stringify(restored.save())))
        expect([restored.step(), viewsOf(restored)]).toEqual([walkers.step(), viewsOf(walkers)])
      }
    }
    expect(new Set(solving.mock.results.map(({ value }) => typeof value))).toEqual(new Set(['object', 'string']))
  })

  test.each([
    ['an edit', {}, (walkers) => walkers.world.setTerrain(at(4, 0), 'ground')],
    ['a guard that leaves', { hold: true }, (walkers) => walkers.remove(4)],
    ['a guard that may be pushed', { hold: true }, (walkers) => walkers.update(4, { hold: false })],
  ])('wait without searching, until %s opens the niche', (_, guard, open) => {
    const walkers = guard.hold
      ? walkersOf(worldOf('####.#######/............'), [...trips, { position: at(4, 0), ...guard }])
      : walkersOf(worldOf('#########/.........'), trips)
    walkers.step(400)
    const solving = vi.spyOn(Tangle.prototype, 'solve')
    walkers.step(1000)
    expect(solving).not.toHaveBeenCalled()
    expect(statesOf(walkers)).toContain('waiting')
    open(walkers)
    expect(stepsToSettle(walkers, 600)).toBeLessThan(Infinity)
  })

  test('are waiting if the niche is of no use, even where a range as a goal leaves that in doubt', () => {
    const walkers = walkersOf(worldOf('##.######/.........'), [
      ...trips.map((trip) => ({ ...trip, goal: at(8 - trip.position.x, 1) })),
      { position: at(8, 1), goal: at(0, 1), within: 1 },
    ])
    walkers.step(1500)
    expect(statesOf(walkers)).toContain('waiting')
    expect(statesOf(walkers)).not.toContain('moving')
  })

  test('move legally and arrive, whatever interrupts them', () => {
    forSeeds(30, (random) => {
      const walkers = walkersOf(worldOf('####.#######/............'), trips)
      walkers.step(random.between(32, 70))
      const [id, cell] = [random.between(0, 3), at(random.between(0, 8), 1)]
      const undo = random.pick([
        () => walkers.remove(id),
        () => walkers.setPosition(id, cell),
        () => walkers.setGoal(id, at(6, 1)),
        () => walkers.remove.bind(walkers, walkers.add({ position: cell, hold: true })),
        () => {
          walkers.world.setTerrain(cell, 'wall')
          return () => walkers.world.setTerrain(cell, 'ground')
        },
      ])()
      for (let step = 0; step < 20; step++) stepLegally(walkers)
      undo?.()
      expect(allArrive(Walkers.restore(walkers.world, walkers.save()), 600)).toBe(true)
    })
  })
})
