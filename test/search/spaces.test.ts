import assert from 'node:assert/strict'
import { describe, expect, test } from 'vitest'
import { findRoute, lineOfSight, pointAlong, routeCells, World } from '../../src/index.js'
import { at, errorOf, trace, worldOf } from '../support/ascii.js'
import { assertClose, checkRoute } from '../support/check-route.js'
import { forSeeds } from '../support/random.js'
import { RandomGrid } from '../support/random-grid.js'

const on = (floor, x, y) => ({ x, y, floor })

describe('voxels', () => {
  const corner = { x: 1, y: 1, z: 1 }

  test('have 26 or 6 neighbors, and cut no corner in any plane', () => {
    const world = World.fromVoxels([
      ['..', '..'],
      [
        [0, 0],
        [0, 0],
      ],
    ])
    const length = (options) => findRoute(world, at(0, 0), corner, options).length
    expect([world.size, world.kind]).toEqual([{ columns: 2, rows: 2, layers: 2 }, 'voxel'])
    expect([length({}), length({ movement: 'orthogonal' })]).toEqual([Math.sqrt(3), 3])
    world.setTerrain({ x: 0, y: 1, z: 1 }, 'wall')
    expect([length({}), length({ cutCorners: true })]).toEqual([1 + Math.SQRT2, Math.sqrt(3)])
  })

  test('keep a radius from walls above and below', () => {
    const world = World.fromCallback({ columns: 7, rows: 5, layers: 5 }, () => 0)
    world.fillTerrain({ x: 3, y: 0, z: 0 }, { x: 3, y: 4, z: 1 }, 'wall')
    const across = (radius) => findRoute(world, { x: 1, y: 2, z: 1 }, { x: 5, y: 2, z: 1 }, { radius })
    expect([0, 1.2].map((radius) => Math.max(...across(radius).points.map(({ z }) => z)))).toEqual([2, 3])
    world.fillTerrain({ x: 3, y: 0, z: 4 }, { x: 3, y: 4, z: 4 }, 'wall')
    expect(across(1.2).reason).toBe('too-narrow')
  })

  test('say what they cannot do', () => {
    const world = World.fromVoxels([['..']])
    expect(findRoute(world, at(0, 0), { x: 0, y: 0, z: 1 }).message).toMatch(/\(0, 0, 1\).*2 × 1 × 1/)
    expect(errorOf(() => findRoute(world, at(0, 0), { x: 0, y: 0, z: NaN })).code).toBe('invalid-point')
    expect(errorOf(() => findRoute(world, at(0, 0), at(1, 0), { footprint: { columns: 2, rows: 1 } })).code).toBe(
      'unsupported',
    )
    expect(errorOf(() => World.fromVoxels([['..'], ['..', '..']])).message).toMatch(/layer 1/)
  })

  test('a sealed goal is refused without covering the map', () => {
    const world = World.fromCallback({ columns: 60, rows: 60, layers: 60 }, () => 0)
    world.fillTerrain({ x: 50, y: 50, z: 50 }, { x: 52, y: 52, z: 52 }, 'wall')
    world.setTerrain({ x: 51, y: 51, z: 51 }, 'ground')
    const route = findRoute(world, at(0, 0), { x: 51, y: 51, z: 51 })
    expect(route.reason).toBe('no-connection')
    expect(route.expanded).toBeLessThan(5000)
  })
})

test.each([
  ['odd-rows', { column: 0, row: 1 }, 0.5, Math.sqrt(3) / 2],
  ['even-rows', { column: 0, row: 0 }, 0.5, 0],
  ['odd-columns', { column: 1, row: 0 }, Math.sqrt(3) / 2, 0.5],
  ['even-columns', { column: 0, row: 2 }, 0, 2.5],
])('hexagons in %s are shifted so, and a point lies in the nearest', (hex, cell, x, y) => {
  const world = worldOf('.../.../...', { hex })
  expect(world.centerOf(cell)).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) })
  for (let turn = 0; turn < 7; turn += 0.25) {
    expect(world.cellAt(at(x + 0.49 * Math.cos(turn), y + 0.49 * Math.sin(turn)))).toEqual(cell)
  }
})

