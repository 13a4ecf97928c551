import assert from 'node:assert/strict'
import { findRoute, prepare, World } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'

// Small maps fit the core's table whole. These are large enough to be contracted, and the last to need landmarks.
soak.each([
  [120, 0.1],
  [150, 0.35],
  [300, 0.12],
])('preparing a %i-cell map with %f of it wall never changes a cost', (side, scatter) => {
  for (const travel of [{}, { movement: 'orthogonal' }, { cutCorners: true }]) {
    forSeeds(1, (random) => {
      const world = World.fromCallback({ columns: side, rows: side }, () => random.chance(scatter))
      const point = () => ({ x: random.between(0, side - 1), y: random.between(0, side - 1) })
      const queries = Array.from({ length: 150 }, () => [point(), random.chance(0.8) ? point() : [point(), point()]])
      const costs = () => queries.map(([from, to]) => findRoute(world, from, to, { ...travel, closest: true }).cost)
      const unprepared = costs()
      prepare(world, travel)
      for (const [at, cost] of costs().entries()) assertClose(cost, unprepared[at], `the cost of query ${at}`)
      assert.ok(unprepared.some((cost) => cost > side / 2))
    })
  }
})

soak('a prepared search sees corners that are hundreds of cells away', () => {
  forSeeds(2, (random) => {
    const side = 800
    const point = () => ({ x: random.between(0, side - 1), y: random.between(0, side - 1) })
    const world = World.fromMatrix(Array.from({ length: side }, () => new Uint8Array(side)))
    for (let count = 0; count < 5; count++) {
      const { x, y } = point()
      world.fillTerrain({ x, y }, count % 2 ? { x: x + 300, y } : { x, y: y + 300 }, 'wall')
    }
    const travel = random.pick([{}, { movement: 'orthogonal' }])
    const queries = Array.from({ length: 200 }, () => [point(), point()])
    const costs = () => queries.map((ends) => findRoute(world, ...ends, { ...travel, closest: true }).cost)
    const unprepared = costs()
    prepare(world, travel)
    for (const [at, cost] of costs().entries()) assertClose(cost, unprepared[at], `the cost of query ${at}`)
  })
})
