import { describe, expect, it } from 'vitest'
import { fingerprintOf } from '../../src/formats/prepared/fingerprint.js'
import { findRoute, Graph, World } from '../../src/index.js'
import { editAtRandom, randomPoint, randomWorld } from '../support/changing-world.js'
import { randomSource } from '../support/random.js'
import { imagesOf, mockPool } from './mock-pool.js'

const RUNS = Number(process.env.PROPERTY_RUNS ?? 1)
const FRAMES = [
  { cellSize: 0.05, origin: { x: -3, y: 7 }, yAxis: 'up' },
  { axes: { column: { x: 16, y: 8 }, row: { x: -16, y: 8 } } },
  { hex: 'even-columns', cellSize: 32 },
  {},
]

function anyWorld(random) {
  if (random.chance(0.5)) return random.chance(0.2) ? randomWorld(random).inCells() : randomWorld(random)
  const isVoxels = random.chance(0.25)
  const size = { columns: 9, rows: 7, ...(isVoxels && { layers: 3 }) }
  return World.fromCallback(size, () => Number(random.chance(0.2)), isVoxels ? {} : random.pick(FRAMES))
}

function worldGame(random) {
  const world = anyWorld(random)
  const isVoxels = world.kind === 'voxel'
  const point = () => ({ ...randomPoint(world, random), ...(isVoxels && { z: random.between(0, 2) }) })
  const name = () => random.pick(['Inn', 'Well'])
  const edits = [
    () => isVoxels || editAtRandom(world, random),
    () => world.setTerrain(point(), random.pick(world.terrains).name),
    (corner = point()) =>
      world.fillTerrain(corner, { ...point(), floor: corner.floor }, random.pick(world.terrains).name),
    (from = point()) =>
      world.setBoundary(
        from,
        world.centerOf({ ...world.cellAt(from), row: world.cellAt(from).row + 1 }),
        random.pick(['one-way', 'open', 'wall']),
      ),
    () =>
      world.defineTerrain({
        name: random.pick(['mud', 'ice']),
        cost: random.pick([0.5, 3, Infinity]),
        height: random.pick([2, Infinity]),
      }),
    () =>
      world.addLink({
        kind: random.pick(['rope', 'lift']),
        from: point(),
        to: point(),
        oneWay: true,
        cost: random.pick([0, undefined]),
      }),
    (place = name()) =>
      world.places.some((known) => known.name === place) ? world.removePlace(place) : world.addPlace(place, point()),
  ]
  const end = () => (random.chance(0.4) && world.places.length > 0 ? random.pick(world.places).name : point())
  const options = [
    {},
    {},
    { closest: true },
    { movement: 'any-angle' },
    { movement: 'orthogonal' },
    { forbid: ['rope'] },
    { radius: 0.3 * world.cellSize },
    { budget: 3 },
    { blocked: [point(), point(), point()] },
    { blocked: [point(), point(), 'Inn'], closest: true },
  ]
  return { map: world, edits, end, options }
}

function graphGame(random) {
  const graph = new Graph({ directed: random.chance(0.5) })
  // Few distinct lengths make many ties, which only the same slots and order break alike.
  const position = () => ({ x: random.between(0, 3), y: random.between(0, 3) })
  const node = () => random.pick(graph.nodes()).id
  let names = 0
  const addNode = () =>
    graph.addNode({ id: random.chance(0.3) ? `n${names++}` : undefined, position: position(), data: () => 'no clone' })
  const join = (from = node(), to = node()) => {
    const edge = { cost: random.pick([1, 1, null]), terrain: random.pick(graph.terrains.slice(1)).name }
    if (!graph.hasEdge(from, to)) graph.addEdge(from, to, edge)
    else if (random.chance(0.5)) graph.updateEdge(from, to, edge)
    else graph.removeEdge(from, to)
  }
  const edits = [
    addNode,
    join,
    join,
    (edge = random.pick(graph.edges())) => edge && join(edge.from, edge.to),
    () => graph.nodeCount > 2 && graph.removeNode(node()),
    () => graph.updateNode(node(), { position: position() }),
    () => graph.defineTerrain({ name: 'mud', cost: random.pick([1, 2]) }),
  ]
  const hub = addNode()
  for (let count = random.pick([8, 45]); count > 0; count--) join(hub, addNode())
  for (let count = 0; count < 50; count++) random.pick(edits)()
  const end = () => (random.chance(0.2) ? position() : random.chance(0.05) ? 'nowhere' : node())
  return {
    map: graph,
    edits,
    end,
    options: [{}, { algorithm: 'depth-first' }, { algorithm: 'a-star' }, { closest: true }],
  }
}

const outcomeOf = async (work) => {
  try {
    // How many nodes a search expands depends on what earlier ones left behind.
    return { ...(await work()), expanded: 0 }
  } catch ({ name, code, message }) {
    return { name, code, message }
  }
}

async function play({ map, edits, end, options }, random, deathRate) {
  const { pool, threads } = mockPool(map, {
    random,
    dies: ({ questions }) => questions.length !== 1 && random.chance(deathRate),
  })
  const [answers, expected] = [[], []]
  for (let turn = 0; turn < 8; turn++) {
    for (let count = random.between(0, 3); count > 0; count--) random.pick(edits)()
    for (let count = random.between(0, 5); count > 0; count--) {
      const query = [end(), random.chance(0.2) ? [end(), end()] : end(), random.pick(options)]
      answers.push(outcomeOf(() => pool.findRoute(...query)))
      expected.push(outcomeOf(() => findRoute(map, ...query)))
    }
    if (random.chance(0.3)) await answers.at(-1)
  }
  expect(await Promise.all(answers)).toStrictEqual(await Promise.all(expected))
  await pool.findRoute(...(map instanceof World ? [{ x: 0, y: 0 }, []] : [map.nodes()[0].id, []]))
  expect(threads.flatMap(({ server }) => (server.map ? [fingerprintOf(server.map)] : []))).toContainEqual(
    fingerprintOf(map),
  )
  for (const thread of threads) expect(imagesOf(thread).length).toBeLessThanOrEqual(1)
}

describe('a pool answers as findRoute did at the call, while the map is edited and workers die', () => {
  it.each([
    ['worlds', worldGame, 12],
    ['graphs', graphGame, 6],
  ])('on %s', async (_, makeGame, runs) => {
    for (let seed = 1; seed <= runs * RUNS; seed++) {
      const random = randomSource(seed)
      await play(makeGame(random), random, seed % 2 === 0 ? 0.5 : 0)
    }
  })
})
