/** Walls and mesh are built where a query looks, and repaired where an edit touched. */
import assert from 'node:assert/strict'
import { describe, expect, test } from 'vitest'
import { widened } from '../../src/geometry/bounds.js'
import { orient } from '../../src/geometry/orient.js'
import { lineMeets, linesOf } from '../../src/geometry/outline.js'
import { findRoute, prepare, World } from '../../src/index.js'
import { navMeshOf, workOfMesh } from '../../src/nav/mesh/nav-mesh.js'
import { tangentGraphOf } from '../../src/nav/mesh/tangent-graph.js'
import { outlineOf, wallsOf } from '../../src/nav/walls/floor-walls.js'
import { at } from '../support/ascii.js'
import { soak } from '../support/depth.js'
import { rectangle } from '../support/polygon-model.js'
import { forSeeds, randomSource } from '../support/random.js'
import { ANY_ANGLE } from './check-route.js'
import { several } from './scene.js'
import { randomScene } from './scenes.js'

const outcome = ({ expanded, ...route }) => route
const meshOf = (world) => navMeshOf(wallsOf(world.state.floors[0]))
const scattered = (side, random, share = 0.1) =>
  World.fromCallback({ columns: side, rows: side }, ({ column, row }) => +(random.chance(share) && column + row > 20))

/** Triangles turn one way, twins agree, and the faces are just the floor's walls. */
function checkMesh(world) {
  const { mesh, walls } = meshOf(world)
  meshOf(world).load(walls.bounds)
  const faces = []
  for (let edge = 0; edge < 4 * mesh.triangleLimit; edge++) {
    if (edge % 4 === 3 || mesh.origins[edge] < 0) continue
    const [a, b, c] = [0, 1, 2].map((turn) => mesh.startOf((edge & ~3) + (((edge & 3) + turn) % 3)))
    assert.ok(orient(a.x, a.y, b.x, b.y, c.x, c.y) > 0, 'a triangle is flat or turned over')
    if (mesh.twinOf(edge) % 4 < 3) assert.deepEqual(mesh.startOf(mesh.twinOf(edge)), b)
    if (mesh.isFace(edge)) faces.push([a.x, a.y, b.x, b.y].join())
  }
  assert.deepEqual(faces.sort(), walls.linesIn(widened(walls.bounds, 1)).map(String).sort())
}

describe('under random edits, every answer is that of a world built afresh', () => {
  soak('in small, degenerate scenes', () => {
    forSeeds(12, (random) => {
      const scene = randomScene(random)
      const radii = [0, scene.radius()]
      for (let round = 0; round < 8; round++) {
        for (let count = random.between(1, 3); count > 0; count--) scene.edit()
        const fresh = scene.freshWorld()
        for (const radius of radii) {
          const options = { ...ANY_ANGLE, radius, closest: random.chance(0.3), within: random.pick([0, 0, scene.unit]) }
          const [from, to] = several(2, () => scene.point(radius))
          const [got, wanted] = [scene.world, fresh].map((world) => findRoute(world, from, to, options))
          assert.deepEqual([got.status, got.points], [wanted.status, wanted.points], String(scene))
        }
      }
      checkMesh(scene.world)
    })
  })

  soak('on a map of many tiles, with links, obstacles and `prepare`', () => {
    forSeeds(3, (random) => {
      const seed = random.between(1, 1e6)
      const anywhere = () => at(random.between(0, 76), random.between(0, 76))
      const edits = []
      const built = () => {
        const world = scattered(80, randomSource(seed), 0.15)
        for (const edit of edits) edit(world)
        return world
      }
      const world = built()
      for (let round = 0; round < 10; round++) {
        const [a, b, terrain] = [anywhere(), anywhere(), random.pick(['wall', 'ground'])]
        const fill = (edited) => edited.fillTerrain(a, at(a.x + 2, a.y + 3), terrain)
        const others = [
          (edited) => edited.addObstacle(rectangle(a.x + 0.3, a.y + 0.1, a.x + 3, a.y + 0.5)),
          (edited) => edited.addLink({ kind: 'door', from: a, to: b, cost: 5 }),
        ]
        edits.push(random.pick([fill, fill, fill, ...others]))
        edits.at(-1)(world)
        const travel = { ...ANY_ANGLE, radius: random.pick([0, 0, 0.4]) }
        if (random.chance(0.15)) prepare(world, travel)
        const [near, fresh] = [at(a.x + 3, Math.max(0, a.y - 2)), built()]
        for (const [from, to] of [[near, b], several(2, anywhere)])
          assert.deepEqual(outcome(findRoute(world, from, to, travel)), outcome(findRoute(fresh, from, to, travel)))
      }
      checkMesh(world)
    })
  })
})

