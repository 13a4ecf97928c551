import { describe, expect, test } from 'vitest'
import { findRoute, traceSteps, traceWalls, World } from '../../src/index.js'
import { forSeeds } from '../support/random.js'
import { areaOf, encloses, expectPromises } from './promises.js'

const matrixOf = (columns, rows, isWall) =>
  Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => (isWall(x, y) ? 1 : 0)))
const countOf = (rings) => rings.flat().length
const picture = (cells, columns) => [...cells].join('').match(new RegExp(`.{${columns}}`, 'g'))

/** Discs and strokes of wall and floor, some one cell wide, under more or less noise. */
function randomMask(random) {
  const [columns, rows] = [random.between(3, 22), random.between(3, 22)]
  const shapes = Array.from({ length: random.between(1, 7) }, () => {
    const [x, y, angle] = [random.next() * columns, random.next() * rows, random.next() * Math.PI]
    const [isDisc, size] = [random.chance(0.4), random.next()]
    return (column, row) =>
      isDisc
        ? Math.hypot(column - x, row - y) < 1 + 7 * size
        : Math.abs((column - x) * Math.cos(angle) + (row - y) * Math.sin(angle)) < 0.4 + size
  })
  const noise = random.pick([0, 0, 0.02, 0.1, 0.4])
  return matrixOf(
    columns,
    rows,
    (x, y) => (shapes.findLastIndex((has) => has(x, y)) % 2 === 0) !== random.chance(noise),
  )
}

function cellsOf(world) {
  const { columns, rows } = world.size
  return Array.from({ length: columns * rows }, (_, at) => ({ column: at % columns, row: Math.floor(at / columns) }))
}
const centersOf = (world) => cellsOf(world).map((cell) => world.centerOf(cell))
const freeCenters = (world) => centersOf(world).filter((point) => world.terrainAt(point) !== 'wall')

function addThinWalls(world, random, { hex }) {
  const cells = cellsOf(world).filter(({ column }) => column > 0)
  for (let count = random.between(1, 25); count > 0; count--) {
    const { column, row } = random.pick(cells)
    const other = hex || row === 0 || random.chance(0.5) ? { column: column - 1, row } : { column, row: row - 1 }
    world.setBoundary(world.centerOf({ column, row }), world.centerOf(other), 'wall')
  }
}

describe('examples', () => {
  const rooms = World.fromRows(['.....#..', '.....#..', '..#..###', '.....#.#', '.....##.'])

  test('tolerance 0 gives the exact outline, and cells that touch at a corner stay apart', () => {
    const { rings } = traceWalls(rooms, { tolerance: 0 })
    expect(rings.map(areaOf).sort((a, b) => a - b)).toEqual([-1, 1, 1, 4, 25])
    expect(countOf(rings)).toBe(20)
  })

  test('from keeps the space around a point, with its islands', () => {
    const { flood, border, outline } = traceSteps(rooms, { from: { x: 0, y: 0 } })
    expect(outline.map(areaOf)).toEqual([25, -1])
    expect(picture(flood, 8)).toEqual(['11111000', '11111000', '11011000', '11111000', '11111000'])
    expect(picture(border, 8)).toEqual(['11111000', '10101000', '11011000', '10101000', '11111000'])
  })

  test('a room inside an island is a space of its own', () => {
    const world = World.fromMatrix(
      matrixOf(9, 9, (x, y) => [0, 3].includes(Math.max(Math.abs(x - 4), Math.abs(y - 4)))),
    )
    const areasFrom = (x) => traceWalls(world, { from: { x, y: 4 }, tolerance: 0 }).rings.map(areaOf)
    expect([0, 0.5, 1.5, 2].map(areasFrom)).toEqual([
      [81, -49],
      [81, -49],
      [25, -1],
      [25, -1],
    ])
  })

  test('a world of wall has no rings', () => {
    expect(traceSteps(World.fromRows(['##'])).rings).toEqual([])
  })

  test('Seamstress joins runs of 19 and 20, and runs of 4 and 5 only if told to', () => {
    const saved = (first, second, options) => {
      const world = World.fromMatrix(matrixOf(first + second, 8, (x, y) => y < (x < first ? 3 : 4)))
      const { outline, lines } = traceSteps(world, options)
      return countOf(outline) - countOf(lines)
    }
    expect([saved(19, 20), saved(4, 5), saved(4, 5, { runTolerance: 0.2 })]).toEqual([2, 0, 2])
  })

  test('a maze of passages and walls one cell wide stays exact', () => {
    const world = World.fromRows(['.#.....', '.#.###.', '...#...', '####.##', '.......'])
    expect(traceWalls(world).rings).toEqual(traceWalls(world, { tolerance: 0 }).rings)
  })

  test('a floor is chosen by name or by from', () => {
    const world = World.fromFloors({ low: World.fromRows(['..']), high: World.fromRows(['.#']) })
    const choices = [
      {},
      { floor: 'high' },
      { from: { x: 0, y: 0, floor: 'high' } },
      { from: { x: 0, y: 0 }, floor: 'high' },
    ]
    expect(choices.map((options) => areaOf(traceWalls(world, options).rings[0]))).toEqual([2, 1, 1, 1])
    expect(() => traceWalls(world, { floor: 'roof' })).toThrow(/no floor "roof"/)
    expect(() => traceWalls(world, { from: { x: 0, y: 0, floor: 'low' }, floor: 'high' })).toThrow(/not on the floor/)
  })

  test.each([
    [{ from: { x: 2, y: 2 } }, /from \(2, 2\) is in a wall/],
    [{ from: { x: 20, y: 2 } }, /outside the map/],
    [{ from: { x: Number.NaN, y: 2 } }, /from must be a point/],
    [{ tolerance: -1 }, /tolerance must be/],
    [{ runTolerance: 2 }, /runTolerance must be from 0 to 1/],
    [{ floor: {} }, /floor must be/],
    [{ tolerence: 1 }, /no option "tolerence"/],
  ])('refuses %j', (options, message) => {
    expect(() => traceWalls(rooms, options)).toThrow(message)
  })

  test('refuses voxels', () => {
    expect(() => traceWalls(World.fromVoxels([[[0]]]))).toThrow(/needs a flat world/)
  })
})