describe('axes', () => {
  const isometric = { axes: { column: at(32, 16), row: at(-32, 16) }, origin: at(96, 0) }

  test('place cells as an isometric map does, and measure in world units', () => {
    const world = worldOf('.../.../...', isometric)
    expect([world.centerOf({ column: 0, row: 0 }), world.cellAt(at(150, 50))]).toEqual([
      at(96, 16),
      { column: 2, row: 0 },
    ])
    expect(findRoute(world, at(96, 16), at(96, 80)).length).toBeCloseTo(64)
    expect(findRoute(world, at(32, 48), at(160, 48))).toMatchObject({
      length: expect.closeTo(128),
      cost: expect.closeTo(128),
    })
  })

  test('keep a radius round in the world', () => {
    const stretched = { axes: { column: at(32, 0), row: at(0, 16) } }
    const fits = (rows, radius) =>
      findRoute(worldOf(rows, stretched), at(48, 24), at(48, 24), { radius }).status === 'found'
    expect([fits('#.#/#.#/#.#', 16), fits('#.#/#.#/#.#', 17), fits('###/.../###', 8), fits('###/.../###', 9)]).toEqual([
      true,
      false,
      true,
      false,
    ])
  })

  test('must not be parallel', () => {
    expect(errorOf(() => worldOf('.', { axes: { column: at(1, 1), row: at(2, 2) } })).message).toMatch(
      /different directions/,
    )
  })
})

describe('boundaries', () => {
  test('a thin wall blocks both ways, and a one-way step one', () => {
    const world = worldOf('../..')
    const both = () => [trace(findRoute(world, at(0, 0), at(1, 0))), trace(findRoute(world, at(1, 0), at(0, 0)))]
    world.setBoundary(at(0, 0), at(1, 0), 'wall')
    expect(both()).toEqual(['0,0 0,1 1,1 1,0', '1,0 1,1 0,1 0,0'])
    world.setBoundary(at(0, 0), at(1, 0), 'one-way')
    expect(both()).toEqual(['0,0 1,0', '1,0 1,1 0,1 0,0'])
    expect(world.boundaries).toEqual([{ from: at(0, 0), to: at(1, 0), kind: 'one-way' }])
    world.setBoundary(at(1, 0), at(0, 0), 'open')
    expect([both(), world.boundaries]).toEqual([['0,0 1,0', '1,0 0,0'], []])
    expect(errorOf(() => world.setBoundary(at(0, 0), at(1, 1), 'wall')).message).toMatch(/share no side/)
  })

  test('a gap between thin walls is too narrow for a large body', () => {
    const world = worldOf('....../....../....../....../......')
    for (const y of [0, 1, 3, 4]) world.setBoundary(at(2, y), at(3, y), 'wall')
    const through = (options) => findRoute(world, at(1, 1), at(4, 1), options).reason
    expect([{ radius: 0.5 }, { radius: 0.6 }].map(through)).toEqual([undefined, 'too-narrow'])
    expect(
      [
        [2, 1],
        [1, 2],
      ].map(([columns, rows]) => through({ footprint: { columns, rows } })),
    ).toEqual([undefined, 'too-narrow'])
  })

  test('a closed-off part is refused without a search', () => {
    const world = worldOf('......')
    world.setBoundary(at(3, 0), at(2, 0), 'one-way')
    expect([0, 1].map((x) => findRoute(world, at(x, 0), at(5, 0)).expanded)).toEqual([0, 0])
  })

  test('bodies move as on plain squares when the only thin wall lies between two walls', () => {
    forSeeds(80, (random) => {
      const grid = new RandomGrid(random, { largest: 12, scatter: 0.03 })
      if (grid.columns < 2) return
      grid.names[0].fill('wall', 0, 2)
      const world = grid.freshWorld()
      world.setBoundary(at(0, 0), at(1, 0), 'wall')
      const travel = { ...grid.travelOptions(), costs: undefined, radius: random.pick([0, 0.5, 0.6, 0.75, 1.5, 1.6]) }
      for (let count = 0; count < 6; count++) {
        const query = [grid.cell(), grid.cell(), { ...travel, fewestTurns: count === 0 }]
        const [route, plain] = [findRoute(world, ...query), findRoute(grid.freshWorld(), ...query)]
        assert.equal(route.reason, plain.reason)
        assertClose(route.cost ?? -1, plain.cost ?? -1, 'the cost')
        if (count === 0) assert.equal(route.points.length, plain.points.length)
        checkRoute(grid.model(travel), findRoute(world, query[0], query[1], { ...travel, smooth: true }), {
          smooth: true,
        })
      }
    })
  })
})