test('while buildings come and go in open ground, every route is that of a world built afresh', () => {
  forSeeds(12, (random) => {
    const [seed, side] = [random.between(1, 1e6), random.pick([14, 24, 40])]
    const anywhere = () => at(random.between(0, 2 * side - 8) / 2, random.between(0, 2 * side - 8) / 2)
    const [world, edits, standing] = [scattered(side, randomSource(seed), 0.03), [], []]
    const edit = () => {
      const [a, b] = several(2, anywhere)
      const far = at(a.x + random.between(0, 3), a.y + random.between(0, 3))
      const fill = (terrain) => (edited) => edited.fillTerrain(a, far, terrain)
      if (standing.length > side / 3) return standing.splice(random.between(0, 3), 1)[0]
      if (random.chance(0.8)) {
        standing.push(fill('ground'))
        return fill('wall')
      }
      return random.pick([
        fill('ground'),
        (edited) => edited.addLink({ kind: 'door', from: a, to: b, cost: 5 }),
        (edited) => edited.addObstacle([a, at(a.x + 2, a.y + 0.5), at(a.x + 0.5, a.y + 1)]),
      ])
    }
    for (let round = 0; round < 40; round++) {
      for (let count = random.pick([1, 1, 2, 4]); count > 0; count--) edits[edits.push(edit()) - 1](world)
      const fresh = scattered(side, randomSource(seed), 0.03)
      for (const done of edits) done(fresh)
      const [ends, options] = [several(2, anywhere), { ...ANY_ANGLE, closest: random.chance(0.2) }]
      assert.deepEqual(outcome(findRoute(world, ...ends, options)), outcome(findRoute(fresh, ...ends, options)))
    }
    checkMesh(world)
  })
})

test('of two equal ways, the choice does not depend on a new building that one of them only grazes', () => {
  const [from, to] = [at(18, 18), at(2, 2)]
  const [world, fresh] = several(2, () => World.fromCallback({ columns: 21, rows: 21 }, () => 0))
  for (const map of [world, fresh]) map.fillTerrain(at(9, 9), at(11, 11), 'wall')
  const { points } = findRoute(world, from, to, ANY_ANGLE)
  expect(points).toEqual([from, at(11.5, 8.5), to])
  for (const map of [world, fresh]) {
    map.addObstacle([at(5.25, 6.75), at(4, 8), at(4, 7)])
    expect(findRoute(map, from, to, ANY_ANGLE).points).toEqual(points)
  }
})

