import { expect, test } from 'vitest'
import { Explorers, findRoute, lineOfSight, World } from '../../src/index.js'
import { forSeeds } from '../support/random.js'

const SENSORS = ['touch', 'sonar', 'laser', 'camera'] as const
const legend = { '~': { name: 'mud', cost: 3 }, '=': { name: 'road', cost: 0.5 }, o: { name: 'ice', cost: 0 } }
const at = (x, y) => ({ x, y })

const randomRows = (random, symbols, size = 12) =>
  Array.from({ length: size }, () => Array.from({ length: size }, () => random.pick([...symbols])).join(''))

function walk(group, id) {
  group.step(0)
  const track = [group.agent(id).position]
  while (group.agent(id).state === 'moving' && track.length < 3000) {
    group.step()
    track.push(group.agent(id).position)
  }
  return track
}

function fog(group, id) {
  const { cells, columns, rows } = group.knownTo(id)
  const text = Array.from(cells, (cell) => '?.#'[cell]).join('')
  return Array.from({ length: rows }, (_, row) => text.slice(row * columns, (row + 1) * columns))
}

test.each([
  ['touch', ['?...?????', '?...?????', '?...?????']],
  ['laser', ['.....#???', '.....#???', '.....#???']],
  [{ kind: 'camera', angle: 20 }, ['?...?????', '?....#???', '?...?????']],
])('what %o shows', (sensor, known) => {
  const group = new Explorers(World.fromRows(['.....#...', '.....#...', '.....#...']))
  expect(fog(group, group.add({ position: at(2, 1), goal: at(8, 1), sensor }))).toEqual(known)
})

test('a camera sees mud from afar, and a laser does not', () => {
  const world = World.fromRows(['.......', '...~~~.'], { legend })
  const rowsOfPlan = (sensor) => {
    const group = new Explorers(world)
    const id = group.add({ position: at(0, 1), goal: at(6, 1), sensor })
    group.step(0)
    return new Set(group.planOf(id).map(({ y }) => y)).size
  }
  expect([rowsOfPlan('camera'), rowsOfPlan('laser')]).toEqual([2, 1])
})

test('on any flat world under edits, it takes legal steps, and arrives exactly if a way leads on', () => {
  forSeeds(40, (random) => {
    const hex = random.pick([undefined, undefined, 'odd-rows', 'even-columns'])
    const floor = () =>
      World.fromRows(randomRows(random, random.pick(['....#', '....##~=', '.....#o']), 8), { legend, hex })
    const world = World.fromFloors({ a: floor(), b: floor() })
    const cell = () => ({ column: random.between(0, 6), row: random.between(0, 7), floor: random.pick(['a', 'b']) })
    const spot = () => world.centerOf(cell())
    for (let link = 0; link < 3; link++)
      world.addLink({ kind: 'stairs', from: spot(), to: spot(), cost: 2, oneWay: random.chance(0.3), open: link > 0 })
    for (const one of Array.from({ length: 12 }, cell))
      world.setBoundary(
        world.centerOf(one),
        world.centerOf({ ...one, column: one.column + 1 }),
        random.pick(['wall', 'one-way']),
      )
    const [movement, goal] = [random.pick(['orthogonal', 'diagonal']), spot()]
    const group = new Explorers(world, { movement })
    const id = group.add({ position: spot(), goal, sensor: random.pick(SENSORS) })
    for (let edit = 0; edit < 4 && group.agent(id).state !== 'arrived'; edit++) {
      world.setTerrain(random.chance(0.3) ? group.agent(id).position : spot(), 'wall')
      group.step(random.pick([0, 0.5, 5]))
    }
    const track = walk(group, id)
    for (const [step, to] of track.slice(1).entries())
      expect(findRoute(world, track[step], to, { movement }).cost).toBeLessThanOrEqual(3 * Math.SQRT2 + 1e-9)
    const { state, position } = group.agent(id)
    if (state === 'arrived') expect(position).toEqual(goal)
    else expect([state, findRoute(world, position, goal, { movement }).status]).toEqual(['waiting', 'unreachable'])
  })
})

test('after every move, the plan is a cheapest route on the known map', () => {
  forSeeds(10, (random) => {
    const rows = randomRows(random, '......##~~=')
    const hex = random.pick([undefined, undefined, 'odd-rows'])
    const world = World.fromRows(rows, { legend, hex })
    const group = new Explorers(world)
    const goal = world.centerOf({ column: 11, row: 11 })
    const id = group.add({ position: at(0, 0), goal, sensor: random.pick(['touch', 'camera']) })
    for (group.step(0); group.agent(id).state === 'moving'; group.step()) {
      const known = fog(group, id).map((row, y) => row.replace(/./g, (seen, x) => (seen === '?' ? '.' : rows[y][x])))
      const believed = World.fromRows(known, { legend, hex })
      const plan = group.planOf(id)
      const rate = (point) => ({ ground: 1, mud: 3, road: 0.5 })[believed.terrainAt(point)]
      const costs = plan
        .slice(1)
        .map((to, step) => (Math.hypot(to.x - plan[step].x, to.y - plan[step].y) * (rate(to) + rate(plan[step]))) / 2)
      expect(costs.reduce((a, b) => a + b)).toBeCloseTo(findRoute(believed, plan[0], goal).cost, 2)
    }
  })
})