describe('floors, links and places', () => {
  function building() {
    const ground = worldOf('.....')
    ground.addPlace('Lobby', at(1, 0))
    const world = World.fromFloors({ ground, first: worldOf('.....') })
    world.addPlace('Office', on('first', 1, 0))
    const stairs = world.addLink({ kind: 'stairs', from: on('ground', 0, 0), to: on('first', 0, 0), cost: 3 })
    const lift = world.addLink({ kind: 'lift', from: on('ground', 4, 0), to: on('first', 4, 0) })
    return { world, stairs, lift }
  }

  test('a route lists both ends of a link, and a leg for it', () => {
    const { world, stairs } = building()
    const route = findRoute(world, 'Lobby', 'Office')
    expect(route).toMatchObject({
      points: [on('ground', 1, 0), on('ground', 0, 0), on('first', 0, 0), on('first', 1, 0)],
      legs: [
        { start: 0, end: 1, mode: 'walk' },
        { start: 1, end: 2, mode: 'stairs', link: stairs },
        { start: 2, end: 3, mode: 'walk' },
      ],
      length: 2,
      cost: 5,
    })
    expect(routeCells(world, route).map(({ column, floor }) => `${floor} ${column}`)).toEqual([
      'ground 1',
      'ground 0',
      'first 0',
      'first 1',
    ])
    expect(pointAlong(route, 1.5)).toEqual(on('first', 0.5, 0))
  })

  test('a step-free route forbids the stairs, and a link can be repriced, shut and removed', () => {
    const { world, stairs, lift } = building()
    const linkTaken = (options) => findRoute(world, 'Lobby', 'Office', options).legs[1]?.mode
    expect([{ forbid: ['stairs'] }, { costs: { stairs: 9 } }, { forbid: ['jump'] }].map(linkTaken)).toEqual([
      'lift',
      'lift',
      'stairs',
    ])
    world.updateLink(stairs, { open: false })
    expect(linkTaken()).toBe('lift')
    world.removeLink(lift)
    expect(findRoute(world, 'Lobby', 'Office').message).toBe(
      'No way leads from the start "Lobby" at (1, 0) on floor "ground" to the goal "Office" at (1, 0) on floor "first".',
    )
  })

  test('the stairs may be forbidden where there are none', () => {
    expect(findRoute(worldOf('..'), at(0, 0), at(1, 0), { forbid: ['stairs'] }).status).toBe('found')
  })

  test('floors are copies, and places of one name are all kept', () => {
    const plan = worldOf('..')
    plan.addPlace('WC', at(1, 0))
    const world = World.fromFloors({ a: plan, b: plan })
    world.setTerrain(on('b', 0, 0), 'wall')
    expect([plan.terrainAt(at(0, 0)), world.terrainAt(on('a', 0, 0)), world.terrainAt(on('b', 0, 0))]).toEqual([
      'ground',
      'ground',
      'wall',
    ])
    expect(world.places.map(({ name }) => name)).toEqual(['WC', 'WC'])
    expect(world.locate('WC (b)')).toEqual(on('b', 1, 0))
  })

  test.each([
    [(world) => findRoute(world, 'Lobby', 'Roof'), 'unknown-place', /"Roof".*"Lobby"/],
    [(world) => findRoute(world, 'Lobby', on('attic', 0, 0)), 'unknown-floor', /"attic".*"first"/],
    [(world) => world.addLink({ kind: 'jump', from: 'Lobby', to: at(9, 9) }), 'invalid-point', /\(9, 9\)/],
    [(world) => world.updateLink(0, { cost: -1 }), 'invalid-cost', /negative/],
    [(world) => findRoute(world, 'Lobby', 'Office', { speeds: { ramp: 2 } }), 'unknown-terrain', /"ramp"/],
    [(world) => world.removeLink(7), 'unknown-link', /7/],
    [(world) => world.addPlace('Lobby', at(0, 0)), 'duplicate', /already/],
    [
      () => World.fromFloors({ a: worldOf('~'), b: worldOf('~', { legend: { '~': { name: 'water' } } }) }),
      'invalid-cost',
      /"water"/,
    ],
  ])('misuse throws and changes nothing: %#', (misuse, code, message) => {
    const { world } = building()
    expect(errorOf(() => misuse(world))).toMatchObject({ code, message: expect.stringMatching(message) })
    expect([world.links, world.places]).toEqual([building().world.links, building().world.places])
  })
})

describe('lineOfSight', () => {
  test('grazes a corner, but slips between no two and passes no thin wall', () => {
    expect(['.#/..', '.#/#.', '../.#'].map((rows) => lineOfSight(worldOf(rows), at(0, 0), at(1, 1)))).toEqual([
      true,
      false,
      true,
    ])
    const world = worldOf('...')
    world.setBoundary(at(1, 0), at(0, 0), 'one-way')
    expect([lineOfSight(world, at(0, 0), at(2, 0)), lineOfSight(world, at(0, 0), at(3, 0))]).toEqual([true, false])
    world.setBoundary(at(1, 0), at(0, 0), 'wall')
    expect(lineOfSight(world, at(0, 0), at(2, 0))).toBe(false)
  })

  test('agrees with the plain model', () => {
    forSeeds(40, (random) => {
      const grid = new RandomGrid(random, { largest: 10 })
      for (let count = 0; count < 20; count++) {
        const [from, { x, y }] = [grid.cell(), grid.cell()]
        const to = random.chance(0.5) ? at(x, y) : at(x + random.next() - 0.5, y + random.next() - 0.5)
        assert.equal(lineOfSight(grid.world, from, to), grid.model().sees(from, to))
        assert.equal(lineOfSight(grid.world, to, from), grid.model().sees(from, to))
      }
    })
  })
})
