import { describe, expect, test } from 'vitest'
import { AGENT_STATES, Crowd, Walkers, World } from '../../src/index.js'
import { distance, times } from '../crowd/support.js'
import { forSeeds } from '../support/random.js'

const at = (x, y) => ({ x, y })
const field = (width = 40, height = 30) => World.fromRows(times(height, () => '.'.repeat(width)))
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
const cross = (a, b, c, d) => side(a, b, c) * side(a, b, d) < -1e-9 && side(c, d, a) * side(c, d, b) < -1e-9

describe.each([
  ['a crowd', Crowd, { radius: 0.35, speed: 4 }],
  ['walkers', Walkers, { speed: 4 }],
])('%s', (_, Agents, body) => {
  function troopOf(world, starts) {
    const agents = new Agents(world)
    for (const position of starts) agents.add({ ...body, position })
    const run = (seconds) => times(4 * seconds, () => agents.step(0.25)).flat()
    const positions = () => Array.from(agents.ids, (id) => agents.agent(id).position)
    return { agents, run, positions }
  }

  test.each([1, 4, 9])('a second group of %i that is sent to the same spot gets slots beside the first', (count) => {
    const { agents, run } = troopOf(
      field(),
      times(2 * count, (id) => at(1, id)),
    )
    agents.sendGroup(agents.ids.slice(0, count), at(20, 15))
    run(1)
    const slots = agents.sendGroup(agents.ids.slice(count), at(20, 15))
    run(30)
    expect(Array.from(agents.states, (state) => AGENT_STATES[state])).toEqual(times(2 * count, () => 'arrived'))
    expect(Math.max(...slots.map((slot) => distance(slot, at(20, 15))))).toBeLessThan(4.5)
  })

  test('one that stops within reach of its goals flees as far as any other', () => {
    const { agents, run, positions } = troopOf(field(), [at(20, 15)])
    agents.update(0, { within: 5 })
    agents.flee(0, at(19, 15), 5)
    run(10)
    expect(distance(positions()[0], at(19, 15))).toBeGreaterThanOrEqual(5)
    expect(distance(positions()[0], at(19, 15))).toBeLessThan(7.5)
  })

  test('what remains of a way to a goal across a river ends where that is in range', () => {
    const legend = { '~': { name: 'river', blocked: true, seeThrough: true } }
    const { agents } = troopOf(
      World.fromRows(
        times(9, () => '.......~~~.......'),
        { legend },
      ),
      [at(1, 4)],
    )
    agents.update(0, { goal: at(11, 4), within: 6 })
    agents.step(0.25)
    expect(agents.agent(0).remaining).toBeCloseTo(5 - agents.agent(0).position.x, 1)
  })

  test('each of a group comes to a slot of its own, by ways that do not cross', () => {
    forSeeds(6, (random) => {
      const { agents, run, positions } = troopOf(
        field(),
        times(random.between(1, 20), () => at(random.between(0, 9), random.between(0, 29))),
      )
      const starts = positions()
      const slots = agents.sendGroup(agents.ids, at(28, 15), { formation: random.pick(['block', 'line']) })
      for (const [a, slot] of slots.entries())
        for (let b = 0; b < a; b++) {
          expect(distance(slot, slots[b])).toBeGreaterThan(0.99)
          expect(cross(starts[a], slot, starts[b], slots[b])).toBe(false)
        }
      run(45)
      for (const [id, position] of positions().entries()) expect(distance(position, slots[id])).toBeLessThan(0.15)
    })
  })

  test('a group that is dealt with in parts has a slot each, and keeps its order along a line', () => {
    const rowOf = (id) => 25 + ((id * 7) % 451)
    const { agents } = troopOf(
      field(12, 500),
      times(451, (id) => at(1, rowOf(id))),
    )
    const slots = agents.sendGroup(agents.ids, at(9, 250), { formation: 'line', spacing: 1 })
    const rows = times(451, (id) => id)
      .sort((a, b) => rowOf(a) - rowOf(b))
      .map((id) => slots[id].y)
    for (let n = 1; n < rows.length; n++) expect(rows[n] - rows[n - 1]).toBeCloseTo(1, 1)
  })

  test('a block is square, a line lies across the way, and a shape can be kept', () => {
    const starts = times(9, (id) => at(2 + id, 14 + (id % 3)))
    const { agents } = troopOf(field(), starts)
    const spans = (slots) => ['x', 'y'].map((axis) => new Set(slots.map((slot) => Math.round(slot[axis]))).size)
    expect(spans(agents.sendGroup(agents.ids, at(30, 15), { spacing: 2 }))).toEqual([3, 3])
    expect(spans(agents.sendGroup(agents.ids, at(30, 15), { formation: 'line', spacing: 2 }))).toEqual([1, 9])
    const kept = agents.sendGroup(agents.ids, at(30, 20), { formation: 'keep' })
    for (const [id, { x, y }] of starts.entries()) expect(distance(kept[id], at(x + 24, y + 5))).toBeLessThan(1e-9)
  })

  test('no slot lies in or behind a wall', () => {
    const world = field()
    world.fillTerrain(at(31, 0), at(31, 29), 'wall')
    const { agents } = troopOf(
      world,
      times(25, (id) => at(2, id)),
    )
    const slots = agents.sendGroup(agents.ids, at(30, 1))
    expect(new Set(slots.map(({ x, y }) => `${x} ${y}`)).size).toBe(25)
    for (const slot of slots) expect([world.terrainAt(slot), slot.x < 30.5]).toEqual(['ground', true])
  })

  test('a bad order changes nothing', () => {
    const { agents, run } = troopOf(field(), [at(1, 1), at(3, 3)])
    expect(() => agents.sendGroup([0, 7], at(9, 9))).toThrow(/no \w+ 7/)
    expect(() => agents.sendGroup([0, 0], at(9, 9))).toThrow(/different ids/)
    expect(() => agents.sendGroup([0, 1], at(9, 9), { formation: 'wedge' })).toThrow(/formation/)
    expect(() => agents.patrol(0, [at(9, 9), 'Nowhere'])).toThrow(/Nowhere/)
    expect(() => agents.flee(0, at(0, 0), -1)).toThrow(/distance/)
    expect(() => agents.update(0, { goal: at(9, 9), speed: Number.NaN })).toThrow(/speed/)
    expect([run(5), agents.sendGroup([], at(9, 9))]).toEqual([[], []])
  })

  test('one that flees gets that far away, by the side that is open', () => {
    const { agents, run, positions } = troopOf(field(40, 3), [at(2, 1), at(30, 1)])
    for (const id of agents.ids) agents.flee(id, at(4, 1), 10)
    expect(run(10)).toEqual([{ type: 'arrived', id: 0 }])
    expect(positions().map(({ x }) => Math.round(x))).toEqual([14, 30])
  })

  test('a patrol goes round until the agent gets another goal', () => {
    const stops = [at(1, 1), at(9, 1), at(9, 9)]
    const { agents, run, positions } = troopOf(field(), [at(1, 1)])
    agents.patrol(0, stops)
    const visits = []
    while (visits.length < 7 && agents.time < 60) if (agents.step(0.05).length > 0) visits.push(positions()[0])
    expect(visits.map((spot) => stops.findIndex((stop) => distance(stop, spot) < 0.1))).toEqual([0, 1, 2, 0, 1, 2, 0])
    agents.setGoal(0, at(3, 3))
    expect(run(20)).toHaveLength(1)
  })

  test('what is left of the way can be read, and reading changes nothing', () => {
    const [read, unread] = times(2, () => troopOf(field(200, 30), [at(0, 3)]))
    for (const { agents } of [read, unread]) agents.setGoal(0, at(190, 3))
    for (let second = 1; second < 40; second++) {
      for (const { run } of [read, unread]) run(1)
      const { position, remaining, heading } = read.agents.agent(0)
      const plan = read.agents.planOf(0)
      expect([plan[0], plan.at(-1), heading]).toEqual([position, at(190, 3), 0])
      expect(remaining).toBeCloseTo(190 - position.x)
    }
    expect(read.positions()).toEqual(unread.positions())
    expect([AGENT_STATES[read.agents.states[0]], ...read.agents.floors]).toEqual(['moving', 0])
    expect([...read.agents.velocities]).toEqual([expect.closeTo(4), 0])
  })

  test('one that holds is not pushed out of a passage, and goes on when it is let go', () => {
    const { agents, run, positions } = troopOf(World.fromRows(['.........', '####.####']), [at(3, 0), at(0, 0)])
    agents.update(0, { hold: true, goal: at(4, 1) })
    agents.update(1, { goal: at(8, 0), speed: 2 })
    run(10)
    expect([positions()[0], [...agents.states]]).toEqual([at(3, 0), [2, 2]])
    agents.update(0, { hold: false })
    run(15)
    expect([...agents.states]).toEqual([3, 3])
  })

  test('a link has an event at each end', () => {
    const world = World.fromRows(['...#...'])
    const link = world.addLink({ kind: 'jump', from: at(2, 0), to: at(4, 0) })
    const { agents, run } = troopOf(world, [at(0, 0)])
    agents.setGoal(0, at(6, 0))
    while (agents.agent(0).link === undefined && agents.time < 5) agents.step(0.05)
    expect(agents.agent(0).link).toMatchObject({ id: link, kind: 'jump', to: at(4, 0) })
    expect(run(5)).toEqual([
      { type: 'link-left', id: 0, link },
      { type: 'arrived', id: 0 },
    ])
  })
})

test.each([0, 1])('of two walkers who want one cell, the higher priority takes it: %i', (first) => {
  const walkers = new Walkers(World.fromRows(['#.#', '...', '#.#']), { movement: 'orthogonal' })
  walkers.add({ position: at(0, 1), goal: at(2, 1), priority: +(first === 0) })
  walkers.add({ position: at(1, 0), goal: at(1, 2), priority: +(first === 1) })
  walkers.step()
  expect(walkers.agent(first).position).toEqual(at(1, 1))
})
