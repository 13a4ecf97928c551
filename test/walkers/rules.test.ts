/** Rules of a walker's own: terrains and links, layers, and holding. */
import { describe, expect, test } from 'vitest'
import { findRoute, Walkers, World } from '../../src/index.js'
import { at, errorOf, worldOf } from '../support/ascii.js'
import { entriesUnder } from '../support/entries.js'
import { keyOf, RandomLattice } from '../support/lattice-model.js'
import { forSeeds } from '../support/random.js'
import { rooms, scene, statesOf, stepsToSettle, trackOf, viewsOf } from './support.js'

const positionsOf = (walkers) => viewsOf(walkers).map(({ position }) => position)
const DRY = { forbid: ['water'] }

describe('terrains and links', () => {
  test.each([
    [{}, 3],
    [DRY, 7],
    [{ costs: { water: 9 } }, 7],
    [{ speeds: { water: 0 } }, 7],
  ])('%o chooses the way', (rules, cells) => {
    const { walkers } = scene('a~A/.#./...', {}, { a: rules })
    expect(trackOf(walkers)).toHaveLength(cells)
  })

  test('speeds set the pace, and costs do not', () => {
    const steps = [{ costs: { water: 4 } }, { speeds: { water: 0.25 } }, { speeds: { ground: 2, water: 2 } }].map((a) =>
      stepsToSettle(scene('a~~.A', {}, { a }).walkers),
    )
    expect(steps).toEqual([4, 10, 2])
  })

  test('a kind of link can be forbidden, or slow', () => {
    const steps = [{}, { speeds: { lift: 0.2 } }, { forbid: ['lift'] }].map((a) => {
      const { world, walkers } = scene('a#.A', {}, { a })
      world.addLink({ kind: 'lift', from: at(0, 0), to: at(2, 0) })
      return stepsToSettle(walkers, 20)
    })
    expect(steps).toEqual([2, 6, Infinity])
  })

  test('no cost of its own opens what all are forbidden', () => {
    const { walkers } = scene('a~A', DRY, { a: { costs: { water: 1 } } })
    expect(walkers.step(5)).toEqual([{ type: 'blocked', id: 0 }])
  })

  test('a rule that changed nothing at first holds when the terrain is defined anew', () => {
    const world = World.fromRows(['.g.', '###', '.g.'], { legend: { g: { name: 'gate', blocked: true } } })
    const walkers = new Walkers(world)
    walkers.add({ position: at(0, 0), goal: at(2, 0), forbid: ['gate'] })
    walkers.add({ position: at(0, 2), goal: at(2, 2) })
    walkers.step()
    world.defineTerrain({ name: 'gate', cost: 1 })
    walkers.step(5)
    expect(statesOf(walkers)).toEqual(['waiting', 'arrived'])
  })

  test('nobody is pushed onto what it may not enter', () => {
    for (const [b, end] of [
      [{}, 'arrived'],
      [DRY, 'waiting'],
    ]) {
      const { walkers } = scene('a.b~', {}, { a: { goal: at(2, 0) }, b })
      walkers.step(20)
      expect(statesOf(walkers)[0]).toBe(end)
    }
  })

  test('one that is forbidden the ground under it steps off on its own side of the walls, and keeps its goal', () => {
    const walkers = new Walkers(worldOf('.#~~~..'))
    const id = walkers.add({ position: at(2, 0), goal: at(6, 0) })
    walkers.update(id, DRY)
    expect(positionsOf(walkers)).toEqual([at(5, 0)])
    expect(walkers.step()).toEqual([{ type: 'arrived', id }])
  })

  test('no slot of a group lies on what any of them may not enter', () => {
    const world = worldOf('......../.....~~./.....~~./........')
    const walkers = new Walkers(world)
    for (let y = 0; y < 4; y++) walkers.add({ position: at(0, y), ...(y === 2 && DRY) })
    const slots = walkers.sendGroup(walkers.ids, at(5, 1))
    expect(slots.map((slot) => world.terrainAt(slot))).not.toContain('water')
    expect(stepsToSettle(walkers)).toBeLessThan(Infinity)
  })

  test('equal rules share one table, in whatever order they are given, and it goes with its last user', () => {
    const walkers = new Walkers(rooms(60, true))
    const bytes = () => entriesUnder(walkers, ({ byteLength }) => byteLength)
    const bytesAdded = (forbid) => {
      const before = bytes()
      walkers.add({ position: at(3, 3), goal: at(55, 55), forbid })
      walkers.step(0.5)
      return bytes() - before
    }
    const first = bytesAdded(['lift', 'stairs'])
    expect(bytesAdded(['stairs', 'lift'])).toBeLessThan(first / 10)
    const before = bytes()
    for (const id of walkers.ids) walkers.update(id, { forbid: undefined, goal: undefined })
    expect(bytes()).toBeLessThan(before - first / 2)
  })
})

