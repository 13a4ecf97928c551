// Runs of simulated minutes, for any engine. Each gives a digest of every bit that it has read so far, at each of its
// checkpoints, so the first digest that differs tells when two engines parted.
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex } from '@noble/hashes/utils.js'
import { seededRandom } from '../../src/base/random.js'
import { readWorld } from '../../src/formats/index.js'
import {
  Crowd,
  directions,
  Explorers,
  findRoute,
  generateMaze,
  Mind,
  nearestFreeSpot,
  type Point,
  population,
  Swarm,
  traceWalls,
  Walkers,
  World,
} from '../../src/index.js'

const OFFICE = [
  '........#.......#.......',
  '........#.......#.......',
  '........................',
  '........#..~~~..#.......',
  '........#..~~~..#.......',
  '###..######.########..##',
  '........................',
  '.....#......#......#....',
  '........................',
  '####.#######..######.###',
  '......#.........#.......',
  '......#.........#.......',
  '........................',
  '......#.........#.......',
]
const DOOR = { x: 11, y: 5 }
const PILLAR = [
  { x: 8.1, y: 6.7 },
  { x: 9.3, y: 6.4 },
  { x: 8.8, y: 7.6 },
]

/** What a run reads, in the order of time. It yields once for each checkpoint. */
type Run = () => Iterable<unknown> | AsyncIterable<unknown>

function office(options = {}): World {
  return World.fromRows(OFFICE, { legend: { '~': { name: 'mud', cost: 2.5 } }, ...options })
}

function spotsIn(world: World): () => Point {
  const random = seededRandom(7)
  return () => nearestFreeSpot(world, { x: 23 * random(), y: 13 * random() }, { radius: 0.3 }) as Point
}

function cellsIn(world: World): () => Point {
  const random = seededRandom(7)
  const open = OFFICE.flatMap((line, row) => [...line].flatMap((cell, column) => (cell === '#' ? [] : { column, row })))
  return () => world.centerOf(open[Math.floor(random() * open.length)])
}

/** Sends agents from spot to spot for two minutes, while a door shuts and opens. Yields each second's steps. */
function* roam(group: Crowd | Walkers | Explorers, world: World, spot: () => Point, stepsPerSecond: number) {
  const door = world.centerOf({ column: DOOR.x, row: DOOR.y })
  for (let second = 0; second < 120; second++) {
    if (second % 15 === 0) world.setTerrain(door, second % 30 === 0 ? 'ground' : 'wall')
    const steps = Array.from({ length: stepsPerSecond }, () => {
      const events = group.step(1 / stepsPerSecond)
      for (const { type, id } of events) if (type === 'arrived') group.setGoal(id, spot())
      return [events, [...group.positions]]
    })
    yield [steps, Array.from(group.ids, (id) => group.agent(id))]
  }
}

function* crowd() {
  const world = office()
  const pillar = world.addObstacle(PILLAR)
  const spot = spotsIn(world)
  const crowd = new Crowd(world, { seed: 3 })
  for (let at = 0; at < 8; at++) {
    // More radii than get routes of their own, and two bodies on one spot.
    crowd.add({ position: at < 2 ? DOOR : spot(), goal: spot(), radius: 0.15 + 0.03 * at, turnRate: 6 })
    crowd.add({ position: spot(), goal: spot(), species: 'human' })
  }
  for (const traits of population(3, { seed: 5 }))
    crowd.add({ position: spot(), goal: spot(), mind: new Mind(world, traits) })
  for (const second of roam(crowd, world, spot, 20)) {
    if (Math.round(crowd.time) % 25 === 0) world.moveObstacle(pillar, { x: 0.37, y: 0.05 })
    yield second
  }
}

function* walkers() {
  for (const world of [office(), office({ hex: 'odd-rows' })]) {
    const spot = cellsIn(world)
    const walkers = new Walkers(world, { seed: 3 })
    for (let at = 0; at < 24; at++) walkers.add({ position: spot(), goal: spot(), speed: 1 + at / 40 })
    yield* roam(walkers, world, spot, 5)
  }
}

