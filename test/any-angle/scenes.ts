// Random worlds, each beside a plain description that is edited in step. Most are degenerate on purpose.

import { World } from '../../src/index.js'
import { LEGEND } from '../support/ascii.js'
import { between, cross, cutAtMeetings, distance, isInside, sidesOf, TURN, toward } from './plane.js'
import { WallModel } from './wall-model.js'

export const randomScene = (random) => (random.chance(0.5) ? new CellScene(random) : new PolygonScene(random))

const several = (count, make) => Array.from({ length: count }, make)

class Scene {
  /** Often on a vertex or an edge, and mostly where a body of the radius fits. */
  point(radius = 0) {
    const tries = several(this.random.chance(0.05) ? 1 : 12, () => this.anyPoint())
    return tries.find((point) => this.walls.fits(point, radius)) ?? tries[0]
  }

  anyPoint() {
    const { random, walls } = this
    if (walls.edges.length === 0 || random.chance(0.7)) return this.spot()
    return between(...random.pick(walls.edges), random.pick([0, 0.5]))
  }

  /** Some of these make gaps exactly as wide as the body. */
  radius() {
    return this.unit * this.random.pick([0.01, 0.1, 0.25, 0.3, 0.5, 0.5, 0.6, Math.SQRT1_2, 1, this.random.next()])
  }
}

const FRAMES = [
  {},
  {},
  {},
  { cellSize: 32 },
  { cellSize: 0.05, origin: { x: -7.3, y: 11.1 }, yAxis: 'up' },
  { cellSize: 0.37, origin: { x: 100.1, y: -3 } },
  { yAxis: 'up' },
]
const HEX_LAYOUTS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns']
const ISOMETRIC = { axes: { column: { x: 1, y: 0.5 }, row: { x: -1, y: 0.5 } } }

export class CellScene extends Scene {
  constructor(random, { grounds = ['.'], options = randomFrame(random) } = {}) {
    super()
    Object.assign(this, { random, grounds, options, unit: options.cellSize ?? 1 })
    const [columns, rows] = several(2, () => random.between(2, options.hex ? 6 : 8))
    const scatter = random.pick([0.1, 0.2, 0.3, 0.4])
    this.symbols = several(rows, () => several(columns, () => (random.chance(scatter) ? '#' : random.pick(grounds))))
    this.thinWalls = []
    this.obstacles = []
    this.world = this.freshWorld()
    this.cells = this.symbols.flatMap((line, row) => line.map((_, column) => this.describeCell(column, row)))
    if (random.chance(0.25)) for (let count = random.between(1, 8); count > 0; count--) this.addThinWall()
    // Only where cells have exact corners is it clear whether an obstacle touches one.
    if (!options.hex && !options.origin && random.chance(0.3)) this.addObstacle()
    this.walls = this.model()
  }

  freshWorld() {
    const world = World.fromRows(this.rows(), { legend: LEGEND, ...this.options })
    for (const [a, b] of this.thinWalls) world.setBoundary(a.center, b.center, 'wall')
    for (const ring of this.obstacles) world.addObstacle(ring)
    return world
  }

  rows() {
    return this.symbols.map((line) => line.join(''))
  }

  toString() {
    const thinWalls = this.thinWalls.map((cells) => cells.map(({ center }) => center))
    return JSON.stringify({ rows: this.rows().join('/'), options: this.options, thinWalls, obstacles: this.obstacles })
  }

  describeCell(column, row) {
    const center = this.world.centerOf({ column, row })
    const { hex, axes = { column: { x: this.unit, y: 0 }, row: { x: 0, y: this.unit } } } = this.options
    const ring = hex
      ? several(6, (_, at) =>
          toward(center, ((at + (hex.endsWith('rows') ? 0.5 : 0)) * TURN) / 6, this.unit / Math.sqrt(3)),
        )
      : [
          [-0.5, -0.5],
          [0.5, -0.5],
          [0.5, 0.5],
          [-0.5, 0.5],
        ].map(([across, down]) => ({
          x: center.x + across * axes.column.x + down * axes.row.x,
          y: center.y + across * axes.column.y + down * axes.row.y,
        }))
    return { column, row, center, sides: sidesOf(ring) }
  }

  model() {
    const free = this.cells.filter(({ column, row }) => this.symbols[row][column] !== '#')
    const isFree = (point) =>
      !isInside(this.obstacles, point) &&
      free.some(({ sides }) => sides.every(([a, b]) => cross(a, b, point) > -1e-12 * this.unit))
    const thinWalls = this.thinWalls.map(([a, b]) => sharedSide(a, b))
    const segments = [...free.flatMap(({ sides }) => sides), ...this.obstacles.flatMap(sidesOf)]
    return new WallModel(this.obstacles.length > 0 ? cutAtMeetings(segments) : segments, isFree, thinWalls)
  }

  addObstacle() {
    const ring = several(3, () =>
      this.random.chance(0.5) ? this.center() : this.random.pick(this.random.pick(this.cells).sides)[0],
    )
    if (!hasArea(ring)) return
    this.obstacles.push(ring)
    this.world.addObstacle(ring)
  }