describe('layers', () => {
  test.each([
    [[1], 3],
    [[], 3],
    [[0, 1], Infinity],
  ])('one on %j meets one on [0] in a passage', (layers, steps) => {
    const { walkers } = scene('a..b', {}, { a: { goal: at(3, 0), layers }, b: { goal: at(0, 0) } })
    expect(stepsToSettle(walkers, 20)).toBe(steps)
  })

  test('two that share a cell both make room for one on both their layers', () => {
    const walkers = new Walkers(worldOf('......./####.##'), { movement: 'orthogonal' })
    for (const layer of [0, 1]) walkers.add({ position: at(2, 0), layers: [layer] })
    expect(positionsOf(walkers)).toEqual([at(2, 0), at(2, 0)])
    walkers.add({ position: at(0, 0), goal: at(6, 0), layers: [0, 1] })
    expect(stepsToSettle(walkers)).toBeLessThan(20)
  })

  test('one that joins the layer of another on its cell steps aside, if there is room', () => {
    const walkers = new Walkers(worldOf('..'))
    for (const layer of [0, 1, 2]) walkers.add({ position: at(0, 0), layers: [layer] })
    walkers.update(1, { layers: [0] })
    expect(errorOf(() => walkers.update(2, { layers: [0] })).code).toBe('too-large')
    expect(positionsOf(walkers)).toEqual([at(0, 0), at(1, 0), at(0, 0)])
  })
})

describe('holding', () => {
  test('others go round one that was told to hold in mid-walk', () => {
    const { walkers } = scene('a.b...A/.#####./.......', {}, { b: { goal: at(5, 0) } })
    walkers.step()
    walkers.update(1, { hold: true })
    walkers.step(30)
    expect(positionsOf(walkers)).toEqual([at(6, 0), at(3, 0)])
  })

  test('among any that hold, a walker arrives if a way is left, and else says that it waits', () => {
    forSeeds(60, (random) => {
      const world = World.fromCallback({ columns: 9, rows: 7 }, () => random.chance(0.2))
      const spot = () => at(random.between(0, 8), random.between(0, 6))
      const options = { movement: 'orthogonal' }
      const walkers = new Walkers(world, options)
      const goal = spot()
      const id = walkers.add({ position: spot(), goal })
      for (let count = 0; count < 9; count++) walkers.add({ position: spot(), goal: spot(), hold: true })
      const [start, ...held] = positionsOf(walkers)
      walkers.step(200)
      const [{ state }, ...others] = viewsOf(walkers)
      expect(others.map(({ position }) => position)).toEqual(held)
      walkers.remove(id)
      for (const point of held) world.setTerrain(point, 'wall')
      expect(state).toBe(findRoute(world, start, goal, options).status === 'found' ? 'arrived' : 'waiting')
    })
  })
})

test.each([
  [{ forbid: ['lava'] }, 'lava'],
  [{ costs: { water: -1 } }, 'water'],
  [{ speeds: { water: Number.NaN } }, 'water'],
  [{ layers: [32] }, 'layers'],
  [{ priority: 0.5 }, 'priority'],
  [{ hold: 1 }, 'hold'],
  [{ goal: 'nowhere' }, 'nowhere'],
  [{ directions: [{ kind: 'hop' }] }, 'kind'],
])('update refuses %o by name, and changes nothing', (bad, name) => {
  const [touched, untouched] = [0, 1].map(() => scene('a~..A/.....').walkers)
  const good = { ...DRY, speed: 3, layers: [2], position: at(2, 1) }
  expect(errorOf(() => touched.update(0, { ...good, ...bad })).message).toContain(name)
  expect(trackOf(touched)).toEqual(trackOf(untouched))
})

test('on any world, under edits and changing rules, every walker keeps to its own', () => {
  forSeeds(60, (random) => {
    const model = new RandomLattice(random, { smallest: 2 })
    const options = { movement: random.pick(['orthogonal', 'diagonal']) }
    const walkers = new Walkers(model.world, options)
    const anywhere = () => random.pick(model.centers)
    const anyRules = () => ({
      forbid: random.pick([[], ['mud'], ['road', 'stairs']]),
      speeds: random.pick([{}, { road: 0.5 }]),
      layers: random.pick([[0], [1], [2], [0, 1], [0, 1, 2], []]),
      hold: random.chance(0.1),
    })
    const rules = []
    const ifRoom = (change) => {
      try {
        change(anyRules())
      } catch (error) {
        if (error.code !== 'too-large') throw error
      }
    }
    for (let left = Math.min(30, model.centers.length); left > 0; left--)
      ifRoom((own) => {
        rules[walkers.add({ position: anywhere(), goal: random.pick([anywhere(), undefined]), ...own })] = own
      })
    for (let step = 0; step < 20 && walkers.count > 0; step++) {
      if (random.chance(0.3)) model.edit()
      const id = random.pick(walkers.ids)
      ifRoom((own) => {
        walkers.update(id, { ...own, goal: anywhere() })
        rules[id] = own
      })
      const before = positionsOf(walkers)
      walkers.step()
      const after = positionsOf(walkers)
      const [from, to] = [before.map(keyOf), after.map(keyOf)]
      for (const [a, own] of rules.entries()) {
        const travel = { ...options, forbid: own.forbid }
        if (from[a] !== to[a]) {
          expect(own.hold).toBe(false)
          expect(model.costAt(after[a], travel)).toBeLessThan(Infinity)
          const costs = [model.stepCost(before[a], after[a], travel), model.linkCost(before[a], after[a], travel)]
          expect(Math.min(...costs)).toBeLessThan(Infinity)
        }
        const meets = (other, b) => b < a && other.layers.some((layer) => own.layers.includes(layer))
        const collides = (b) => to[a] === to[b] || (to[a] === from[b] && to[b] === from[a])
        expect(rules.filter((other, b) => meets(other, b) && collides(b))).toEqual([])
      }
    }
  })
})