describe('properties', () => {
  test('a turned rectangle gives four lines, as a room and as an island', () => {
    forSeeds(40, (random) => {
      const [angle, x, y] = [random.next() * Math.PI, 40 + random.next(), 40 + random.next()]
      const [cos, sin, isRoom] = [Math.cos(angle), Math.sin(angle), random.chance(0.5)]
      const [long, wide] = [8 + 22 * random.next(), 5 + 15 * random.next()]
      const isIn = (dx, dy) => Math.abs(dx * cos + dy * sin) < long && Math.abs(dy * cos - dx * sin) < wide
      const { rings } = traceWalls(
        World.fromMatrix(matrixOf(80, 80, (column, row) => isIn(column - x, row - y) !== isRoom)),
      )
      expect(rings.map((ring) => ring.length)).toEqual(isRoom ? [4] : [4, 4])
    })
  })

  test('the lines and the rings of random masks keep every promise', () => {
    forSeeds(60, (random) => {
      const world = World.fromMatrix(randomMask(random))
      const tolerance = random.pick([0.3, 0.75, 1, 1, 1, 1.5, 3, 50])
      const from = random.chance(0.5) ? random.pick(freeCenters(world)) : undefined
      const { outline, lines, rings } = traceSteps(world, { from, tolerance })
      expectPromises(lines, outline, tolerance, 0.5)
      expectPromises(rings, outline, tolerance, 0.5)
      expect(countOf(rings)).toBeLessThanOrEqual(countOf(lines))
      expect(traceWalls(world, { from, tolerance }).rings).toEqual(rings)
      if (from) expect(encloses(rings, from)).toBe(true)
    })
  })

  test('on any flat world, the flood is what routes reach, and the rings make a world that is joined alike', () => {
    const frames = [
      {},
      { cellSize: 0.05, origin: { x: -3.3, y: 7.1 }, yAxis: 'up' },
      { hex: 'odd-rows' },
      { hex: 'even-columns', cellSize: 32 },
      { axes: { column: { x: 2, y: 1 }, row: { x: -2, y: 1 } } },
    ]
    forSeeds(25, (random) => {
      const frame = random.pick(frames)
      const world = World.fromMatrix(randomMask(random), frame)
      if (random.chance(0.5)) addThinWalls(world, random, frame)
      const from = random.pick(freeCenters(world))
      if (from === undefined) return
      const { flood, outline, rings } = traceSteps(world, { from })
      expectPromises(rings, outline, world.cellSize * (1 + 2e-6), 0)
      const reaches = (to) => findRoute(world, from, to, { movement: 'orthogonal' }).status === 'found'
      expect([...flood]).toEqual(centersOf(world).map((to) => Number(reaches(to))))

      const all = traceWalls(world).rings
      const again = traceWalls(World.fromPolygons(all), { tolerance: 0 }).rings
      const areas = (some) => some.map((ring) => areaOf(ring) / world.cellSize ** 2).sort((a, b) => a - b)
      expect(areas(again)).toEqual(areas(all).map((area) => expect.closeTo(area, 6)))
    })
  })

  test('finely drawn polygons lose most corners and keep every promise', () => {
    forSeeds(10, (random) => {
      const blob = (x, radius) =>
        Array.from({ length: 60 }, (_, at) => {
          const [angle, reach] = [(at * Math.PI) / 30, radius + 0.2 * random.next()]
          return { x: x + reach * Math.cos(angle), y: reach * Math.sin(angle) }
        })
      const world = World.fromPolygons([blob(0, 20), blob(15 * random.next(), 5), blob(-8, 2)], { cellSize: 1 })
      const { outline, rings } = traceSteps(world)
      expectPromises(rings, outline, 1, 0)
      expect(countOf(rings)).toBeLessThan(countOf(outline) / 2)
    })
  })
})

test('a corner that touches only a room that is not traced is free to go', () => {
  const world = World.fromMatrix(matrixOf(24, 24, (x, y) => x === y))
  expect(countOf(traceWalls(world, { from: { x: 20, y: 2 } }).rings)).toBeLessThanOrEqual(5) // a triangle with two blunt tips
})
