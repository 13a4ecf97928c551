import assert from 'node:assert/strict'
import { test } from 'vitest'
import { IntList } from '../../src/base/arrays.js'
import { orient } from '../../src/geometry/orient.js'
import { distanceBetween } from '../../src/geometry/point.js'
import { squaredDistanceToSegment } from '../../src/geometry/segment.js'
import { castRay, clearanceAt, findRoute, lineOfSight, pointAlong, routeCells, World } from '../../src/index.js'
import { outlineOf, wallsOf } from '../../src/nav/walls/floor-walls.js'
import { IS_QUICK } from '../support/depth.js'
import { edgesOf, faultOf, randomDistortion, randomRing, rectangle, windingAt } from '../support/polygon-model.js'
import { forSeeds } from '../support/random.js'
import { canGoOnSquares, randomCells } from './random-walls.js'

const gapTo = ({ x, y }, [a, b]) => Math.sqrt(squaredDistanceToSegment(x, y, a, b))
const sideOf = ([a, b], c) => Math.sign(orient(a.x, a.y, b.x, b.y, c.x, c.y))
const cross = (one, other) =>
  sideOf(one, other[0]) * sideOf(one, other[1]) < 0 && sideOf(other, one[0]) * sideOf(other, one[1]) < 0
const gapBetween = (one, other) =>
  cross(one, other) ? 0 : Math.min(...one.map((end) => gapTo(end, other)), ...other.map((end) => gapTo(end, one)))
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share })

function randomPolygons(random) {
  const distort = randomDistortion(random)
  const obstacles = Array.from({ length: random.between(0, 6) }, () => randomRing(random, 10).map(distort))
  const cellSize = distanceBetween(distort({ x: 0, y: 0 }), distort({ x: 3, y: 0 }))
  const world = World.fromPolygons([rectangle(-1, -1, 11, 11).map(distort)], { obstacles, cellSize })
  return {
    world,
    floor: world.state.floors[0],
    anyPoint: () => distort({ x: random.next() * 14 - 2, y: random.next() * 14 - 2 }),
    specialPoint: () => distort({ x: random.between(-1, 11), y: random.between(-1, 11) }),
  }
}

const randomMap = (random) => (random.chance(0.5) ? randomCells(random) : randomPolygons(random))

test('the outline of cells keeps its promises, and holds just the free cells', () => {
  forSeeds(60, (random) => {
    const { floor, cells, isFree, anyPoint } = randomCells(random)
    const outline = outlineOf(floor)
    const edges = edgesOf(outline)
    assert.equal(faultOf(outline), undefined)
    for (const point of Array.from({ length: 20 }, anyPoint)) {
      assert.equal(windingAt(edges, point), Number(isFree(floor.indexAt(point))))
    }
    for (const cell of cells.filter(isFree)) {
      const side = random.between(0, floor.frame.lattice.sides.length - 1)
      const next = floor.boundaries.neighborOf(cell, side)
      if (!isFree(next)) continue
      const step = [floor.centerAt(cell), floor.centerAt(next)]
      assert.equal(edges.filter((edge) => cross(edge, step)).length, floor.boundaries.isWall(cell, side) ? 2 : 0)
    }
  })
})

test('distances and free space are those of a look at every edge', () => {
  forSeeds(70, (random) => {
    const { world, floor, anyPoint, specialPoint } = randomMap(random)
    const [outline, index] = [outlineOf(floor), wallsOf(floor)]
    const edges = edgesOf(outline)
    const slack = 4 * index.tolerance
    const near = new IntList()
    for (let count = 0; count < 15; count++) {
      const [a, b] = [0, 1].map(() => random.pick([anyPoint, specialPoint])())
      const nearest = Math.min(...edges.map((edge) => gapTo(a, edge)))
      const isFree = nearest <= index.tolerance || windingAt(edges, a) === 1
      assert.equal(index.isFree(a.x, a.y), isFree)
      assert.ok(Math.abs(clearanceAt(world, a) - (isFree ? nearest : 0)) <= slack)

      const reach = (0.01 + random.next()) * world.cellSize * random.pick([0.1, 1, 4])
      assert.equal(index.nearestEdge(a.x, a.y, reach) >= 0, nearest <= reach)
      if (nearest <= reach) assert.ok(Math.abs(Math.hypot(index.hitX - a.x, index.hitY - a.y) - nearest) <= slack)

      const end = between(a, b, random.pick([0, 0.1, 1]))
      const within = [...edges.keys()].filter((edge) => gapBetween(edges[edge], [a, end]) < reach)
      assert.equal(index.isClear(a.x, a.y, end.x, end.y, reach), within.length === 0)
      index.edgesNear(a.x, a.y, end.x, end.y, reach, near)
      const found = new Set(Array.from(near.view(), (edge) => index.lineOf(edge).join()))
      assert.equal(found.size, near.length)
      assert.ok(within.every((edge) => found.has(edges[edge].flatMap(({ x, y }) => [x, y]).join())))
    }
  })
})

