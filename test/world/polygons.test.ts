import { describe, expect, test } from 'vitest'
import { findRoute, prepare, WayfolkError, World } from '../../src/index.js'
import { outlineOf as outlineOfFloor } from '../../src/nav/walls/floor-walls.js'
import {
  areaOf,
  edgesOf,
  faultOf,
  isInside,
  randomRing,
  rectangle,
  ringOf,
  windingAt,
} from '../support/polygon-model.js'
import { forSeeds } from '../support/random.js'

const room = rectangle(0, 0, 6, 4)
const outlineOf = (world, floor = 0) => outlineOfFloor(world.state.floors[floor])
const onGrid = { movement: 'diagonal' }

function cellsOf(world) {
  const { grid, terrains } = world.state.floors[0]
  const symbolAt = (column, row) => terrains.names[grid.terrain[grid.indexOf(column, row)]][0]
  return Array.from({ length: grid.rows }, (_, row) =>
    Array.from({ length: grid.columns }, (_, column) => symbolAt(column, row))
      .join('')
      .replaceAll('w', '#')
      .replaceAll('g', '.'),
  )
}

describe('a world of polygons', () => {
  test('blocks the cells that a wall reaches into, and not those that it touches', () => {
    const world = World.fromPolygons([room, ringOf(1, 1, 3, 1, 1, 3)], {
      cellSize: 1,
      obstacles: [rectangle(4.9, 2.9, 5, 3.1)],
    })
    expect(cellsOf(world)).toEqual(['......', '.##...', '.#..#.', '....#.'])
    expect(world.countCells('wall')).toBe(5)
  })

  test('loses no cell to rounding', () => {
    const world = World.fromPolygons(rectangle(0, 0, 2.1, 1.4), { cellSize: 0.7 })
    expect(cellsOf(world)).toEqual(['...', '...'])
    world.setTerrain({ x: 0, y: 0 }, 'wall')
    expect(ringOf(...outlineOf(world).coords)).toContainEqual({ x: 2.1, y: 1.4 })
  })

  test('knows the terrain exactly, with edges as ground and seams as wall', () => {
    const obstacles = [rectangle(1, 0, 2, 2), rectangle(2, 1, 2.5, 2)]
    const world = World.fromPolygons(ringOf(0, 0, 6, 0, 6, 4, 0, 2.5), { cellSize: 2, obstacles })
    const terrains = (...numbers) => new Set(ringOf(...numbers).map((point) => world.terrainAt(point)))
    expect(terrains(0, 0, 6, 4, 6, 1, 2, 3, 1, 1, 2, 0.5, 2.500001, 1.5)).toEqual(new Set(['ground']))
    expect(terrains(2, 3.000001, 1.5, 1, 2, 1.5, 1.5, 0, 6.000001, 1)).toEqual(new Set(['wall']))
  })

  test('ends at the rectangle round its rings', () => {
    const world = World.fromPolygons(ringOf(1, 1, 4.5, 1, 1, 5), { cellSize: 2 })
    const contained = ringOf(1, 5, 4.5, 5, 4.6, 1, 0.9, 1).map((point) => world.contains(point))
    expect(contained).toEqual([true, true, false, false])
  })

  test('picks a cell size that suits its extent', () => {
    const sizes = [rectangle(0, 0, 100, 100), rectangle(0, 0, 1e-3, 1e-3), rectangle(0, 0, 1e9, 1)].map(
      (ring) => World.fromPolygons(ring).size,
    )
    expect(sizes).toEqual([
      { columns: 200, rows: 200 },
      { columns: 263, rows: 263 },
      { columns: 30518, rows: 1 },
    ])
    expect(World.fromPolygons(room).metersPerUnit).toBe(1)
  })

  test('keeps its own copy of the rings, without repeats', () => {
    const ring = [room[0], ...structuredClone(room), room[0]]
    const world = World.fromPolygons([ring], { obstacles: [ring] })
    ring[2].x = 99
    world.polygons[0][0].x = 99
    world.obstacles[0].rings[0][0].x = 99
    expect([world.polygons, world.obstacles]).toEqual([[room], [{ id: 0, rings: [room] }]])
  })

  test('prices a link by its own ends, not by their cells', () => {
    const world = World.fromPolygons(room, { cellSize: 2 })
    world.addLink({ kind: 'jump', from: { x: 3, y: 0 }, to: { x: 6, y: 4 } })
    expect(world.links[0].cost).toBe(5)
  })

  test('lets a query open its walls', () => {
    const world = World.fromPolygons(room, { cellSize: 1, obstacles: [rectangle(2, 0, 3, 4)] })
    expect(findRoute(world, room[0], { x: 5, y: 0 }, { ...onGrid, costs: { wall: 3 } }).cost).toBe(7)
    expect(areaOf(world.state.floors[0].shapes.outline(Uint8Array.of(1, 0, 0)))).toBe(24)
  })

  test('keeps its polygons as a floor, and in cells', () => {
    const upper = World.fromPolygons(room, { cellSize: 2, obstacles: [rectangle(1, 1, 2, 2)] })
    upper.addPlace('corner', { x: 6, y: 4 })
    const world = World.fromFloors({ lower: World.fromRows('..'), upper })
    world.addObstacle(rectangle(3, 1, 4, 3), { floor: 'upper' })
    world.addObstacle(rectangle(0, 0, 1, 1).map((point) => ({ ...point, floor: 'lower' })))
    expect(world.obstacles.map(({ floor }) => floor)).toEqual(['upper', 'upper', 'lower'])
    expect([world.polygons, world.polygonsOf('upper')]).toEqual([[], [room]])
    expect([outlineOf(world), outlineOf(world, 1), outlineOf(upper)].map(areaOf)).toEqual([1.5, 21, 23])
    const small = world.inCells()
    expect(areaOf(outlineOf(small, 1))).toBe(21 / 4)
    expect(small.locate('corner')).toEqual({ x: 2.5, y: 1.5, floor: 'upper' })
  })
})

