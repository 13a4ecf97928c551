import { expect, test } from 'vitest'
import { Crowd, generateMaze, Mind, World } from '../../src/index.js'
import { work } from '../../src/mind/work.js'
import { checkMindRoute, shortestFor } from '../support/mind-walks.js'
import { forSeeds } from '../support/random.js'

const strangerIn = (world, options = {}) => new Mind(world, { knowledge: 'none', ...options })
const isGroping = ({ why }) => why.sentences[0].includes('feels its way')

/** Each stretch of a journey from start to goal, and whether the mind was groping when it set out on that. */
function stretchesOf(mind) {
  const journey = mind.journey('start', 'goal')
  const stretches = []
  while (journey.status === 'walking') stretches.push({ gropes: isGroping(journey), ...journey.step() })
  return stretches
}

test.each([
  ['cells', {}, {}],
  ['cells that are too small for its body', { corridor: 2 }, { species: { like: 'human', width: 1.5 } }],
  ['polygons', { angle: 20 }, {}],
])('a stranger that gropes through a maze of %s arrives, clear of the walls', (_, shape, options) => {
  forSeeds(2, (random) => {
    const maze = generateMaze({ columns: 9, rows: 9, braid: 0.1, seed: random.between(1, 999), ...shape })
    const mind = strangerIn(maze, { sight: 3, ...options })
    const route = mind.walk('start', 'goal')
    checkMindRoute(mind, route, shortestFor(mind, 'start', 'goal'))
    expect(Number(/chose again, (\d+) times/.exec(route.why.sentences.join())[1])).toBeGreaterThan(8)
    expect(route.why.sentences.join()).not.toContain('lost')
  })
})

test('it sets out by districts, gropes later, and still pauses at the passages', () => {
  const stretches = stretchesOf(strangerIn(generateMaze({ columns: 12, rows: 12 })))
  const groped = stretches.filter(({ gropes }) => gropes)
  expect(stretches[0].gropes).toBe(false)
  expect(groped.length).toBeGreaterThan(10)
  expect(Math.max(...groped.map(({ length }) => length))).toBeLessThan(40)
})

test('a stranger with something to avoid keeps to its districts, which is several times the work', () => {
  const [plain, wary] = [{}, { avoid: ['dark'] }].map((options) => {
    const before = work.done
    const stretches = stretchesOf(strangerIn(generateMaze({ columns: 12, rows: 12 }), options))
    return { gropes: stretches.some(({ gropes }) => gropes), effort: work.done - before }
  })
  expect([plain.gropes, wary.gropes]).toEqual([true, false])
  expect(wary.effort).toBeGreaterThan(2 * plain.effort)
})

/** A zigzag of blind corners that wears out a stranger's patience, and then a yard. */
function yardAfterZigzag(yard, legend) {
  const zigzag = yard.map((_, row) => (row === 0 ? '.#..' : row === yard.length - 1 ? '...#' : '.#.#').repeat(8))
  const world = World.fromRows(
    yard.map((row, at) => zigzag[at] + row),
    { legend },
  )
  world.addPlace('start', { x: 0, y: 0 })
  world.addPlace('goal', { x: 31 + yard[0].length, y: 0 })
  return world
}

test('a groping stranger cuts no corner of mud', () => {
  const yard = ['...~~~~...', '...~~~~...', '...~~~~...', '...~~~~...', '..........']
  const world = yardAfterZigzag(yard, { '~': { name: 'mud', cost: 20 } })
  const [stretches, route] = [stretchesOf(strangerIn(world)), strangerIn(world).walk('start', 'goal')]
  expect(stretches.at(-1).gropes).toBe(true)
  expect(route.cost).toBeCloseTo(route.length, 6)
})

test('a groping stranger takes the link that is its only way on', () => {
  const world = yardAfterZigzag(Array(5).fill('....#....'))
  world.addLink({ from: { x: 35, y: 2 }, to: { x: 37, y: 2 }, kind: 'gate' })
  const mind = strangerIn(world)
  const route = mind.walk('start', 'goal')
  checkMindRoute(mind, route, shortestFor(mind, 'start', 'goal'))
  expect(route.legs.map(({ mode }) => mode)).toContain('gate')
})

test('a crowd that is saved while a stranger gropes goes on as it would have', () => {
  const maze = generateMaze({ columns: 9, rows: 9 })
  const crowd = new Crowd(maze)
  const id = crowd.add({ position: 'start', goal: 'goal', mind: strangerIn(maze, { sight: 2 }) })
  const run = (one, steps) => {
    for (let step = 0; step < steps; step++) one.step(0.1)
    return one.agent(id)
  }
  expect(run(crowd, 300).state).toBe('moving')
  const restored = Crowd.restore(maze, JSON.parse(JSON.stringify(crowd.save())))
  expect(run(restored, 150)).toEqual(run(crowd, 150))
  expect(run(crowd, 3000).state).toBe('arrived')
})