test('a ray ends on a wall, and never enters one, though it is aimed at corners', () => {
  forSeeds(70, (random) => {
    const { world, floor, anyPoint, specialPoint } = randomMap(random)
    const [outline, index] = [outlineOf(floor), wallsOf(floor)]
    const edges = edgesOf(outline)
    const slack = 4 * index.tolerance
    for (let count = 0; count < 15; count++) {
      const [from, to] = [0, 1].map(() => random.pick([anyPoint, specialPoint, specialPoint])())
      if (!index.isFree(from.x, from.y) || distanceBetween(from, to) <= slack) continue
      const { position, normal } = castRay(world, from, { x: to.x - from.x, y: to.y - from.y })
      const ray = [from, position]
      assert.ok(edges.some((edge) => gapTo(position, edge) <= slack))
      assert.ok(normal.x * (to.x - from.x) + normal.y * (to.y - from.y) < 0)
      const isTouch = (edge) =>
        edge.some((end) => gapTo(end, ray) <= slack) || ray.some((end) => gapTo(end, edge) <= slack)
      assert.ok(edges.every((edge) => !cross(edge, ray) || isTouch(edge)))
      const passed = between(from, position, random.next())
      assert.ok(windingAt(edges, passed) === 1 || edges.some((edge) => gapTo(passed, edge) <= slack))
      if (index.isFree(to.x, to.y)) assert.equal(lineOfSight(world, from, to), lineOfSight(world, to, from))
    }
  })
})

test('along sides and through corners of squares, a view passes just where a point can', () => {
  forSeeds(150, (random) => {
    const map = randomCells(random, { hex: false })
    const { world, floor, size } = map
    const index = wallsOf(floor)
    const anyHalf = (lines) => (random.chance(0.7) ? 2 * random.between(0, lines) : random.between(0, 2 * lines))
    for (let count = 0; count < 20; count++) {
      const from = { x: anyHalf(size.columns), y: anyHalf(size.rows) }
      const to = { x: anyHalf(size.columns), y: anyHalf(size.rows) }
      if (random.chance(0.6)) Object.assign(to, random.pick([{ x: from.x }, { y: from.y }]))
      const [a, b] = [from, to].map(({ x, y }) => floor.frame.fromGrid(x / 2 - 0.5, y / 2 - 0.5))
      if (!index.isFree(a.x, a.y)) continue
      const canGo = canGoOnSquares(map, from, to)
      assert.equal(index.sees(a.x, a.y, b.x, b.y), canGo)
      if (index.isFree(b.x, b.y)) assert.equal(lineOfSight(world, a, b), canGo)
    }
  })
})

test('an obstacle out of the way changes no view, not even that of a wall', () => {
  forSeeds(80, (random) => {
    const { world, anyPoint, specialPoint } = randomCells(random)
    const pairs = Array.from({ length: 20 }, () => [0, 1].map(() => random.pick([anyPoint, specialPoint])()))
    const views = () => pairs.map(([a, b]) => lineOfSight(world, a, b))
    const before = views()
    world.addObstacle(rectangle(-900, -900, -800, -800))
    assert.deepEqual(views(), before)
  })
})

test('the cells of a route that touches walls are free, lie on it, and follow each other', () => {
  forSeeds(70, (random) => {
    const { world, floor, isFree, anyPoint, specialPoint } = randomCells(random)
    const index = wallsOf(floor)
    const points = []
    for (let count = 0; count < 25; count++) {
      const next = random.pick([anyPoint, specialPoint, specialPoint])()
      const last = points.at(-1) ?? next
      if (index.isFree(next.x, next.y) && index.sees(last.x, last.y, next.x, next.y)) points.push(next)
    }
    const cells = routeCells(world, { points, legs: [] })
    assert.equal(cells.length > 0, points.length > 0)
    const line = points.map((point) => floor.frame.toGrid(point))
    const centers = cells.map((cell) => floor.frame.lattice.centerOf(cell))
    const toCorner = Math.SQRT1_2 + 1e-6
    for (const [at, center] of centers.entries()) {
      assert.ok(isFree(floor.grid.indexOfCell(cells[at])))
      assert.ok(line.some((to, step) => gapTo(center, [line[step - 1] ?? to, to]) <= toCorner))
      const gap = distanceBetween(center, centers[at - 1] ?? center)
      assert.ok(gap <= 2 * toCorner && (at === 0 || gap > 0))
    }
  })
})

test('an any-angle route is in sight from point to point, keeps its radius, and lists no wall cell', () => {
  let found = 0
  forSeeds(80, (random) => {
    const { world, floor, isFree, anyPoint, specialPoint } = randomCells(random)
    const [from, to] = [0, 1].map(() => random.pick([anyPoint, specialPoint, specialPoint])())
    const radius = random.pick([0, 0, 0.3]) * world.cellSize
    const route = findRoute(world, from, to, { movement: 'any-angle', radius })
    if (route.status !== 'found') return
    found++
    assert.ok(route.points.every((point, at) => lineOfSight(world, route.points[at - 1] ?? point, point)))
    assert.ok(clearanceAt(world, pointAlong(route, route.length * random.next())) >= radius * 0.999)
    assert.ok(routeCells(world, route).every((cell) => isFree(floor.grid.indexOfCell(cell))))
  })
  if (!IS_QUICK) assert.ok(found > 10)
})