  addThinWall() {
    const a = this.random.pick(this.cells)
    const b = this.random.pick(this.cells.filter((cell) => cell !== a && sharedSide(a, cell)))
    this.thinWalls.push([a, b])
    this.world.setBoundary(a.center, b.center, 'wall')
  }

  edit() {
    if (this.random.chance(0.2)) this.addThinWall()
    else {
      const { column, row, center } = this.random.pick(this.cells)
      const isWall = this.symbols[row][column] === '#'
      this.symbols[row][column] = isWall ? '.' : '#'
      this.world.setTerrain(center, isWall ? 'ground' : 'wall')
    }
    this.walls = this.model()
  }

  center() {
    return this.random.pick(this.cells).center
  }

  spot() {
    const { random } = this
    const { center, sides } = random.pick(this.cells)
    const onSide = between(...random.pick(sides), random.pick([0, 0.5, random.next()]))
    return between(center, onSide, random.pick([0, 0, 1, random.next()]))
  }
}

function randomFrame(random) {
  if (random.chance(0.08)) return ISOMETRIC
  return { ...random.pick(FRAMES), ...(random.chance(0.2) ? { hex: random.pick(HEX_LAYOUTS) } : {}) }
}

function sharedSide(a, b) {
  const middle = between(a.center, b.center, 0.5)
  return a.sides.find((side) => distance(between(...side, 0.5), middle) < 1e-9)
}

const SIDE = 8

export class PolygonScene extends Scene {
  constructor(random) {
    super()
    // On whole numbers, corners line up and obstacles touch. A power of two as the unit keeps that exact.
    Object.assign(this, { random, isWhole: random.chance(0.7), unit: random.pick([1, 1, 0.125, 16]) })
    const border = random.chance(0.75)
      ? this.rectangle(0, 0, SIDE, SIDE)
      : several(random.between(4, 7), () => this.vertex(SIDE / 2, SIDE / 2, SIDE / 2))
    this.rings = [border, ...several(random.between(0, 2), () => this.shape())].filter(hasArea)
    if (this.rings.length === 0) this.rings.push(this.rectangle(0, 0, SIDE, SIDE))
    this.obstacles = new Map()
    this.world = this.freshWorld()
    for (let count = random.between(0, 5); count > 0; count--) this.addObstacle()
    this.walls = this.model()
  }

  freshWorld() {
    return World.fromPolygons(this.rings, { obstacles: [...this.obstacles.values()] })
  }

  toString() {
    const short = (rings) => rings.map((ring) => ring.map(({ x, y }) => `${x},${y}`).join(' '))
    return JSON.stringify({ rings: short(this.rings), obstacles: short([...this.obstacles.values()]) })
  }

  number(low, high) {
    return this.isWhole ? this.random.between(low, high) : low + this.random.next() * (high - low)
  }

  vertex(x, y, reach) {
    return { x: (x + this.number(-reach, reach)) * this.unit, y: (y + this.number(-reach, reach)) * this.unit }
  }

  rectangle(left, top, right, bottom) {
    const corners = [
      [left, top],
      [(left + right) / 2, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ]
    return corners.map(([x, y]) => ({ x: x * this.unit, y: y * this.unit }))
  }

  shape() {
    const { random } = this
    const [x, y] = several(2, () => this.number(0, SIDE - 1))
    const ring = random.chance(0.45)
      ? this.rectangle(x, y, x + this.number(1, 3), y + this.number(1, 3))
      : several(random.pick([3, 3, 4, 5]), () => this.vertex(x, y, 2))
    if (!hasArea(ring)) return this.shape()
    return random.chance(0.5) ? ring : ring.toReversed()
  }

  model() {
    const obstacles = [...this.obstacles.values()]
    const isFree = (point) => isInside(this.rings, point) && !obstacles.some((ring) => isInside([ring], point))
    return new WallModel(cutAtMeetings([...this.rings, ...obstacles].flatMap(sidesOf)), isFree)
  }

  addObstacle() {
    const ring = this.shape()
    this.obstacles.set(this.world.addObstacle(ring), ring)
  }

  edit() {
    const { random, obstacles, world } = this
    const id = random.pick([...obstacles.keys()])
    if (id === undefined || random.chance(0.3)) this.addObstacle()
    else if (random.chance(0.5)) {
      obstacles.delete(id)
      world.removeObstacle(id)
    } else {
      const offset = this.vertex(0, 0, 2)
      obstacles.set(
        id,
        obstacles.get(id).map(({ x, y }) => ({ x: x + offset.x, y: y + offset.y })),
      )
      world.moveObstacle(id, offset)
    }
    this.walls = this.model()
  }

  spot() {
    const [x, y] = several(2, () => (this.number(0, 2 * SIDE) * this.unit) / 2)
    return { x, y }
  }
}

const hasArea = (ring) => sidesOf(ring).reduce((sum, [a, b]) => sum + cross(ring[0], a, b), 0) !== 0
