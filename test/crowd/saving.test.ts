import { readFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { Orders } from '../../src/agents/orders/orders.js'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import { Crowd, findRoute, Mind, prepare, World } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'
import { runsOf, soak } from '../support/depth.js'
import { forSeeds, randomSource } from '../support/random.js'
import { play, randomGame } from './random-game.js'
import { allArrive, box, crowdOf, DISC, distance, openFloor, times, viewsOf } from './support.js'

const stored = (crowd) => JSON.parse(JSON.stringify(crowd.save()))
const copyOf = async (world) => readWorld((await writeWorld(world)).bytes)
const bitsAfter = (crowd, seconds) => [
  crowd.step(seconds),
  crowd.time,
  [...crowd.ids],
  [...crowd.positions],
  [...crowd.states],
]

/** Steps a crowd, and beside it one that is restored anew from it before every `every`-th step, on a copy of its world. */
function expectSameRuns(crowd, newWorld, steps, every) {
  let restored = null
  for (let step = 0; step < steps; step++) {
    if (step % every === 0) restored = Crowd.restore(newWorld(), stored(crowd))
    expect(bitsAfter(restored, 0.05), `step ${step}`).toEqual(bitsAfter(crowd, 0.05))
  }
  expect(viewsOf(restored)).toEqual(viewsOf(crowd))
}

describe('a restored crowd goes on bit for bit', () => {
  soak.each(times(runsOf(5), (seed) => seed))(
    'in random game %i, on a world from a file, and the original goes on as if it had not been saved or asked',
    async (seed) => {
      const random = randomSource(seed)
      const game = randomGame(random)
      const crowds = times(2, () => new Crowd(game.newWorld(), { seed }))
      const [original, unsaved] = crowds
      for (const crowd of crowds) play(game.cast, crowd)
      for (let step = 0; step < 150; step++) {
        const moves = game.moves()
        for (const crowd of crowds) play(moves, crowd)
        if (step % 7 === 0) findRoute(original.world, game.spot(), game.spot(), { movement: 'any-angle' })
        if (step === 20) prepare(original.world, { movement: 'any-angle', radius: 0.35 })
        if (step === 1 || random.chance(0.03)) crowds[2] = Crowd.restore(await copyOf(original.world), stored(original))
        const [bits, ...others] = crowds.map((crowd) => bitsAfter(crowd, 0.05))
        for (const other of others) expect(other, `step ${step}`).toEqual(bits)
      }
      for (const crowd of [unsaved, crowds[2]]) expect(viewsOf(crowd)).toEqual(viewsOf(original))
    },
  )

  soak('after a rollback on its own world, whose later edits were undone', () => {
    forSeeds(2, (random) => {
      const game = randomGame(random)
      const crowd = new Crowd(game.newWorld())
      play(game.cast, crowd)
      crowd.step(1)
      const [data, where] = [crowd.save(), game.spot()]
      const name = crowd.world.terrainAt(where)
      const future = (one) => {
        one.world.setTerrain(where, 'wall')
        const bits = times(40, () => bitsAfter(one, 0.05))
        one.world.setTerrain(where, name)
        return bits
      }
      expect(future(crowd)).toEqual(future(Crowd.restore(crowd.world, data)))
    })
  })

  soak('in the middle of long searches for a route, a field and a plan', () => {
    const rooms = () =>
      World.fromCallback({ columns: 192, rows: 192 }, ({ column, row }) => {
        const [x, y] = [column % 8, row % 8]
        return (x === 7 && y !== 3) || (y === 7 && x !== 3)
      })
    const world = rooms()
    const crowd = crowdOf(world, [
      { position: at(2, 180), goal: at(180, 2), mind: new Mind(world) },
      { ...DISC, position: at(2, 100), goal: at(180, 98) },
      ...times(8, (id) => ({ ...DISC, position: at(id % 4, id >> 2), goal: at(186, 186) })),
    ])
    expect(crowd.step(0.05) && viewsOf(crowd).map(({ remaining }) => remaining)).toContain(Infinity)
    const copy = rooms()
    expectSameRuns(crowd, () => copy, 60, 3)
    expect(viewsOf(crowd).map(({ remaining }) => remaining)).not.toContain(Infinity)
  })

  soak('in the middle of a search round guards who shut its goal in, and for a way out by a link', () => {
    const world = openFloor(30)
    world.addLink({ kind: 'teleport', from: at(-25, 0), to: at(0, 0.5), cost: 40 })
    const guards = times(14, (id) => ({
      hold: true,
      radius: 0.5,
      position: at(2 * Math.cos(id * 0.45), 2 * Math.sin(id * 0.45)),
    }))
    const crowd = crowdOf(world, [{ ...DISC, speed: 6, position: at(-5, 0), goal: at(0, 0) }, ...guards])
    expectSameRuns(crowd, () => world, 400, 2)
    expect(crowd.agent(0).state).toBe('arrived')
  })

  soak('on a world that is not prepared as its own was, where many routes over the mud cost the same', () => {
    const muddy = () =>
      World.fromCallback(
        { columns: 50, rows: 50 },
        ({ column, row }) =>
          '~#....'[((column >> 2) ** 2 + 3 * (row >> 1) ** 2 + (column >> 2) * (row >> 1)) % 7] ?? '.',
        {
          legend: { '.': 'ground', '#': 'wall', '~': { name: 'mud', cost: 3 } },
        },
      )
    const world = muddy()
    prepare(world, { movement: 'any-angle', radius: DISC.radius })
    const crowd = crowdOf(
      world,
      times(30, (id) => ({ ...DISC, position: at(2, 3 + id), goal: at(47, 45 - id) })),
    )
    expectSameRuns(crowd, muddy, 40, 40)
  })

  test('though the caller has changed a species since, or an update was refused', () => {
    const [world, species] = [openFloor(), { speed: 1 }]
    const crowd = new Crowd(world)
    for (const speed of [1, 5])
      crowd.add({ position: at(0, speed), goal: at(15, speed), species: Object.assign(species, { speed }) })
    const before = crowd.save()
    expect(() => crowd.update(0, { forbid: ['nothing'] })).toThrow('nothing')
    expect(crowd.save()).toEqual(before)
    expectSameRuns(crowd, () => world, 20, 10)
  })

  test('with no agents, and gives no id twice', () => {
    const crowd = crowdOf(worldOf('...'), [{ position: at(0, 0) }])
    crowd.remove(0)
    expect(Crowd.restore(crowd.world, stored(crowd)).add({ position: at(0, 0) })).toBe(1)
  })
})

describe('a restored mind', () => {
  const hall = () => worldOf('........../....#...../....#...../..........')

  test('knows and feels what the saved one did, and is shared if that was', () => {
    const world = hall()
    const mind = new Mind(world, { knowledge: 'none', sight: 3, emotions: { fear: 0.8 } })
    const crowd = crowdOf(
      world,
      times(2, (id) => ({ mind, position: at(0, id), goal: at(9, 2 + id) })),
    )
    crowd.step(2)
    const restored = Crowd.restore(hall(), stored(crowd))
    expect(restored.mindOf(0)).toBe(restored.mindOf(1))
    expect(restored.mindOf(0).saveMemory()).toEqual(mind.saveMemory())
    expect(restored.mindOf(0).arousal).toBe(mind.arousal)
  })

  test.each([
    ['crowding', { crowding: ({ center }) => center.x / 10 }],
    ['filters', { filters: [{ name: 'low', keep: ({ passages }) => passages.every(({ y }) => y > 2) }, 'length'] }],
  ])('must be given its own %s again', (name, functions) => {
    const world = hall()
    const crowd = crowdOf(world, [{ mind: new Mind(world, functions), position: at(0, 1), goal: at(9, 1) }])
    crowd.step(0.5)
    expect(() => Crowd.restore(world, stored(crowd))).toThrow(`The mind of agent 0 had its own ${name}`)
    const restored = Crowd.restore(world, stored(crowd), { minds: () => functions })
    expect(bitsAfter(restored, 5)).toEqual(bitsAfter(crowd, 5))
  })
})

describe('data of version 1', () => {
  const file = JSON.parse(readFileSync(new URL('./crowd-version-1.json', import.meta.url), 'utf8'))
  const expectWhole = (crowd) => {
    expect(viewsOf(crowd).map(({ position }, id) => distance(position, file.positions[id]) < 1e-6)).toEqual(
      times(4, () => true),
    )
    expect(crowd.mindOf(2).arousal).toBeGreaterThan(0.5)
    crowd.remove(3)
    // The patrol goes on, and the one who may not take the gate goes round.
    const stops = crowd.step(30).filter(({ type, id }) => type === 'arrived' && id === 1)
    expect(stops.length).toBeGreaterThan(4)
    crowd.remove(1)
    expect(allArrive(crowd, 30)).toBe(true)
    expect(distance(crowd.agent(0).position, at(11, 0)) + distance(crowd.agent(2).position, at(10, 4))).toBeLessThan(
      0.1,
    )
  }

  test('opens whole', async () => expectWhole(Crowd.restore(await readWorld(file.world), file.crowd)))

  test('opens whole in a release whose agents move by other rules', async () => {
    const crowd = Crowd.restore(await readWorld(file.world), file.crowd)
    const { transfer } = Orders.prototype
    const otherRevision = vi.spyOn(Orders.prototype, 'transfer').mockImplementation(function (archive) {
      transfer.call(this, archive)
      archive.number(-1)
    })
    const data = crowd.save()
    otherRevision.mockRestore()
    expectWhole(Crowd.restore(crowd.world, data))
  })
})

describe('saved data is refused', () => {
  const world = worldOf('...../.....')
  const data = stored(crowdOf(world, [{ position: at(0, 0), goal: at(4, 1), forbid: ['door'] }]))
  const codeOf = (...given) => {
    try {
      return Crowd.restore(...given) && 'accepted'
    } catch (error) {
      return error.code
    }
  }

  test.each([
    ['another size', () => worldOf('..../....')],
    ['another cell', () => worldOf('..#../.....')],
    [
      'another link',
      (other = worldOf('...../.....')) => other.addLink({ kind: 'door', from: at(0, 0), to: at(3, 0) }) + 1 && other,
    ],
    ['another scale', () => Object.assign(worldOf('...../.....'), { metersPerUnit: 3 })],
  ])('on a map with %s', (_, make) => expect(codeOf(make(), data)).toBe('wrong-map'))

  test('on a map where a terrain hides what it did not', () => {
    const riverOf = (seeThrough) =>
      World.fromRows(['.~.'], { legend: { '~': { name: 'river', blocked: true, seeThrough } } })
    expect(codeOf(riverOf(false), new Crowd(riverOf(true)).save())).toBe('wrong-map')
  })

  test('by minds, on a map whose obstacles have other ids', () => {
    const yard = worldOf('...../...../.....')
    const crate = yard.addObstacle(box(2, 0, 3, 1))
    const saves = [{}, { mind: new Mind(yard) }].map((agent) =>
      crowdOf(yard, [{ ...agent, position: at(0, 0) }]).save(),
    )
    yard.removeObstacle(crate)
    yard.addObstacle(box(2, 0, 3, 1))
    expect(saves.map((saved) => codeOf(yard, saved))).toEqual(['accepted', 'wrong-map'])
  })

  test('if any field is missing or changed', () => {
    const flipped = (text, place) => text.slice(0, place) + (text[place] === 'A' ? 'B' : 'A') + text.slice(place + 1)
    const changes = [
      ...['map', 'texts', 'numbers', 'checksum'].flatMap((field) => [{ [field]: undefined }, { [field]: 7 }]),
      ...[0, 99, data.numbers.length - 6].map((place) => ({ numbers: flipped(data.numbers, place) })),
      { numbers: data.numbers.slice(0, -32) },
      { texts: data.texts.slice(1) },
      { texts: data.texts.map((text) => text.replace('door', 'lift')) },
    ]
    expect(new Set(changes.map((change) => codeOf(world, { ...data, ...change })))).toEqual(new Set(['broken-file']))
    expect(codeOf(world, data)).toBe('accepted')
  })

  test.each([
    [{ ...data, version: 2 }, 'has version 2'],
    [{ ...data, format: 'wayfolk-walkers' }, 'Use Walkers.restore'],
    [JSON.stringify(data), 'Use JSON.parse first'],
    [null, 'takes what save returned, not null'],
  ])('if it is something else: %#', (given, message) => expect(() => Crowd.restore(world, given)).toThrow(message))
})
