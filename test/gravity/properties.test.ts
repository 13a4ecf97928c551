import assert from 'node:assert/strict'
import { expect, it } from 'vitest'
import { arcOf, findRoute, flowField, prepare, reachFrom, World, withGravity } from '../../src/index.js'
import { readQuery, TRAVEL_OPTIONS } from '../../src/route/options.js'
import { assertClose } from '../support/check-route.js'
import { IS_QUICK, soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'
import { cellsOf, editLevel, LEGEND, randomAbilities, randomCell, randomLevel } from './levels.js'
import { controlsFor, Game } from './simulation.js'

const footholdsOf = (world) => {
  const { graph } = world.queryOf(readQuery({}, TRAVEL_OPTIONS, 'A test'))
  return cellsOf(world).filter((cell) => graph.fits(graph.nodeAt(cell)))
}

soak('lands every jump and drop where it says, in a simulation of its own, and touches no wall', () => {
  const flown = { jump: 0, drop: 0 }
  forSeeds(30, (random) => {
    const [level, abilities] = [randomLevel(random), randomAbilities(random)]
    const world = withGravity(level, abilities)
    const game = new Game(level, abilities)
    const flights = world.links.filter(({ kind }) => kind !== 'climb')
    for (let left = Math.min(flights.length, 12); left > 0; left--) {
      const [link] = flights.splice(random.between(0, flights.length - 1), 1)
      const arc = arcOf(world, link.id).map((point) => game.placeOf(point))
      const [from, to] = [game.placeOf(link.from), game.placeOf(link.to)]
      const controls = controlsFor(arc, link.kind === 'drop')
      const what = JSON.stringify({ link, controls, abilities })
      const grabs = [to, [to[0], to[1], to[2] - 1]].some((cell) => game.terrainAt(cell) === 'ladder')
      const track = game.fly(from, controls, grabs ? to[2] : undefined)
      assert.ok(Math.hypot(...track.at(-1).map((value, axis) => value - to[axis])) < 0.02, `${track.at(-1)} ${what}`)
      for (const point of arc)
        assert.ok(
          track.some((place) => Math.hypot(...place.map((value, axis) => value - point[axis])) < 0.03),
          what,
        )
      assert.ok(controls.peak <= abilities.jump.height + 0.5 + 1e-9 && from[2] - to[2] <= abilities.drop, what)
      assert.ok(to[2] - from[2] <= abilities.jump.height, what)
      assert.ok(
        Math.hypot(...controls.line) <= (link.kind === 'drop' ? Math.SQRT2 : abilities.jump.distance) + 1e-9,
        what,
      )
      flown[link.kind]++
    }
  })
  if (!IS_QUICK) expect(Math.min(flown.jump, flown.drop)).toBeGreaterThan(30)
})

it('is after random edits as one built afresh', () => {
  forSeeds(25, (random) => {
    const sides = random.chance(0.4)
    const [level, abilities] = [randomLevel(random, sides), randomAbilities(random)]
    const world = withGravity(level, abilities)
    const goal = random.pick(footholdsOf(world)) ?? randomCell(level, random)
    const field = flowField(world, goal)
    for (let round = 0; round < 4; round++) {
      for (let edits = random.between(1, 3); edits > 0; edits--) editLevel(random.pick([level, world]), random, sides)
      if (random.chance(0.1)) level.defineTerrain({ name: 'mud', cost: random.pick([0.5, 2, Infinity]) })
      const afresh = withGravity(level.extractFloor(), abilities)
      assert.deepEqual(world.links, afresh.links)
      const costs = flowField(afresh, goal).costs
      for (const [at, cost] of field.costs.entries()) if (cost !== costs[at]) assertClose(cost, costs[at], 'A field')
      const start = random.pick(footholdsOf(world)) ?? goal
      assert.deepEqual(
        { ...findRoute(world, start, goal), expanded: 0 },
        { ...findRoute(afresh, start, goal), expanded: 0 },
      )
    }
  })
})

/** Bellman and Ford over every walk, climb and flight, the needless ones too. */
function costsByAllMoves(world, start, options) {
  const { graph } = world.queryOf(readQuery(options, TRAVEL_OPTIONS, 'A test'))
  const game = new Game(world, { height: 1 })
  const nodes = cellsOf(world).flatMap((cell) => (graph.fits(graph.nodeAt(cell)) ? graph.nodeAt(cell) : []))
  const moves = nodes.flatMap((from) =>
    nodes.flatMap((to) => {
      const ends = [from, to].map((node) => graph.positionOf(node))
      const [a, b] = ends.map((end) => game.placeOf(end))
      const [dx, dy, rise] = b.map((value, axis) => value - a[axis])
      const [long, short] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))]
      const isInReach =
        long <= graph.gridAt(0).physics.flights.reach && (short === 0 || options.movement !== 'orthogonal')
      if (!isInReach) return []
      const flight = graph.finderAt(0).flightFrom(from, a[2], dx, dy, rise)
      const rate = ends.reduce((sum, end) => sum + (world.terrainAt(end) === 'mud' ? 3 : 1), 0) / 2
      const own = rate * (long + (Math.SQRT2 - 1) * short + Math.abs(rise) + (flight?.isDrop ? 0.25 : 1))
      const climb = graph.links.leaving.get(from).find((link) => link.to === to && link.link.kind === 'climb')
      const flown = flight ? (options.costs?.[flight.isDrop ? 'drop' : 'jump'] ?? own) : Infinity
      const cost = Math.min(flown, climb?.cost ?? Infinity, long <= 1 ? graph.costOfStep(from, to) : Infinity)
      return cost < Infinity ? { from, to, cost } : []
    }),
  )
  const costs = new Map([[graph.nodeAt(start), 0]])
  for (let isBetter = true; isBetter; ) {
    isBetter = false
    for (const { from, to, cost } of moves) {
      if (!(costs.get(from) + cost < (costs.get(to) ?? Infinity) - 1e-9)) continue
      costs.set(to, costs.get(from) + cost)
      isBetter = true
    }
  }
  return (point) => costs.get(graph.nodeAt(point)) ?? Infinity
}

