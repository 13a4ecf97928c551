import assert from 'node:assert/strict'
import { describe, test } from 'vitest'
import { findRoute, prepare, startSearch, World } from '../../src/index.js'
import { forSeeds } from '../support/random.js'
import { ANY_ANGLE, assertShortest, checkShortest, withRoute } from './check-route.js'
import { between } from './plane.js'
import { CellScene, PolygonScene, randomScene } from './scenes.js'
import { settle, shortestFrom } from './shortest.js'

const someRadius = (scene) => (scene.random.chance(0.3) ? scene.radius() : 0)
const queryOn = (scene, radius = someRadius(scene)) => ({ from: scene.point(radius), to: scene.point(radius), radius })
const answer = (world, { from, to, ...options }) => findRoute(world, from, to, { ...ANY_ANGLE, ...options })
const outcome = ({ expanded, ...route }) => route

describe.each([
  ['cells', CellScene],
  ['polygons', PolygonScene],
])('on %s', (_, Scene) => {
  test.each([
    ['a point', 12, () => 0],
    ['a round body', 8, (scene) => scene.radius()],
  ])('the route of %s is the shortest, prepared and not', (_, runs, radiusOn) => {
    forSeeds(runs, (random) => {
      const scene = new Scene(random)
      const radius = radiusOn(scene)
      const from = scene.point(radius)
      const lengthTo = shortestFrom(scene.walls, from, radius)
      const goals = Array.from({ length: 5 }, () => scene.point(radius))
      for (const isPrepared of [false, true]) {
        if (isPrepared) prepare(scene.world, { ...ANY_ANGLE, radius })
        for (const to of [...goals, goals.slice(2)]) checkShortest(scene, { from, to, radius }, lengthTo)
      }
    })
  })

  test('routes stay the shortest through edits', () => {
    forSeeds(4, (random) => {
      const scene = new Scene(random)
      const radius = someRadius(scene)
      for (let round = 0; round < 4; round++) {
        checkShortest(scene, queryOn(scene, radius))
        if (random.chance(0.5)) prepare(scene.world, { ...ANY_ANGLE, radius })
        scene.edit()
      }
    })
  })
})

test('a query gives the same points whatever was asked before', () => {
  forSeeds(6, (random) => {
    const scene = randomScene(random)
    const isPrepared = random.chance(0.5)
    const ready = (world) => {
      if (isPrepared) prepare(world, ANY_ANGLE)
      return world
    }
    answer(scene.world, queryOn(scene))
    scene.edit()
    ready(scene.world)
    const queries = Array.from({ length: 8 }, () => ({ ...queryOn(scene), closest: random.chance(0.2) }))
    const fresh = ready(scene.freshWorld())
    const backward = queries.toReversed().map((query) => answer(fresh, query))
    for (const query of queries)
      withRoute(scene, query, (route) => assert.deepEqual(outcome(route), outcome(backward.pop())))
  })
})

test('searches that take turns give what findRoute gives', () => {
  forSeeds(6, (random) => {
    const scene = randomScene(random)
    if (random.chance(0.3)) prepare(scene.world, ANY_ANGLE)
    const queries = Array.from({ length: 3 }, () => ({ ...queryOn(scene), closest: random.chance(0.2) }))
    const searches = queries.map(({ from, to, ...options }) =>
      startSearch(scene.world, from, to, { ...ANY_ANGLE, ...options }),
    )
    while (searches.some(({ status }) => status === 'running')) {
      for (const search of searches) search.step(random.between(1, 3))
      if (random.chance(0.2)) answer(scene.world, queryOn(scene))
    }
    for (const [at, query] of queries.entries()) {
      withRoute(scene, query, (route) => assert.deepEqual(outcome(searches[at].route), outcome(route)))
    }
  })
})

test('a budget is kept, and changes no route that fits in it', () => {
  forSeeds(8, (random) => {
    const scene = randomScene(random)
    if (random.chance(0.3)) prepare(scene.world, ANY_ANGLE)
    const query = queryOn(scene)
    const full = answer(scene.world, query)
    for (const budget of [1, random.between(1, full.expanded + 1), full.expanded + 1]) {
      withRoute(scene, { ...query, budget }, (route) => {
        assert.ok(route.expanded <= budget, 'it expands more than its budget')
        if (route.status === 'over-budget') assert.ok(budget <= full.expanded, 'it gives up within its budget')
        else assert.deepEqual([route.status, route.points], [full.status, full.points])
      })
    }
  })
})