describe('obstacles', () => {
  test('close and open a way for a prepared search', () => {
    const world = World.fromRows(['.....', '##.##', '.....'])
    const status = () => findRoute(world, { x: 0, y: 0 }, { x: 0, y: 2 }, onGrid).status
    prepare(world, onGrid)
    const id = world.addObstacle(rectangle(1.4, 0.9, 2.6, 1.1))
    expect(status()).toBe('unreachable')
    world.moveObstacle(id, { x: 2.2, y: 0 })
    expect(status()).toBe('found')
    world.updateObstacle(id, rectangle(0.9, -1, 1.1, 3))
    expect(status()).toBe('unreachable')
    world.removeObstacle(id)
    expect([status(), world.addObstacle(room)]).toEqual(['found', id + 1])
  })

  test('lie over the terrain, which can be painted under them', () => {
    const world = World.fromRows('.~..', { legend: { '~': { name: 'mud', cost: 2 } } })
    const id = world.addObstacle(rectangle(0.8, -1, 2.2, 1))
    expect(world.setTerrain({ x: 2, y: 0 }, 'mud')).toBe(true)
    expect([cellsOf(world), world.terrainAt({ x: 2.3, y: 0 })]).toEqual([['.##.'], 'mud'])
    world.removeObstacle(id)
    expect(cellsOf(world)).toEqual(['.mm.'])
  })

  test('may reach far beyond the map', () => {
    const world = World.fromPolygons(room, { cellSize: 1, obstacles: [rectangle(2.5, -1e15, 2.501, 2)] })
    world.addObstacle(rectangle(1e9, 0, 1e9 + 1, 1))
    expect(cellsOf(world)).toEqual(['..#...', '..#...', '......', '......'])
    expect(areaOf(outlineOf(world))).toBeCloseTo(23.998, 9)
    expect([2.4999, 2.5005].map((x) => world.terrainAt({ x, y: 1 }))).toEqual(['ground', 'wall'])
  })

  test('leave thin walls standing', () => {
    const world = World.fromRows(['..', '..'])
    world.setBoundary({ x: 0, y: 0 }, { x: 1, y: 0 }, 'wall')
    world.addObstacle(rectangle(0.25, 0, 0.75, 1))
    const thin = edgesOf(outlineOf(world)).filter(([a, b]) => a.x === 0.5 && b.x === 0.5)
    expect(thin.map(([a, b]) => `${a.y} to ${b.y}`).sort()).toEqual(['-0.5 to 0', '0 to -0.5'])
  })
})

