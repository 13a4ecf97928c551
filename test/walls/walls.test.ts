import { describe, expect, test } from 'vitest'
import { castRay, clearanceAt, directions, lineOfSight, nearestWall, routeCells, World } from '../../src/index.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { at, errorOf, worldOf } from '../support/ascii.js'
import { rectangle, ringOf } from '../support/polygon-model.js'

const EAST = at(1, 0)
const routeThrough = (points) => ({ status: 'found', points, legs: [] })

describe('questions to the walls', () => {
  const world = worldOf('...../.~.#./.....')

  test('give a position, a distance and a normal', () => {
    expect(castRay(world, at(0, 1), at(1e-300, 0))).toEqual({ position: at(2.5, 1), distance: 2.5, normal: at(-1, 0) })
    expect(nearestWall(world, at(2, 1))).toEqual({ position: at(2.5, 1), distance: 0.5, normal: at(-1, 0) })
    expect(nearestWall(world, at(3, 0.5))).toEqual({ position: at(3, 0.5), distance: 0, normal: at(0, -1) })
    expect(clearanceAt(world, at(1, 1))).toBe(1.5)
  })

  test('look no farther than maxDistance', () => {
    expect(castRay(world, at(0, 1), EAST, { maxDistance: 2.5 })).toBeUndefined()
    expect(castRay(world, at(0, 1), EAST, { maxDistance: 2.6 }).distance).toBe(2.5)
    expect(nearestWall(world, at(1, 1), { maxDistance: 1 })).toBeUndefined()
    expect(clearanceAt(world, at(1, 1), { maxDistance: 1 })).toBe(1)
  })

  test('end at once in a wall, off the map, and where all is wall', () => {
    expect(castRay(world, at(3, 1), EAST)).toEqual({ position: at(3, 1), distance: 0, normal: at(-1, 0) })
    expect(nearestWall(world, at(-9, 1))).toEqual({ position: at(-9, 1), distance: 0, normal: EAST })
    expect([clearanceAt(world, at(1e300, 0)), nearestWall(worldOf('##'), at(0, 0)).distance]).toEqual([0, 0])
  })

  test('take what blocks from the options of a route', () => {
    expect(castRay(world, at(0, 1), EAST, { forbid: ['water', 'door'] }).distance).toBe(0.5)
    expect(castRay(world, at(0, 1), EAST, { costs: { wall: 5 } }).distance).toBe(4.5)
  })

  test('know floors and places', () => {
    const house = World.fromFloors({ cellar: worldOf('.#.'), attic: worldOf('...') })
    house.addPlace('Bed', { x: 0, y: 0, floor: 'attic' })
    expect(castRay(house, 'Bed', EAST).position).toEqual({ x: 2.5, y: 0, floor: 'attic' })
    expect(castRay(house, at(0, 0), EAST).position).toEqual({ x: 0.5, y: 0, floor: 'cellar' })
  })

  test('refuse misuse by name', () => {
    expect(errorOf(() => castRay(world, at(0, 0), at(0, 0))).message).toMatch(/direction/)
    expect(errorOf(() => castRay(world, at(0, 0), 90)).message).toMatch(/direction must be a point/)
    expect(errorOf(() => nearestWall(world, at(0, 0), { maxDistance: -1 })).message).toMatch(/maxDistance/)
    expect(errorOf(() => nearestWall(world, at(0, 0), { radius: 1 })).code).toBe('unknown-option')
    expect(errorOf(() => clearanceAt(world, at(NaN, 0))).code).toBe('invalid-point')
    expect(errorOf(() => clearanceAt(World.fromVoxels([['.']]), at(0, 0))).message).toMatch(/clearanceAt .* voxels/)
  })
})

test('a ray grazes corners on both sides, but stops where two walls touch', () => {
  expect(castRay(worldOf('.#.../...#.'), at(0, 0.5), EAST).position).toEqual(at(4.5, 0.5))
  expect(castRay(worldOf('.#.../..#..'), at(0, 0.5), EAST).position).toEqual(at(1.5, 0.5))
  expect(castRay(worldOf('.#/#.'), at(0, 0), at(1, 1)).distance).toBeCloseTo(Math.SQRT1_2, 12)
})

