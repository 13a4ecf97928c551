import assert from 'node:assert/strict'
import { test } from 'vitest'
import { drawRoute, toSvg } from '../../src/draw/index.js'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import * as grid from '../../src/grid.js'
import { Crowd, findRoute, Mind, prepare, World } from '../../src/index.js'
import { forSeeds } from '../support/random.js'

const ROWS = ['.....', '.###.', '.....']
const [FROM, TO] = [
  { x: 0, y: 1 },
  { x: 4, y: 1 },
]
const BOX = [
  { x: 1.6, y: -0.4 },
  { x: 2.4, y: -0.4 },
  { x: 2.4, y: 0.4 },
  { x: 1.6, y: 0.4 },
]

/** The same seeded world from either class: mud, walls, a thin wall and a link. */
function sceneOf(random) {
  const rows = Array.from({ length: 9 }, () => Array.from({ length: 9 }, () => random.pick([...'.....#~'])).join(''))
  const frame = random.pick([{}, { cellSize: 32 }, { hex: 'odd-rows' }, { yAxis: 'up' }])
  const cell = () => ({ column: random.between(0, 7), row: random.between(0, 8) })
  const [side, from, to] = [cell(), cell(), cell()]
  const make = (kind) => {
    const world = kind.fromRows(rows, { ...frame, legend: { '~': { name: 'mud', cost: 3 } } })
    world.setBoundary(world.centerOf(side), world.centerOf({ ...side, column: side.column + 1 }), 'one-way')
    world.addLink({ kind: 'door', from: world.centerOf(from), to: world.centerOf(to) })
    return world
  }
  return { make, cell, size: frame.cellSize ?? 1 }
}

test('either findRoute gives the same route in either world', () => {
  forSeeds(150, (random) => {
    const { make, cell, size } = sceneOf(random)
    const worlds = [make(World), make(grid.World)]
    const choices = {
      movement: 'orthogonal',
      cutCorners: true,
      radius: 0.6 * size,
      closest: true,
      within: 2 * size,
      smooth: true,
      fewestTurns: true,
      forbid: ['mud'],
    }
    const options = Object.fromEntries(Object.entries(choices).filter(() => random.chance(0.25)))
    const [from, ...goals] = [cell(), cell(), cell()].map((spot) => worlds[0].centerOf(spot))
    const answer = (find, world) => ({ ...find(world, from, goals, options), expanded: 0, message: '' })
    const expected = answer(findRoute, make(World))
    for (const world of worlds)
      for (const find of [grid.findRoute, findRoute]) assert.deepEqual(answer(find, world), expected)
  })
})

test('a world from wayfolk/grid serves the whole library', async () => {
  const world = grid.World.fromRows(ROWS)
  assert.ok(world instanceof World && World.fromRows(ROWS) instanceof grid.World)
  prepare(world)
  assert.equal(grid.findRoute(world, FROM, TO).length, 6)
  assert.equal(findRoute(world, FROM, TO, { movement: 'any-angle' }).length.toFixed(3), '4.414')
  assert.equal(new Mind(world).plan(FROM, TO).status, 'found')
  const crowd = new Crowd(world)
  const id = crowd.add({ position: FROM, goal: TO })
  crowd.step(20)
  assert.equal(crowd.agent(id).state, 'arrived')
  const svgOf = (map) => toSvg(drawRoute(map, findRoute(map, FROM, TO)))
  assert.equal(svgOf(world), svgOf(World.fromRows(ROWS)))
  assert.equal(svgOf(await readWorld((await writeWorld(world)).bytes)), svgOf(world))
})

test('obstacles come along into floors and copies, and the grid route goes round them', () => {
  const furnished = World.fromRows(ROWS)
  furnished.addObstacle(BOX)
  for (const kind of [World, grid.World]) {
    const building = kind.fromFloors({ cellar: grid.World.fromRows(ROWS), hall: furnished })
    const hall = building.inCells().extractFloor('hall')
    assert.equal(hall.obstacles.length, 1)
    assert.equal(grid.findRoute(hall, { x: 0, y: 0 }, { x: 4, y: 0 }).length, 8)
  }
  assert.equal(World.fromFloors({ hall: grid.World.fromRows(ROWS) }).addObstacle(BOX), 0)
})

test('what wayfolk/grid leaves out is refused with the import to use', () => {
  const [world, furnished] = [grid.World.fromRows(ROWS), World.fromRows(ROWS)]
  furnished.addObstacle(BOX)
  for (const call of [
    () => world.addObstacle(BOX),
    () => world.addDistrict({ name: 'Hall', at: FROM }),
    () => grid.findRoute(world, FROM, TO, { movement: 'any-angle' }),
    () => grid.findRoute(world, FROM, TO, { algorithm: 'depth-first' }),
    () => grid.findRoute(furnished, FROM, TO, { within: 1 }),
    () => grid.findRoute(World.fromPolygons(BOX), BOX[0], BOX[2]),
  ])
    assert.throws(call, { code: 'unsupported', message: /Use the \w+ of 'wayfolk'/ })
  assert.deepEqual([world.obstacles, world.districts], [[], []])
})