function* explorers() {
  const world = office()
  const spot = cellsIn(world)
  const explorers = new Explorers(world)
  for (const sensor of ['touch', 'sonar', 'laser', 'camera'] as const) {
    explorers.add({ position: spot(), goal: spot(), sensor })
    explorers.add({ position: spot(), goal: spot(), sensor, team: 'red', speed: 1.7 })
  }
  yield* roam(explorers, world, spot, 5)
}

function* minds() {
  const world = office()
  world.addObstacle(PILLAR)
  const spot = spotsIn(world)
  const minds = population(3, { seed: 2 }).map((traits) => new Mind(world, { ...traits, knowledge: 'none', sight: 6 }))
  for (let trip = 0; trip < 6; trip++) {
    world.setTerrain(DOOR, trip % 2 === 0 ? 'ground' : 'wall')
    for (const mind of minds) {
      mind.feel('fear', 0.4, spot())
      mind.wait(17 * trip * trip * trip)
      const { points, length, duration, why } = mind.walk(spot(), spot())
      yield [points, length, duration, why.sentences, mind.saveMemory()]
    }
  }
}

function* swarm() {
  const swarm = new Swarm(generateMaze({ columns: 12, rows: 12, braid: 0.3 }), { from: 'start', to: 'goal', agents: 6 })
  for (let status = 'exploring'; status === 'exploring'; ) {
    status = swarm.step(20)
    yield [status, swarm.agents, swarm.route?.points]
  }
}

/** Walls from degrees and from pixels, and routes between them. */
async function* maps() {
  const random = seededRandom(11)
  const ring = (...corners: number[][]) => [...corners, corners[0]].map(([x, y]) => [10 + x / 1e4, 50 + y / 1e4])
  const ponds = Array.from({ length: 30 }, (_, at) => {
    const [x, y] = [2 + 3 * (at % 6), 2 + 3 * Math.floor(at / 6)]
    return ring([x + random(), y], [x + 2, y + random()], [x + random(), y + 2])
  })
  const coordinates = [ring([0, 0], [22, 0], [22, 19], [0, 19]), ...ponds]
  const park = await readWorld(JSON.stringify({ type: 'Polygon', coordinates }))
  const [width, height] = [96, 96]
  const isInk = (x: number, y: number) => (x + 0.37 * y) % 24 < 4 && (y + 0.21 * x) % 40 > 14
  const data = Uint8ClampedArray.from({ length: 4 * width * height }, (_, at) =>
    at % 4 < 3 && isInk((at >> 2) % width, Math.floor(at / 4 / width)) ? 0 : 255,
  )
  const picture = await readWorld({ width, height, data }, { outside: 'open' })
  for (const world of [park, picture]) {
    const spot = () => ({ x: 90 * random(), y: 90 * random() })
    yield traceWalls(world, { tolerance: 1 })
    for (let trip = 0; trip < 10; trip++) {
      const route = findRoute(world, spot(), spot(), { movement: 'any-angle', radius: 1.3, closest: true })
      yield [route.points, route.length, route.points.length > 0 && directions(world, route)]
    }
  }
}

const RUNS = { crowd, walkers, explorers, minds, swarm, maps } satisfies Record<string, Run>

export type Digests = Record<keyof typeof RUNS, string[]>

export async function digestsOfRuns(): Promise<Digests> {
  const digests: Record<string, string[]> = {}
  for (const [name, run] of Object.entries<Run>(RUNS)) {
    const hash = sha256.create()
    digests[name] = []
    for await (const reading of run()) {
      hash.update(new TextEncoder().encode(JSON.stringify(reading, keepingEveryBit)))
      digests[name].push(bytesToHex(hash.clone().digest()))
    }
  }
  return digests as Digests
}

/** JSON tells all numbers apart but for -0 and those that are not finite. */
function keepingEveryBit(_key: string, value: unknown): unknown {
  if (Object.is(value, -0)) return '-0'
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value
}