it('leaves out only the jumps that no cheapest route needs, for every search and field', () => {
  let found = 0
  forSeeds(40, (random) => {
    const world = withGravity(randomLevel(random), randomAbilities(random))
    const options = random.pick([
      {},
      {},
      { movement: 'orthogonal' },
      { cutCorners: true },
      { costs: { jump: 1.5 } },
      { costs: { drop: 9 } },
    ])
    const footholds = footholdsOf(world)
    const start = random.pick(footholds)
    const costTo = costsByAllMoves(world, start, options)
    const reach = reachFrom(world, start, options)
    const agree = (cost, goal, what) => (cost ?? Infinity) === costTo(goal) || assertClose(cost, costTo(goal), what)
    for (const goal of footholds) agree(reach.costAt(goal), goal, 'reachFrom')
    for (let left = 4; left > 0; left--) {
      const goal = random.pick(footholds)
      const algorithm = random.pick(['a-star', 'dijkstra', 'bidirectional', 'jump-point'])
      agree(findRoute(world, start, goal, options).cost, goal, 'findRoute')
      agree(findRoute(world, start, goal, { ...options, algorithm }).cost, goal, algorithm)
      agree(findRoute(world, start, goal, { ...options, fewestTurns: true }).cost, goal, 'fewestTurns')
      agree(flowField(world, goal, options).routeFrom(start).cost, goal, 'flowField')
      if (costTo(goal) < Infinity) found++
    }
  })
  if (!IS_QUICK) expect(found).toBeGreaterThan(40)
})

it('gives the same long routes with landmarks that have followed edits as without any', () => {
  let spared = 0
  forSeeds(6, (random) => {
    const size = { columns: 140, rows: 24 }
    const level = World.fromCallback(size, ({ row }) => (row === 23 ? 'wall' : 'ground'), { legend: LEGEND })
    for (let edits = 170; edits > 0; edits--) editLevel(level, random, false)
    const abilities = { jump: { distance: 4, height: 3 }, drop: 9, climb: ['ladder'], platforms: ['platform'] }
    const world = withGravity(level, abilities)
    for (let round = 0; round < 8; round++) {
      if (round % 4 === 0) prepare(world)
      for (let edits = 6; edits > 0; edits--) editLevel(level, random, false)
      if (round === 6)
        level.addLink({ kind: 'lift', from: random.pick(footholdsOf(world)), to: random.pick(footholdsOf(world)) })
      const footholds = footholdsOf(world)
      const [from, to] = [footholds.filter(({ x }) => x < 30), footholds.filter(({ x }) => x > 110)].map((some) =>
        random.pick(some),
      )
      const [route, plain] = [
        findRoute(world, from, to),
        findRoute(withGravity(level.extractFloor(), abilities), from, to),
      ]
      assert.deepEqual({ ...route, expanded: 0 }, { ...plain, expanded: 0 })
      if (route.expanded < plain.expanded) spared++
    }
  })
  if (!IS_QUICK) expect(spared).toBeGreaterThan(15)
})