test('across floors and links, the route is the cheapest', () => {
  forSeeds(6, (random) => {
    const floors = { lower: new CellScene(random, { options: {} }), upper: new CellScene(random, { options: {} }) }
    const radius = random.pick([0, 0, 0.3])
    const world = World.fromFloors({ lower: floors.lower.world, upper: floors.upper.world })
    const pointBy = (choose) => {
      const floor = random.pick(Object.keys(floors))
      return { ...choose(floors[floor]), floor }
    }
    for (let count = random.between(1, 4); count > 0; count--) {
      const [from, to] = [0, 1].map(() =>
        pointBy((scene) => between(scene.center(), scene.spot(), random.pick([0, random.next()]))),
      )
      const [kind, cost] = [random.pick(['stairs', 'lift']), random.pick([0, 0.5, 3])]
      world.addLink({ kind, from, to, cost, oneWay: random.chance(0.3), open: random.chance(0.9) })
    }
    if (random.chance(0.5)) prepare(world, ANY_ANGLE)
    const walls = { lower: floors.lower.walls, upper: floors.upper.walls }
    const scene = { world, walls, toString: () => `${floors.lower}\n${floors.upper}\n${JSON.stringify(world.links)}` }
    const [from, to] = [0, 1].map(() => pointBy((floor) => floor.point(radius)))
    const forbid = random.chance(0.2) ? ['stairs'] : []
    const usable = world.links.filter(({ kind, open }) => open && !forbid.includes(kind))
    const optimum = cheapestWithLinks(walls, usable, { from, to, radius })
    withRoute(scene, { from, to, radius, forbid }, (route) => {
      assert.equal(route.status, optimum < Infinity ? 'found' : 'unreachable')
      if (route.status !== 'found') return
      assertShortest(route.cost, optimum, radius)
      let cost = route.length
      for (const { start, end, mode, link } of route.legs.filter(({ mode }) => mode !== 'walk')) {
        const taken = usable.find(({ id }) => id === link)
        assert.equal(mode, taken.kind)
        assert.deepEqual(new Set(route.points.slice(start, end + 1)), new Set([taken.from, taken.to]))
        cost += taken.cost
      }
      assertShortest(route.cost, cost)
    })
  })
})

function cheapestWithLinks(walls, links, { from, to, radius }) {
  const nodes = [from, to, ...links.flatMap((link) => [link.from, link.to])]
    .filter((point) => walls[point.floor].fits(point, radius))
    .map((point) => ({
      point,
      length: point === from ? 0 : Infinity,
      lengthTo: shortestFrom(walls[point.floor], point, radius),
    }))
  const leads = (link, a, b) => (link.from === a && link.to === b) || (!link.oneWay && link.from === b && link.to === a)
  const step = ({ point: a, lengthTo }, { point: b }) =>
    Math.min(
      a.floor === b.floor ? lengthTo(b) : Infinity,
      ...links.filter((link) => leads(link, a, b)).map(({ cost }) => cost),
    )
  return settle(nodes, step).find(({ point }) => point === to)?.length ?? Infinity
}

test('where costs vary, a route is never dearer than the cheapest grid route', () => {
  forSeeds(8, (random) => {
    const scene = new CellScene(random, { grounds: ['.', '.', '~', '='] })
    if (random.chance(0.3)) prepare(scene.world, ANY_ANGLE)
    for (let count = 0; count < 4; count++) {
      const query = { from: scene.center(), to: scene.center(), radius: someRadius(scene) }
      const onGrid = answer(scene.world, { ...query, movement: 'diagonal' })
      withRoute(scene, { ...query, hasCosts: true }, (route) => {
        if (onGrid.status !== 'found') return
        assert.equal(route.status, 'found')
        assert.ok(route.cost <= onGrid.cost * (1 + 1e-9), `the grid route costs only ${onGrid.cost}`)
        assert.ok(route.cost >= 0.5 * route.length - 1e-9, 'it is cheaper than the cheapest terrain')
      })
    }
  })
})

test('where costs vary, any two points that a way joins get a route', () => {
  forSeeds(8, (random) => {
    const scene = new CellScene(random, { grounds: ['.', '.', '~', '='] })
    const query = queryOn(scene)
    const optimum = shortestFrom(scene.walls, query.from, query.radius)(query.to)
    withRoute(scene, { ...query, hasCosts: true }, (route) => {
      assert.equal(route.status, optimum < Infinity ? 'found' : 'unreachable')
      if (route.status === 'found') assert.deepEqual([route.points[0], route.points.at(-1)], [query.from, query.to])
    })
  })
})
