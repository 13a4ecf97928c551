/** A run that is saved and restored at any moment goes on like one that never was. */
import { describe, expect, test } from 'vitest'
import { openArchive, sealArchive } from '../../src/agents/saved/envelope.js'
import { Archive } from '../../src/base/archive.js'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { findRoute, prepare, Walkers, World } from '../../src/index.js'
import { at, errorOf, worldOf } from '../support/ascii.js'
import { runsOf, soak } from '../support/depth.js'
import { RandomLattice } from '../support/lattice-model.js'
import { randomSource } from '../support/random.js'
import { rooms, scene, statesOf, stepsToSettle, viewsOf } from './support.js'

const FRAME = 1 / 60
const ROUNDS = Number(process.env.PROPERTY_RUNS ?? 1)
const throughJson = (data) => JSON.parse(JSON.stringify(data))
const fromFile = async (world) => readWorld((await writeWorld(world)).bytes)

const roomsOfSide = (side) => (random) => ({
  world: rooms(side, true),
  count: 24,
  steps: 40,
  unit: 30,
  spot: () => at(random.between(0, side - 1), random.between(0, side - 1)),
  seconds: () => FRAME,
  edit() {
    const door = at(10 * random.between(0, side / 10 - 1), 10 * random.between(0, side / 10 - 1) + 5)
    if (random.chance(0.1)) this.world.addLink({ kind: 'teleport', from: this.spot(), to: this.spot() })
    else this.world.fillTerrain(door, at(door.x, random.pick([door.y, side - 1])), random.pick(['wall', 'ground']))
  },
})

/** Each stage has a `world` that may be exchanged, a `spot` in it, an `edit`, and the length of a step. */
const STAGES = {
  'a small world of any kind': (random) => {
    const model = new RandomLattice(random, { smallest: 3 })
    if (random.chance(0.2)) model.world.defineTerrain({ name: 'road', cost: 0 })
    const edit = model.edit.bind(model)
    return Object.assign(model, {
      count: Math.min(20, model.centers.length >> 1),
      steps: 25,
      unit: model.cellSize,
      spot: () => random.pick(model.centers),
      seconds: () => random.pick([0, 0.4, 1, 1]),
      edit: () => (random.chance(0.1) ? model.repriceTerrain() : edit()),
    })
  },
  'a large map, on which searches pause': roomsOfSide(260),
  'a map on which shared tables pause': roomsOfSide(100),
  'a hall with a jammed way out': (random) => ({
    world: World.fromCallback(
      { columns: 70, rows: 70 },
      ({ column, row }) => (column >= 60 && row !== 35 ? 'wall' : 'ground'),
      {
        legend: { mud: { cost: 3 }, road: { cost: 0.5 } },
      },
    ),
    count: 16,
    steps: 40,
    unit: 60,
    spot: () =>
      random.chance(0.5) ? at(random.between(60, 69), 35) : at(random.between(55, 59), random.between(33, 37)),
    seconds: () => FRAME,
    edit() {
      this.world.setTerrain(at(random.between(40, 58), random.between(25, 45)), random.pick(['wall', 'mud']))
    },
  }),
  'polygons with narrow doors': (random) => {
    const box = (x, y, width, height) => [at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height)]
    const world = World.fromPolygons(box(0, 0, 40, 30))
    for (const wall of [box(19, 0, 2, 14.9), box(19, 15, 2, 15)]) world.addObstacle(wall)
    for (const name of ['mud', 'road']) world.defineTerrain({ name, cost: 2 })
    return {
      world,
      count: 8,
      steps: 20,
      unit: 10 * world.cellSize,
      spot: () => at(40 * random.next(), 30 * random.next()),
      seconds: () => 0.5,
      edit() {
        const { x, y } = this.spot()
        this.world.addObstacle(box(0.9 * x, 0.9 * y, 2, 1))
      },
    }
  },
}