test('what it never sees cannot affect it', () => {
  forSeeds(20, (random) => {
    const sensor = random.pick(SENSORS)
    const run = (rows) => {
      const group = new Explorers(World.fromRows(rows, { legend }))
      const id = group.add({ position: at(0, 0), goal: at(15, 9), sensor })
      return { track: walk(group, id), known: fog(group, id), expanded: group.expanded }
    }
    const rows = randomRows(random, '.....##~', 16)
    rows[0] = `.${rows[0].slice(1)}`
    const first = run(rows)
    const other = rows.map((row, y) =>
      row.replace(/./g, (old, x) => (first.known[y][x] === '?' ? random.pick([...'.#=']) : old)),
    )
    expect(run(other)).toEqual(first)
  })
})

test('with within, it ends near the goal and in sight of it, or else no way leads to such a cell', () => {
  forSeeds(60, (random) => {
    const hex = random.pick([undefined, undefined, 'odd-rows'])
    const world = World.fromRows(randomRows(random, '...#', 9), { hex })
    const spot = () => world.centerOf({ column: random.between(0, 8), row: random.between(0, 8) })
    const [goal, within] = [spot(), random.pick([1, 2.5, 6])]
    const group = new Explorers(world)
    const id = group.add({ position: spot(), goal, within, sensor: random.pick(SENSORS) })
    const end = walk(group, id).at(-1)
    if (group.agent(id).state === 'arrived') {
      expect(Math.hypot(end.x - goal.x, end.y - goal.y)).toBeLessThanOrEqual(within + 1e-9)
      expect(lineOfSight(world, end, goal)).toBe(true)
    } else expect(findRoute(world, end, goal, { within: 1 }).status).toBe('unreachable')
  })
})

test.each([
  ['laser', 4],
  ['touch', 5],
])('with a %s, it stops at x = %i before a goal in a wall, and arrives once while that moves about', (sensor, x) => {
  const group = new Explorers(World.fromRows(['.......#']))
  const id = group.add({ position: at(0, 0), within: 3, sensor })
  const events = Array.from({ length: 9 }, (_, step) => {
    group.setGoal(id, at(7 - step / 100, 0))
    return group.step()
  })
  expect([events.flat(), group.planOf(id)]).toEqual([[{ type: 'arrived', id }], [at(x, 0)]])
})

test('it has no velocity toward the far end of a link', () => {
  const world = World.fromRows(['..#...'])
  world.addLink({ kind: 'stairs', from: at(0, 0), to: at(4, 0), cost: 1 })
  const group = new Explorers(world)
  const id = group.add({ position: at(0, 0), goal: at(5, 0) })
  group.step(0)
  expect(group.agent(id)).toEqual({ position: at(0, 0), velocity: at(0, 0), state: 'moving' })
})

test('a way round a small obstacle rejoins the old plan, and is not searched on to the goal', () => {
  const world = World.fromCallback({ columns: 90, rows: 60 }, () => 'ground')
  world.setTerrain(at(5, 4), 'wall')
  const group = new Explorers(world)
  const id = group.add({ position: at(0, 0), goal: at(89, 50), sensor: 'touch' })
  group.step(0)
  const first = group.expanded
  expect(group.step(200)).toEqual([{ type: 'arrived', id }])
  expect(group.expanded - first).toBeLessThan(10)
})

test('a team profits from a scout, and a stranger does not', () => {
  const group = new Explorers(World.fromRows(['......#.', '.######.', '........']))
  const tripOf = (team) =>
    walk(group, group.add({ position: at(0, 0), goal: at(7, 0), sensor: 'touch', team })).length - 1
  expect([tripOf('red'), tripOf('red'), tripOf('blue')]).toEqual([21, 11, 21])
})

test('it waits at a shut door, and goes on when it sees it open', () => {
  const world = World.fromRows(['...#.'])
  const group = new Explorers(world)
  const id = group.add({ position: at(0, 0), goal: at(4, 0), sensor: 'touch' })
  expect(group.step(10)).toEqual([{ type: 'blocked', id }])
  world.setTerrain(at(3, 0), 'ground')
  expect(group.step(10).map(({ type }) => type)).toEqual(['resumed', 'arrived'])
  expect([...group.positions]).toEqual([4, 0])
})

test('speed holds whatever the time step, and the same goal again costs no search', () => {
  const group = new Explorers(World.fromRows(['..........']))
  const id = group.add({ position: at(0, 0), goal: [at(9, 0), at(50, 0)], speed: 3 })
  for (let frame = 0; frame < 120; frame++) {
    group.setGoal(id, at(9, 0))
    group.step(1 / 60)
  }
  expect(group.agent(id)).toEqual({ position: at(6, 0), velocity: at(3, 0), state: 'moving' })
  expect(group.expanded).toBe(10)
  group.setPosition(id, at(8, 0))
  expect(group.step()).toEqual([{ type: 'arrived', id }])
  group.remove(id)
  expect(() => group.agent(id)).toThrow(/no explorer 0/)
})

test.each([
  [{ sensor: 'radar' }, /sensor must be one of/],
  [{ sensor: { kind: 'touch', range: 3 } }, /no option "range"/],
  [{ sensor: { kind: 'laser', angle: 400 } }, /at most 360/],
  [{ speed: 0 }, /speed/],
  [{ within: -1 }, /within/],
  [{ team: 1 }, /team/],
  [{ goal: 'nowhere' }, /nowhere/],
])('%o is refused, and adds nobody', (options, message) => {
  const group = new Explorers(World.fromRows(['..']))
  expect(() => group.add({ position: at(0, 0), ...options })).toThrow(message)
  expect(group.count).toBe(0)
})

test('one whose goal is off the map waits, without a search', () => {
  const group = new Explorers(World.fromCallback({ columns: 12, rows: 12 }, () => 'ground'))
  const id = group.add({ position: at(1, 1), goal: at(40, 1) })
  expect(group.step()).toEqual([{ type: 'blocked', id }])
  expect(group.expanded).toBe(0)
})
