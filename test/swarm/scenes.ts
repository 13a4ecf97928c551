/** Seeded worlds for a swarm. Each function takes a `randomSource` and gives `{ world, from, to }`. */
import { nearestFreeSpot, World } from '../../src/index.js'
import { at } from '../support/ascii.js'

const box = (left, top, right, bottom) => [at(left, top), at(right, top), at(right, bottom), at(left, bottom)]

const turnedBy = (angle) => (point) =>
  at(point.x * Math.cos(angle) - point.y * Math.sin(angle), point.x * Math.sin(angle) + point.y * Math.cos(angle))
const within = (random, low, high) => low + (high - low) * random.next()
const circle = ({ x, y }, radius, corners) =>
  Array.from({ length: corners }, (_, corner) => {
    const point = turnedBy((2 * Math.PI * corner) / corners)(at(radius, 0))
    return at(x + point.x, y + point.y)
  })

/** The walls that stand between the cells of a maze, each as the two cells. A share `loops` of them is taken out. */
function mazeWalls(random, size, loops) {
  const sets = Array.from({ length: size * size }, (_, cell) => cell)
  const rootOf = (cell) => (sets[cell] === cell ? cell : rootOf(sets[cell]))
  return sets
    .map((cell) => at(cell % size, Math.floor(cell / size)))
    .flatMap((a) => [at(a.x + 1, a.y), at(a.x, a.y + 1)].map((b) => ({ a, b, order: random.next() })))
    .filter(({ b }) => b.x < size && b.y < size)
    .sort((one, other) => one.order - other.order)
    .filter(({ a, b }) => {
      const [one, other] = [a, b].map(({ x, y }) => rootOf(y * size + x))
      sets[one] = other
      return one === other && !random.chance(loops)
    })
}

function mazeBoxes(random, size, half, loops = random.pick([0, 0.25])) {
  return mazeWalls(random, size, loops).map(({ a, b }) => [b.x - half, b.y - half, a.x + 1 + half, a.y + 1 + half])
}

function turned(random, rings, obstacles, from, to) {
  const turn = turnedBy(random.chance(0.15) ? 0 : within(random, 0, 2 * Math.PI))
  const turnAll = (list) => list.map((ring) => ring.map(turn))
  const world = World.fromPolygons(turnAll(rings), { obstacles: turnAll(obstacles) })
  return { world, from: freeNear(world, turn(from)), to: freeNear(world, turn(to)) }
}

const freeNear = (world, point) => nearestFreeSpot(world, point, { radius: 1e-3 })
const anywhere = (random, width, height = width) => at(within(random, 0.01, width), within(random, 0.01, height))

function polygonMaze(random, size = random.between(3, 7)) {
  const half = within(random, 0.02, 0.25)
  const walls = mazeBoxes(random, size, half).map((sides) => box(...sides))
  return turned(random, [box(half, half, size - half, size - half)], walls, at(0.5, 0.5), at(size - 0.5, size - 0.5))
}

/** Corridors of 1 to 12 pixels. Those of 4 or more are turned, which makes their walls jagged. */
function pixelMaze(random) {
  const [size, corridor, wall] = [random.between(3, 6), random.between(1, 12), random.between(2, 4)]
  const pitch = corridor + wall
  const half = wall / pitch / 2
  const angle = corridor < 4 ? 0 : within(random, 0, 2 * Math.PI)
  const walls = mazeBoxes(random, size, half)
  const middle = size * pitch
  const isIn = ({ x, y }, [left, top, right, bottom]) => x > left && x < right && y > top && y < bottom
  const world = World.fromCallback({ columns: 2 * middle, rows: 2 * middle }, ({ column, row }) => {
    const { x, y } = turnedBy(-angle)(at(column - middle + 0.1, row - middle + 0.1))
    const point = at(x / pitch + size / 2, y / pitch + size / 2)
    return +(!isIn(point, [half, half, size - half, size - half]) || walls.some((sides) => isIn(point, sides)))
  })
  const [from, to] = [-1, 1].map((side) => {
    const { x, y } = turnedBy(angle)(at((side * (size - 1) * pitch) / 2, (side * (size - 1) * pitch) / 2))
    return freeNear(world, at(x + middle, y + middle))
  })
  return { world, from, to }
}