describe('the work', () => {
  const workOf = (world, act) => {
    const before = workOfMesh(meshOf(world))
    act()
    return workOfMesh(meshOf(world)) - before
  }
  const cross = (world) => findRoute(world, at(1, 1), at(110, 120), { ...ANY_ANGLE, closest: true })

  test.each([0, 0.4])('of a short trip with radius %d does not grow with the map', (radius) => {
    const world = scattered(1024, randomSource(1))
    expect(findRoute(world, at(1, 1), at(20, 20), { ...ANY_ANGLE, radius, closest: true }).cost).toBeLessThan(40)
    expect(meshOf(world).mesh.vertexLimit).toBeLessThan(0.02 * 1024 ** 2 * 0.3)
  })

  test('of a route after an edit on its way is a small share of the first', () => {
    const world = scattered(128, randomSource(2))
    const first = workOf(world, () => cross(world))
    const { points } = cross(world)
    const { x, y } = points[points.length >> 1]
    const again = workOf(world, () => {
      world.fillTerrain(at(x - 1, y - 1), at(x + 1, y + 1), 'wall')
      cross(world)
    })
    expect(cross(world).points).not.toEqual(points)
    expect(again).toBeLessThan(first / 20)
  })

  test('of a building that no route meets leaves the mesh as it was', () => {
    const world = scattered(128, randomSource(2))
    const { points } = findRoute(world, at(1, 1), at(19, 0), ANY_ANGLE)
    const { mesh } = meshOf(world)
    const { version } = mesh
    for (const terrain of ['wall', 'ground', 'wall']) {
      world.fillTerrain(at(3, 8), at(4, 9), terrain)
      expect(findRoute(world, at(1, 1), at(19, 0), ANY_ANGLE).points).toEqual(points)
    }
    expect(mesh.version).toBe(version)
    expect(findRoute(world, at(1, 8), at(7, 8), ANY_ANGLE).points).toHaveLength(4)
  })

  test.each([
    ['is undone', (world) => ['wall', 'ground'].map((name) => world.setTerrain(at(5, 5), name))],
    ['moves no wall', (world) => world.setTerrain(at(5, 5), 'creep')],
    ['adds and removes an obstacle', (world) => world.removeObstacle(world.addObstacle(rectangle(4, 4, 5.2, 6)))],
  ])('of an edit that %s leaves the mesh as it was', (_, edit) => {
    const world = scattered(128, randomSource(2))
    world.defineTerrain({ name: 'creep', cost: 1 })
    cross(world)
    const versions = () => [meshOf(world).walls.version, meshOf(world).mesh.version]
    const before = versions()
    edit(world)
    expect(versions()).toEqual(before)
  })
})

soak('the memory of walls, mesh and lines does not grow with the edits', () => {
  const random = randomSource(3)
  const world = scattered(30, random)
  const anywhere = () => at(random.between(0, 29), random.between(0, 29))
  const sizesAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      world.setTerrain(anywhere(), random.chance(0.1) ? 'wall' : 'ground')
      findRoute(world, anywhere(), anywhere(), { ...ANY_ANGLE, closest: true })
    }
    const navMesh = meshOf(world)
    const { mesh, corners, walls } = navMesh
    return [mesh.origins, mesh.coords, corners.arcs, walls.lines, tangentGraphOf(navMesh, 0).lines.heads].map(
      ({ length }) => length,
    )
  }
  const before = sizesAfter(500)
  for (const [at, size] of sizesAfter(4000).entries()) expect(size).toBeLessThanOrEqual(2 * before[at])
})

test.each([
  ['mud', (world) => world.setTerrain(at(15, 0), 'mud')],
  ['one-way step', (world) => world.setBoundary(at(15, 0), at(16, 0), 'one-way')],
])('a far %s changes neither a route nor the search for it', (_, edit) => {
  const [plain, odd] = several(2, () => scattered(40, randomSource(4)))
  odd.defineTerrain({ name: 'mud', cost: 3 })
  edit(odd)
  for (const radius of [0, 0.3]) {
    const routeOn = (world) => findRoute(world, at(1.2, 9.3), at(30.1, 38.2), { ...ANY_ANGLE, radius })
    expect(routeOn(plain).points.length).toBeGreaterThan(2)
    expect(routeOn(odd)).toEqual(routeOn(plain))
  }
})

test('a far road leaves a route over ordinary ground the shortest', () => {
  const [plain, odd] = several(2, () => scattered(40, randomSource(4)))
  odd.defineTerrain({ name: 'road', cost: 0.5 })
  odd.fillTerrain(at(15, 0), at(19, 0), 'road')
  for (const radius of [0, 0.3]) {
    const [got, wanted] = [odd, plain].map((map) =>
      findRoute(map, at(1.2, 9.3), at(30.1, 38.2), { ...ANY_ANGLE, radius }),
    )
    expect(got.points).toEqual(wanted.points)
    expect(got.cost).toBeCloseTo(wanted.cost, 9)
  }
})