describe('bad input', () => {
  const nan = ringOf(1, 1, 2, Number.NaN, 2, 2)
  test.each([
    [() => World.fromPolygons([room, ringOf(1, 1, 2, 2)]), 'Ring 1 of the map has only 2 points.'],
    [() => World.fromPolygons(ringOf(1, 1, 2, 2, 1, 1)), 'only 2 points without its repeats'],
    [() => World.fromPolygons([room, nan]), 'Point 1 of ring 1 of the map must be a point'],
    [() => World.fromPolygons(room, { obstacles: [room, nan] }), 'Point 1 of ring 0 of obstacle 1'],
    [() => World.fromPolygons(room, { obstacles: room }), 'The rings of obstacle 0 must be lists of points'],
    [() => World.fromPolygons(room.map(({ x, y }) => [x, y])), 'Point 0 of ring 0 of the map must be a point { x, y }'],
    [() => World.fromPolygons([room, null]), 'Ring 1 of the map must be a list'],
    [() => World.fromPolygons([]), 'an empty list'],
    [() => World.fromPolygons(ringOf(0, 0, 1, 1, 2, 2)), 'enclose nothing'],
    [() => World.fromPolygons(rectangle(0, 0, 1e-100, 1e-100)), 'within 1e-15 of zero'],
    [() => World.fromPolygons(rectangle(0, 0, 1e300, 1)), 'past the limit'],
    [() => World.fromPolygons(room, { cellSize: 1e-6 }), 'Give a larger one'],
    [() => World.fromPolygons(room, { cellSize: 0 }), 'cellSize must be'],
    [() => World.fromPolygons(room, { holes: [] }), 'no option "holes"'],
    [() => World.fromVoxels(['.']).addObstacle(room), 'flat worlds'],
  ])('is refused: %#', (act, message) => {
    expect(act).toThrow(WayfolkError)
    expect(act).toThrow(message)
  })

  test('leaves the world as it was', () => {
    const world = World.fromFloors({ hall: World.fromPolygons(room, { obstacles: [rectangle(1, 1, 2, 2)] }) })
    const snapshot = () => [world.obstacles, world.state.version, world.countCells('wall')]
    const before = snapshot()
    expect(() => world.addObstacle(ringOf(0, 0, 1, 1, 2, 2))).toThrow('Obstacle 1 has no area')
    expect(() => world.addObstacle(room, { floor: 'attic' })).toThrow('no floor "attic"')
    expect(() => world.updateObstacle(0, nan)).toThrow('ring 0 of obstacle 0')
    expect(() => world.moveObstacle(0, { x: 1 })).toThrow('The offset')
    expect(() => world.removeObstacle(7)).toThrow('no obstacle 7')
    expect(snapshot()).toEqual(before)
  })
})

const SIZE = 8
const FRAMES = [
  {},
  { cellSize: 0.7, yAxis: 'up' },
  { hex: 'odd-rows' },
  { hex: 'even-rows', yAxis: 'up' },
  { hex: 'odd-columns', cellSize: 1.3 },
  { hex: 'even-columns' },
  { axes: { column: { x: 1, y: 0.5 }, row: { x: -0.3, y: 0.8 } } },
]

/** A ring that encloses something. */
function solidRing(random) {
  const ring = randomRing(random, SIZE, 5)
  const samples = Array.from({ length: 30 }, () => ({ x: random.next() * SIZE, y: random.next() * SIZE }))
  return samples.some((point) => isInside([ring], point)) ? ring : solidRing(random)
}