test('the walls keep their version until one of them moves, with straight sides merged', () => {
  const world = worldOf('..../....')
  const wallsNow = () => wallsOf(world.state.floors[0])
  const { version, bounds } = wallsNow()
  expect(wallsNow().linesIn(bounds)).toHaveLength(4)
  world.setTerrain(at(1, 0), 'water')
  expect(wallsNow().version).toBe(version)
  const edits = [
    () => world.setTerrain(at(3, 0), 'wall'),
    () => world.setBoundary(at(1, 0), at(2, 0), 'wall'),
    () => world.defineTerrain({ name: 'water', blocked: true }),
    () => world.addObstacle(rectangle(0.25, -1, 0.3, 2)),
  ]
  const distanceAfter = (edit) => {
    edit()
    return castRay(world, at(0, 0), EAST).distance
  }
  expect(edits.map(distanceAfter)).toEqual([2.5, 1.5, 0.5, 0.25])
})

test('sight follows polygons, not their cells', () => {
  const obstacles = [rectangle(4.9, 0, 5, 4.99), rectangle(4.9, 5.01, 5, 10)]
  const world = World.fromPolygons([rectangle(0, 0, 10, 10)], { obstacles, cellSize: 2 })
  expect(lineOfSight(world, at(0, 5), at(10, 5))).toBe(true)
  expect(lineOfSight(world, at(4.8, 5.1), at(5.1, 5.1))).toBe(false)
  expect(lineOfSight(world, at(1, 1), at(4.9, 1))).toBe(true)
  world.addObstacle(ringOf(0, 6, 4, 6, 0, 10))
  expect(lineOfSight(world, at(0.5, 1), at(0.5, 8.5))).toBe(false)
})

test('a route along walls is in the cells beside them', () => {
  const cellsOf = (world, ...numbers) =>
    routeCells(world, routeThrough(ringOf(...numbers))).map(({ column, row }) => `${column},${row}`)
  expect(cellsOf(worldOf('..../.##.'), 0, 1, 0.5, 0.5, 2.5, 0.5, 3.5, 1.5)).toEqual(['0,1', '1,0', '2,0', '3,1'])
  const fenced = worldOf('.../.../...')
  fenced.setBoundary(at(1, 0), at(1, 1), 'wall')
  expect(cellsOf(fenced, 0, 1, 0.5, 0.5, 1.5, 0.5, 2, 1)).toEqual(['0,1', '1,0', '2,1'])
  expect(cellsOf(fenced, 0, 0, 0.5, 0.5, 1.5, 0.5, 2, 0)).toEqual(['0,0', '1,1', '2,0'])
})

describe('directions', () => {
  const world = World.fromPolygons([rectangle(-50, -50, 50, 50)], { cellSize: 10 })
  const texts = (points) =>
    directions(world, routeThrough(points))
      .slice(1, -1)
      .map(({ text }) => text)
  /** From the west to a circle of radius 2 round the origin, round it in bends of these degrees, and 10 on. */
  function roundCircle(bends) {
    const onTangent = (degrees, ahead) => {
      const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)]
      return at(2 * sin + ahead * cos, ahead * sin - 2 * cos)
    }
    const points = [onTangent(0, -10)]
    let turned = 0
    for (const bend of bends) {
      points.push(onTangent(turned, 2 * Math.tan((bend * Math.PI) / 360)))
      turned += bend
    }
    return [...points, onTangent(turned, 10)]
  }

  test('make one turn of an arc, also where its bends differ', () => {
    expect(texts(roundCircle([10, 10, 10, 5, 2.5, 2.5, 10, 10, 10, 10, 10]))).toEqual([
      'forward 10.17 m',
      'turn right 90° along a curve of 2.8 m',
      'forward 10.17 m',
    ])
    expect(texts(roundCircle([6, 6]))[1]).toBe('turn right 12° along a curve of 0.21 m')
  })

  test('turn by at most 180° at a time', () => {
    const turns = directions(world, routeThrough(roundCircle(Array(27).fill(10)))).filter(({ kind }) => kind === 'turn')
    expect(turns.map(({ degrees }) => degrees)).toEqual([180, 90])
  })

  test('keep slight turns apart that are far from each other', () => {
    expect(texts(ringOf(0, 0, 10, 0, 20, 1, 30, 3))).toHaveLength(5)
  })
})
