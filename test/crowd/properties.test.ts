import { expect, test } from 'vitest'
import { HalfPlanes } from '../../src/agents/crowd/motion/half-planes.js'
import { PairFinder } from '../../src/agents/crowd/motion/pair-finder.js'
import { IntList } from '../../src/base/arrays.js'
import { Crowd, clearanceAt, World } from '../../src/index.js'
import { at } from '../support/ascii.js'
import { forSeeds, randomSource } from '../support/random.js'
import { allArrive, crowdOf, times } from './support.js'

const SIDE = 9
const cellOf = (random) => at(random.between(0, SIDE - 1), random.between(0, SIDE - 1))
/** The first row stays free, so that every body fits somewhere. */
const randomWorld = (random) =>
  World.fromRows(times(SIDE, (row) => times(SIDE, () => (row > 0 && random.chance(0.2) ? '#' : '.')).join('')))

function runUnderEdits(random, afterStep) {
  const world = randomWorld(random)
  const crowd = new Crowd(world, { seed: random.between(1, 99) })
  const radii = new Map()
  const spot = cellOf(random)
  const add = () => {
    const radius = random.pick([0.1, 0.25, 0.5])
    const kind = random.pick([{ goal: cellOf(random) }, { goal: spot, species: 'human' }, {}, { steered: true }])
    const id = crowd.add({
      position: random.chance(0.5) ? spot : cellOf(random),
      radius,
      speed: random.pick([0, 1, 3]),
      ...kind,
    })
    if (kind.steered) crowd.steer(id, at(random.between(-40, 40), random.between(-4, 4)))
    radii.set(id, radius)
  }
  times(12, add)
  for (let round = 0; round < 12; round++) {
    const id = random.pick([...crowd.ids])
    const { x, y } = random.chance(0.5) ? crowd.agent(id).position : cellOf(random)
    if (y > 0.5) world.setTerrain(at(x, y), random.pick(['wall', 'ground']))
    if (random.chance(0.3)) crowd.setPosition(id, spot)
    if (random.chance(0.3)) {
      crowd.remove(id)
      add()
    }
    crowd.step(random.pick([0, 1e-9, 1 / 60, 0.05, 0.3, 0.3, 5]))
    afterStep(crowd, radii)
  }
  return crowd
}

test('under random edits no body is in a wall, and no number is NaN', () => {
  forSeeds(8, (random) =>
    runUnderEdits(random, (crowd, radii) => {
      for (const id of crowd.ids) {
        const { position, velocity } = crowd.agent(id)
        expect(clearanceAt(crowd.world, position)).toBeGreaterThan(radii.get(id) - 1e-6)
        expect(Number.isFinite(velocity.x + velocity.y)).toBe(true)
      }
    }),
  )
})

test('the same seed gives the same run', () => {
  const run = () => [...runUnderEdits(randomSource(7), () => {}).positions]
  expect(run()).toEqual(run())
})

test('among random walls, all who have a way arrive', () => {
  forSeeds(8, (random) => {
    const world = randomWorld(random)
    const body = random.pick([{ radius: 0.3, speed: 2 }, { species: 'human' }])
    const free = times(SIDE * SIDE, (cell) => at(cell % SIDE, Math.floor(cell / SIDE))).filter(
      (cell) => world.terrainAt(cell) !== 'wall',
    )
    const goalOf = () => free.splice(random.between(0, free.length - 1), 1)[0]
    const crowd = crowdOf(
      world,
      times(10, () => ({ ...body, position: goalOf(), goal: goalOf() })),
    )
    for (const { type, id } of crowd.step(0.1)) if (type === 'blocked') crowd.remove(id)
    expect(allArrive(crowd, 120, undefined, 0.5)).toBe(true)
  })
})

test('nobody is pushed through a wall of no thickness', () => {
  forSeeds(4, (random) => {
    const world = World.fromRows(['....', '....'])
    for (const y of [0, 1]) world.setBoundary(at(1, y), at(2, y), 'wall')
    const crowd = crowdOf(world, [{ position: at(0, 0), steered: true }, ...times(14, () => ({ position: at(1, 0) }))])
    for (let step = 0; step < 20; step++) {
      crowd.steer(0, at(random.between(-50, 200), random.between(-50, 50)))
      crowd.step(0.05)
      for (const id of crowd.ids) expect(crowd.agent(id).position.x).toBeLessThan(1.25 + 1e-6)
    }
  })
})

test('the pair finder agrees with trying every pair, for mixed sizes, floors and far-flung discs', () => {
  const finder = new PairFinder()
  forSeeds(20, (random) => {
    const discs = times(80, () => {
      const far = random.pick([0, 0, -1e7])
      return [far + 30 * random.next(), 30 * random.next(), random.pick([0.01, 0.7, 1, 1.5, 9]), random.between(-1, 1)]
    })
    const pairs = new IntList()
    finder.find(Float64Array.from(discs.flat()), discs.length, pairs, new Float64Array(discs.length))
    const key = (a, b) => 100 * Math.max(a, b) + Math.min(a, b)
    const meet = (a, b) => a[3] >= 0 && a[3] === b[3] && Math.hypot(a[0] - b[0], a[1] - b[1]) < a[2] + b[2]
    const expected = discs.flatMap((disc, a) =>
      discs.slice(0, a).flatMap((other, b) => (meet(disc, other) ? key(a, b) : [])),
    )
    const found = times(pairs.length / 2, (pair) => key(pairs.items[2 * pair], pairs.items[2 * pair + 1]))
    expect(found.sort((a, b) => a - b)).toEqual(expected)
  })
})

test('a projection on half planes is allowed, and no allowed point is nearer', () => {
  forSeeds(40, (random) => {
    const planes = new HalfPlanes()
    const angles = times(5, () => (random.between(0, 11) * Math.PI) / 6)
    const limits = angles.map((angle) => [Math.cos(angle), Math.sin(angle), random.pick([0, random.next(), 1])])
    for (const limit of limits) planes.add(...limit)
    const draw = () => [4 * random.next() - 2, 4 * random.next() - 2]
    const wanted = draw()
    planes.project(...wanted)
    const isAllowed = ([x, y]) => limits.every(([nx, ny, limit]) => x * nx + y * ny <= limit + 1e-9)
    const gap = ([x, y]) => Math.hypot(x - wanted[0], y - wanted[1])
    expect(isAllowed([planes.x, planes.y])).toBe(true)
    expect(gap([planes.x, planes.y])).toBeLessThan(Math.min(...times(200, draw).filter(isAllowed).map(gap)) + 1e-9)
  })
})