function thinWallMaze(random) {
  const size = random.between(3, 7)
  const world = World.fromRows(Array(size).fill('.'.repeat(size)))
  for (const { a, b } of mazeWalls(random, size, random.pick([0, 0.3]))) world.setBoundary(a, b, 'wall')
  return { world, from: at(0, 0), to: at(size - 1, size - 1) }
}

/** Square rooms with doors of any width, down to some that no body passes. */
function rooms(random) {
  const size = random.between(2, 4)
  const closed = mazeBoxes(random, size, 0.02, 0.3).map(String)
  const walls = []
  for (let line = 1; line < size; line++) {
    for (let cell = 0; cell < 2 * size; cell++) {
      const [start, width] = [cell >> 1, within(random, 0.08, 0.5)]
      const door = start + within(random, 0.03, 0.97 - width)
      const sides = (from, to) =>
        cell % 2 ? [line - 0.02, from, line + 0.02, to] : [from, line - 0.02, to, line + 0.02]
      const whole = sides(start - 0.02, start + 1 + 0.02)
      if (closed.includes(String(whole))) walls.push(box(...whole))
      else walls.push(box(...sides(start - 0.02, door)), box(...sides(door + width, start + 1.02)))
    }
  }
  return turned(random, [box(0, 0, size, size)], walls, anywhere(random, size), anywhere(random, size))
}

/** A hall far wider than the sensors reach, with a few islands. */
function hall(random) {
  const [width, height] = [within(random, 8, 30), within(random, 8, 30)]
  const islands = Array.from({ length: random.between(0, 3) }, () =>
    circle(anywhere(random, width, height), within(random, 0.2, 3), random.pick([3, 4, 24])),
  )
  const to = random.pick([at(width / 2, height / 2), at(width - 0.3, 0.3), at(width / 3, 0.05), anywhere(random, 8)])
  const scene = turned(random, [box(0, 0, width, height)], islands, anywhere(random, width, height), to)
  return { ...scene, radius: 0.25, sight: within(random, 4, 16) }
}

/** A ring corridor, with a side passage or the goal sealed in its middle. */
function ring(random) {
  const [radius, corners] = [within(random, 1.5, 6), random.pick([4, 6, 48])]
  const [outer, inner] = [radius + 1, radius].map((size) => circle(at(0, 0), size, corners))
  const rings = [outer, inner, circle(at(0, 0), 0.5, 8)]
  const to = random.pick([at(0, 0), at(-radius - 0.5, 0)])
  return turned(random, rings, [], at(radius + 0.5, 0), to)
}

function scattered(random) {
  const obstacles = Array.from({ length: random.between(5, 40) }, () =>
    circle(anywhere(random, 12), within(random, 0.1, 1.3), random.between(3, 9)),
  )
  return turned(random, [box(0, 0, 12, 12)], obstacles, anywhere(random, 12), anywhere(random, 12))
}

function cells(random, rows, options) {
  const world = World.fromMatrix(rows, options)
  const free = rows.flatMap((cells, row) => cells.flatMap((cell, column) => (cell ? [] : [{ column, row }])))
  return { world, from: world.centerOf(random.pick(free)), to: world.centerOf(random.pick(free)) }
}

const noise = (random, size, share) =>
  Array.from({ length: size }, () => Array.from({ length: size }, () => +random.chance(share)))

function cave(random) {
  let rows = noise(random, 36, 0.42)
  const wallsRound = (x, y) =>
    [-1, 0, 1].flatMap((dy) => [-1, 0, 1].filter((dx) => rows[y + dy]?.[x + dx] !== 0)).length
  for (let round = 0; round < 3; round++) rows = rows.map((row, y) => row.map((_, x) => +(wallsRound(x, y) >= 5)))
  return cells(random, rows, {})
}

const squares = (random) => cells(random, noise(random, 12, within(random, 0.1, 0.35)), {})
const hexagons = (random) => cells(random, noise(random, 10, 0.35), { hex: random.pick(['odd-rows', 'even-columns']) })

export const SCENES = { polygonMaze, pixelMaze, thinWallMaze, rooms, hall, ring, scattered, cave, squares, hexagons }