/** Plays a seeded game, and returns all that it saw. `interrupt` may exchange the walkers between any two calls. */
async function play(makeStage, seed, interrupt) {
  const random = randomSource(seed)
  const stage = makeStage(random)
  const { unit } = stage
  let walkers = new Walkers(stage.world, { seed, movement: random.pick(['orthogonal', 'diagonal']), costs: { mud: 2 } })
  const meeting = stage.spot()
  const anyOf = () => random.pick(walkers.ids)
  const anyOptions = () => ({
    speed: random.pick([1, 1, 0.6]) * unit,
    wander: random.pick([0, 0, 1]),
    within: random.pick([0, 0, 1.5 * stage.world.cellSize]),
    priority: random.between(0, 1),
    hold: random.chance(0.1),
    layers: random.pick([undefined, undefined, [1], [0, 1]]),
    forbid: random.pick([undefined, undefined, ['mud'], ['stairs']]),
    speeds: random.pick([undefined, undefined, undefined, { mud: 0.5, teleport: 0 }]),
    ...random.pick([{ goal: meeting }, { goal: stage.spot() }, { goal: [stage.spot(), meeting] }]),
  })
  const add = () => walkers.add({ position: stage.spot(), ...anyOptions() })
  const calls = [
    add,
    () => walkers.count > 2 && walkers.remove(anyOf()),
    () => walkers.update(anyOf(), anyOptions()),
    () => walkers.update(anyOf(), { directions: [{ kind: 'forward', distance: 4 * stage.world.cellSize }] }),
    () => walkers.setGoal(anyOf(), stage.spot()),
    () => walkers.setPosition(anyOf(), stage.spot()),
    () => walkers.patrol(anyOf(), [stage.spot(), stage.spot()]),
    () => walkers.sendGroup(walkers.ids.slice(0, 3), stage.spot()),
    () => {
      const rally = { goal: stage.spot(), within: 0, forbid: undefined, speeds: undefined }
      for (const id of walkers.ids.slice(stage.count >> 1)) walkers.update(id, rally)
    },
    ...Array(6).fill(() => stage.edit()),
  ]
  const seen = []
  const call = (action) => {
    try {
      const result = action()
      if (action === add) seen.push(result)
    } catch (error) {
      if (error.code !== 'too-large') throw error
      seen.push(error.code)
    }
  }
  for (let left = stage.count; left > 0; left--) call(add)
  for (let step = 0; step < stage.steps && walkers.count > 0; step++) {
    for (let left = random.between(0, 3); left > 0; left--) {
      call(random.pick(calls))
      walkers = await interrupt(walkers, stage)
    }
    seen.push([step, walkers.step(stage.seconds()), walkers.time])
    walkers = await interrupt(walkers, stage)
    seen.push(viewsOf(walkers), walkers.planOf(anyOf()).flatMap(Object.values).join())
  }
  return seen
}

/** Plays on, builds and searches, and then undoes the edit, as a game that rolls back has done. */
function runAhead(walkers, world, random) {
  const { position } = walkers.agent(random.pick(walkers.ids))
  const terrain = world.terrainAt(position)
  const isPainted = world.obstacles.length === 0
  if (isPainted) world.setTerrain(position, 'wall')
  walkers.step(FRAME)
  findRoute(world, position, walkers.agent(walkers.ids[0]).position, { movement: 'diagonal', costs: { mud: 2 } })
  if (isPainted) world.setTerrain(position, terrain)
}