test('painting one end of a long wall leaves it joined to an obstacle that crosses the other', () => {
  forSeeds(10, (random) => {
    const slab = [at(-2, 1 + random.next()), at(2, random.next()), at(2, 2 + random.next()), at(-2, 3 + random.next())]
    const make = () => World.fromCallback({ columns: 6, rows: 30 }, () => 0)
    const world = make()
    world.addObstacle(slab)
    findRoute(world, at(4, 0), at(0, 5), ANY_ANGLE)
    const painted = at(0, random.between(6, 29))
    world.setTerrain(painted, 'wall')
    checkMesh(world)
    const fresh = make()
    fresh.addObstacle(slab)
    fresh.setTerrain(painted, 'wall')
    const linesOn = (map) =>
      meshOf(map)
        .walls.linesIn(widened(meshOf(map).walls.bounds, 1))
        .map(String)
        .sort()
    expect(linesOn(world)).toEqual(linesOn(fresh))
  })
})

test('turned buildings that share sides have the same walls in every window, and after every edit', () => {
  forSeeds(150, (random) => {
    const world = World.fromCallback({ columns: 30, rows: 30 }, () => 0)
    const [floor] = world.state.floors
    const angle = 3 * random.next()
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    const sorted = (lines) => lines.map(String).sort()
    for (let round = 0; round < 8; round++) {
      const [a, b] = [random.between(0, 5), random.between(0, 2)]
      const corner = at(15.5 + a * cos - b * sin, 15.5 + a * sin + b * cos)
      const building = rectangle(0, 0, random.between(1, 5), random.between(1, 2))
      world.addObstacle(building.map(({ x, y }) => at(corner.x + x * cos - y * sin, corner.y + x * sin + y * cos)))
      const all = linesOf(outlineOf(floor))
      assert.deepEqual(sorted(wallsOf(floor).linesIn(widened(floor.bounds, 1))), sorted(all))
      for (const [x, y] of several(3, () => random.pick(all))) {
        const box = widened({ left: x, top: y, right: x, bottom: y }, 0.5)
        const inBox = (lines) => sorted(lines.filter((line) => lineMeets(line, box)))
        assert.deepEqual(inBox(linesOf(outlineOf(floor, undefined, box))), inBox(all))
      }
    }
  })
})

test('turned buildings whose corners meet but for rounding have the walls of a fresh world after every edit', () => {
  forSeeds(25, (random) => {
    const world = World.fromPolygons([[at(0, 0), at(12, 0), at(12, 9), at(6, 11), at(0, 9)]], { cellSize: 1 })
    const [floor] = world.state.floors
    const angle = 3 * random.next()
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    for (let round = 0; round < 30; round++) {
      const [a, b] = several(2, () => random.between(-6, 3))
      const corner = at(6 + a * cos - b * sin, 5 + a * sin + b * cos)
      const building = rectangle(0, 0, random.between(1, 6), random.between(1, 2))
      if (world.obstacles.length > 7) world.removeObstacle(random.pick(world.obstacles).id)
      else world.addObstacle(building.map(({ x, y }) => at(corner.x + x * cos - y * sin, corner.y + x * sin + y * cos)))
      if (random.chance(0.1)) world.setTerrain(at(random.between(1, 11), random.between(1, 8)), 'wall')
      const walls = wallsOf(floor).linesIn(widened(floor.bounds, 1))
      assert.deepEqual(walls.map(String).sort(), linesOf(outlineOf(floor)).map(String).sort())
    }
  })
})

test('a floor whose tiles each need most of its outline traces that only a few times', () => {
  const random = randomSource(5)
  const world = World.fromCallback({ columns: 200, rows: 200 }, () => 0)
  for (const { x, y } of several(300, () => at(200 * random.next(), 200 * random.next())))
    world.addObstacle(rectangle(x - 2, y - 2, x + 2, y + 2))
  const { shapes } = world.state.floors[0]
  for (let frame = 0; frame < 2; frame++) {
    const before = shapes.effort
    checkMesh(world)
    expect(shapes.effort - before).toBeLessThan(6)
    for (const { id } of world.obstacles) world.moveObstacle(id, at(0.1, 0))
  }
})
