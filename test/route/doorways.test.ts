// Grid movement on polygons, through passages that the default cells lose.
import { describe, expect, it } from 'vitest'
import { readPrepared, readWorld, writePrepared, writeWorld } from '../../src/formats/index.js'
import { findRoute, flowField, lineOfSight, prepare, World } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { box, gapToWalls, hallWithDoor } from '../support/halls.js'
import { forSeeds } from '../support/random.js'

/** Checks that a route is one walk in the directions of its movement, keeps its radius, and is as long as it says. */
function checkWalk(world, route, { movement, radius = 0 }, isRoomy = true) {
  expect(route).toMatchObject({ status: 'found', legs: [{ start: 0, end: route.points.length - 1, mode: 'walk' }] })
  const rounding = 1e-11 * Math.max(1e3, Math.abs(route.points[0].y))
  let length = 0
  for (const [at, to] of route.points.slice(1).entries()) {
    const from = route.points[at]
    const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)]
    const slant = Math.min(dx, dy, movement === 'diagonal' ? Math.abs(dx - dy) : Infinity)
    if (isRoomy) expect(slant).toBeLessThan(rounding)
    expect(lineOfSight(world, from, to)).toBe(true)
    expect(gapToWalls(world, from, to)).toBeGreaterThanOrEqual(radius - rounding)
    length += Math.hypot(dx, dy)
  }
  expect(route.length).toBeCloseTo(length, 5)
}

describe.each(['diagonal', 'orthogonal'])('%s movement', (movement) => {
  it.each([
    ['300 × 200', {}],
    ['3,000 × 2,000', { width: 3000 }],
    ['300,000 × 200,000', { width: 300_000 }],
    ['300 × 200 that is slanted', { degrees: 27 }],
    ['300 × 200 with a wall 30 thick', { degrees: 58, thickness: 30 }],
    ['300 × 200 at UTM coordinates', { degrees: 11, origin: { x: 500_000, y: 5_400_000 } }],
  ])('takes a door of 0.9 in a hall of %s, if the body fits', (_, layout) => {
    const { world, from, to } = hallWithDoor(layout)
    for (const radius of [0, 0.25, 0.4]) {
      const route = findRoute(world, from, to, { movement, radius })
      checkWalk(world, route, { movement, radius }, radius === 0 && world.cellSize < 100)
      const shortest = findRoute(world, from, to, { radius }).length
      expect(route.cost).toBeLessThan(Math.SQRT2 * shortest + 6 * world.cellSize)
    }
    expect(findRoute(world, from, to, { movement, radius: 0.46 }).reason).toBe('too-narrow')
  })

  it.each([0, 27])('takes a door that is exactly as wide as the body, turned by %i°', (degrees) => {
    const { world, from, to } = hallWithDoor({ degrees })
    checkWalk(world, findRoute(world, from, to, { movement, radius: 0.45 }), { movement, radius: 0.45 }, false)
  })
})

const diagonal = { movement: 'diagonal' }

it('follows edits that make, shut and pave a door, prepared or not', () => {
  const world = World.fromPolygons(box(0, 0, 300, 200))
  const [from, to] = [
    { x: 100.5, y: 100.5 },
    { x: 200.5, y: 100.5 },
  ]
  const field = flowField(world, to, diagonal)
  const expectCost = (least, most) => {
    const { cost } = findRoute(world, from, to, diagonal)
    expect(cost ?? Infinity).toBeGreaterThanOrEqual(least)
    expect(cost ?? Infinity).toBeLessThanOrEqual(most)
    expect(field.costAt(from)).toBeCloseTo(cost ?? Infinity, 9)
  }
  world.addObstacle(box(149.9, 0, 150.1, 100.3))
  const half = world.addObstacle(box(149.9, 100.3, 150.1, 200))
  prepare(world, diagonal)
  expectCost(Infinity, Infinity)
  world.moveObstacle(half, { x: 0, y: 0.9 })
  expectCost(100, 101)
  world.defineTerrain({ name: 'mud', cost: 11 })
  world.fillTerrain({ x: 149.5, y: 90 }, { x: 150.5, y: 110 }, 'mud')
  expectCost(120, 123)
  world.addObstacle(box(149, 100, 151, 102))
  expectCost(Infinity, Infinity)
})