describe.each([
  ['a small world of any kind', 12, []],
  ['a large map, on which searches pause', 1, ['RouteJob']],
  ['a hall with a jammed way out', 2, ['DetourJob']],
  ['a map on which shared tables pause', 2, ['TableJob']],
  ['polygons with narrow doors', 1, []],
])('on %s', (name, runs, jobs) => {
  soak(
    'a run that is saved, rolled back and loaded at random moments is the same run',
    async () => {
      const pausedJobs = new Set()
      for (let seed = 1; seed <= runsOf(runs); seed++) {
        const random = randomSource(-seed)
        const interrupt = async (walkers, stage) => {
          if (random.chance(0.5)) return walkers
          const data = throughJson(walkers.save())
          if (random.chance(0.2)) return walkers
          for (const { job } of walkers.planner.queues) pausedJobs.add(job?.constructor.name)
          if (random.chance(0.15)) stage.world = await fromFile(stage.world)
          else if (random.chance(0.5)) runAhead(walkers, stage.world, random)
          const restored = Walkers.restore(stage.world, data)
          expect(restored.save().checksum).toBe(data.checksum)
          return restored
        }
        const expected = await play(STAGES[name], seed, (walkers) => walkers)
        const seen = await play(STAGES[name], seed, interrupt)
        for (const [at, item] of expected.entries()) expect(seen[at], `seed ${seed}, item ${at}`).toEqual(item)
      }
      expect([...pausedJobs]).toEqual(expect.arrayContaining(jobs))
    },
    120_000 * ROUNDS,
  )
})

test('a prepared world gives the same run', () => {
  const [plain, prepared] = [false, true].map((isPrepared) => {
    const world = rooms(120)
    if (isPrepared) prepare(world, { movement: 'diagonal' })
    const walkers = new Walkers(world)
    for (let id = 0; id < 100; id++) walkers.add({ position: at(5, 5 + id), goal: at(115, 115 - id), speed: 30 })
    for (let frame = 0; frame < 10; frame++) walkers.step(FRAME)
    return viewsOf(walkers)
  })
  expect(prepared).toEqual(plain)
})

describe('an edit just before the save', () => {
  test('still puts a walker out on its own side of the older walls', () => {
    const { world, walkers } = scene('.#a...')
    world.fillTerrain(at(2, 0), at(4, 0), 'wall')
    expect(Walkers.restore(world, walkers.save()).agent(0).position).toEqual(at(5, 0))
  })

  test('can still be undone unseen', () => {
    const { world, walkers } = scene('a.')
    world.setTerrain(at(0, 0), 'wall')
    const restored = Walkers.restore(world, walkers.save())
    world.setTerrain(at(0, 0), 'ground')
    expect([walkers, restored].map((each) => each.agent(0).position)).toEqual([at(0, 0), at(0, 0)])
  })
})

describe('restore refuses', () => {
  const { world, walkers } = scene('a...A/b...B')
  walkers.step()
  const data = throughJson(walkers.save())
  const codeOf = (given, on = world) => errorOf(() => Walkers.restore(on, given)).code

  test('another map, a later version, and the data of a crowd', () => {
    expect(codeOf(data, worldOf('..#../.....'))).toBe('wrong-map')
    expect(codeOf({ ...data, version: data.version + 1 })).toBe('unsupported')
    expect(errorOf(() => Walkers.restore(world, { ...data, format: 'wayfolk-crowd' })).message).toContain('Crowd')
  })

  test.each(Object.keys(data))('data whose %s is missing, changed or cut', (field) => {
    const value = data[field]
    for (const damaged of [undefined, typeof value === 'number' ? value + 1 : value.slice(0, -4)])
      expect(['broken-file', 'unknown-format', 'unsupported']).toContain(codeOf({ ...data, [field]: damaged }))
  })
})

test('walkers saved by a release that plans in another way set out anew from where they stand', () => {
  const { world, walkers } = scene('a.~.A/b....', {}, { a: { forbid: ['water'] }, b: { goal: at(1, 1) } })
  walkers.step()
  const archive = openArchive('wayfolk-walkers', world, walkers.save())
  const later = new Archive()
  later.number(archive.number(undefined) + 1)
  later.array(archive.numbers.subarray(1), archive.numbers.length - 1)
  later.texts.push(...archive.texts)
  const restored = Walkers.restore(world, sealArchive('wayfolk-walkers', world, later))
  expect([restored.positions, statesOf(restored)]).toEqual([walkers.positions, ['moving', 'arrived']])
  expect(restored.step(4)).toEqual([])
  expect(stepsToSettle(restored)).toBeLessThan(4)
})