test('after any edits, the terrain, the outline, the cells and grid routes agree with the rings', () => {
  forSeeds(35, (random) => {
    const area = random.chance(0.4) ? [rectangle(-1, -1, SIZE, SIZE), solidRing(random)] : undefined
    const options = area
      ? { cellSize: random.pick([0.7, 1, 2]), yAxis: random.pick(['up', 'down']) }
      : random.pick(FRAMES)
    const makeCells = ({ columns, rows }, origin) =>
      World.fromCallback({ columns, rows }, () => 0, { origin, ...options })
    const world = area ? World.fromPolygons(area, options) : makeCells({ columns: SIZE, rows: SIZE })
    const bare = makeCells(world.size, world.origin)
    const obstacles = new Map()
    const anywhere = () => ({ x: random.next() * (SIZE + 2) - 1, y: random.next() * (SIZE + 2) - 1 })
    const isCovered = (point) =>
      (area && !isInside(area, point)) || [...obstacles.values()].some((ring) => isInside([ring], point))
    const isFree = (point) => bare.terrainAt(point) === 'ground' && !isCovered(point)

    for (let edit = 0; edit < 6; edit++) {
      const id = random.pick([...obstacles.keys()])
      const action = random.pick(id === undefined ? ['add', 'paint'] : ['add', 'move', 'remove', 'paint'])
      if (action === 'add') {
        const ring = solidRing(random)
        obstacles.set(world.addObstacle(ring), ring)
      } else if (action === 'move') {
        const offset = { x: random.pick([0.5, -0.1, 2]), y: random.pick([0, 0.5, 0.3]) }
        world.moveObstacle(id, offset)
        obstacles.set(
          id,
          obstacles.get(id).map(({ x, y }) => ({ x: x + offset.x, y: y + offset.y })),
        )
      } else if (action === 'remove') {
        world.removeObstacle(id)
        obstacles.delete(id)
      } else {
        const corners = [anywhere(), anywhere(), random.pick(['wall', 'ground'])]
        expect(world.fillTerrain(...corners)).toBe(bare.fillTerrain(...corners))
      }

      const points = Array.from({ length: 30 }, anywhere)
      const edges = edgesOf(outlineOf(world))
      expect(faultOf(outlineOf(world))).toBeUndefined()
      expect(points.filter((point) => windingAt(edges, point) !== Number(isFree(point)))).toEqual([])
      expect(points.filter((point) => (world.terrainAt(point) === 'ground') !== isFree(point))).toEqual([])

      const floor = world.state.floors[0]
      const isInFreeCell = (point) => floor.terrains.names[floor.grid.terrain[floor.indexAt(point)]] === 'ground'
      expect(points.filter((point) => isInFreeCell(point) && !isFree(point))).toEqual([])
      const afresh = World.fromFloors({ copy: world })
      expect([cellsOf(world), world.countCells('wall')]).toEqual([cellsOf(afresh), afresh.countCells('wall')])
      const [route, expected] = [world, afresh].map((map) => findRoute(map, points[0], points[1], onGrid))
      expect([route.status, route.cost]).toEqual([expected.status, expected.cost])
    }
  })
})

test('an obstacle covers no cell that it stays out of, on any lattice', () => {
  forSeeds(40, (random) => {
    const world = World.fromCallback({ columns: SIZE, rows: SIZE }, () => 0, random.pick(FRAMES))
    const cell = { column: random.between(0, SIZE - 1), row: random.between(0, SIZE - 1) }
    const alone = World.fromFloors({ copy: world })
    const { x, y, width, height } = world.state.floors[0].frame.bounds
    alone.fillTerrain(world.centerOf({ column: 0, row: 0 }), world.centerOf({ column: SIZE, row: SIZE }), 'wall')
    alone.setTerrain(world.centerOf(cell), 'ground')
    const { coords, starts, ends } = outlineOf(alone)
    const corners = ringOf(...coords)
    let vertex = 0
    const border = corners.map(() => {
      vertex = ends[starts.indexOf(vertex)]
      return corners[vertex]
    })
    const id = world.addObstacle(border)
    expect([world.countCells('wall'), cellsOf(world)[cell.row][cell.column]]).toEqual([1, '#'])
    world.updateObstacle(id, [rectangle(x - 1, y - 1, x + width + 1, y + height + 1), border])
    expect([world.countCells('ground'), cellsOf(world)[cell.row][cell.column]]).toEqual([1, '.'])
  })
})