it('leads no way against one-way steps', () => {
  const { world, from, to } = hallWithDoor()
  for (let y = 90.5; y < 110; y++) world.setBoundary({ x: 149.5, y }, { x: 150.5, y }, 'one-way')
  expect([findRoute(world, from, to, diagonal), findRoute(world, to, from, diagonal)]).toMatchObject([
    { status: 'found' },
    { status: 'unreachable' },
  ])
})

it('leaves cells of a chosen size as they are', () => {
  const { world, from, to } = hallWithDoor()
  expect(findRoute(World.fromPolygons(world.polygons, { cellSize: 2 }), from, to, diagonal).status).toBe('unreachable')
})

soak.each(['wayfolk', 'geojson'])('keeps the door in a %s file, and in prepared data', async (format) => {
  const { world, from, to } = hallWithDoor()
  const copy = await readWorld((await writeWorld(world, { format })).bytes)
  const { cost } = findRoute(world, from, to, diagonal)
  expect(findRoute(copy, from, to, diagonal).cost).toBeCloseTo(cost, 9)
  const { world: other } = hallWithDoor()
  readPrepared(other, writePrepared(world, diagonal))
  expect(findRoute(other, from, to, diagonal).cost).toBeCloseTo(cost, 9)
})

it("leads a flow field's follower through the door, bend by bend", () => {
  const { world, from, to } = hallWithDoor({ degrees: 27, thickness: 5 })
  const field = flowField(world, to, { radius: 0.3 })
  let [here, length] = [world.centerOf(world.cellAt(from)), 0]
  for (let next = field.nextAt(here); next !== undefined && length < 1000; next = field.nextAt(here)) {
    expect(gapToWalls(world, here, next)).toBeGreaterThan(0.3 - 1e-8)
    length += Math.hypot(next.x - here.x, next.y - here.y) || Infinity
    here = next
  }
  expect(world.cellAt(here)).toEqual(world.cellAt(to))
  expect(length).toBeCloseTo(field.costAt(from), 0)
})

soak('joins just the free cells that any-angle movement joins, whatever the edits before', () => {
  forSeeds(8, (random) => {
    const world = World.fromPolygons(box(0, 0, 300, 200))
    // Round numbers make walls touch, and gaps that a body just fits.
    const isRound = random.chance(0.4)
    const share = random.next
    const options = { movement: random.pick(['diagonal', 'orthogonal']), radius: random.pick([0, 0.1, 0.25, 0.8]) }
    const spot = () => ({ x: random.between(0, 24) + 0.5, y: random.between(0, 24) + 0.5 })
    const plank = () => {
      const [left, top, ...sides] = [50, 50, 14, 2].map((most) => random.between(1, most) / 2)
      const [width, height] = random.chance(0.5) ? sides : sides.toReversed()
      if (isRound) return box(left, top, left + width, top + height)
      const [x, y, angle, long, wide] = [25 * share(), 25 * share(), 7 * share(), 2 + 7 * share(), 0.1 + share()]
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
      return box(-long / 2, 0, long / 2, wide).map((p) => ({
        x: x + p.x * cos - p.y * sin,
        y: y + p.x * sin + p.y * cos,
      }))
    }
    const ids = Array.from({ length: 35 }, () => world.addObstacle(plank()))
    for (let edits = 0; edits < 3; edits++) {
      findRoute(world, spot(), spot(), options)
      world.updateObstacle(ids[edits], plank())
    }
    const fresh = World.fromPolygons(world.polygons, { obstacles: world.obstacles.map(({ rings }) => rings) })
    for (let tries = 0; tries < 40; tries++) {
      const [from, to] = [spot(), spot()]
      const route = findRoute(world, from, to, options)
      if (/blocked/.test(route.reason)) continue
      expect(route.status).toBe(findRoute(fresh, from, to, { radius: options.radius }).status)
      expect(route.cost ?? -1).toBeCloseTo(
        findRoute(fresh, from, to, { ...options, algorithm: 'dijkstra' }).cost ?? -1,
        7,
      )
      if (route.status === 'found') checkWalk(world, route, options, false)
    }
  })
})
