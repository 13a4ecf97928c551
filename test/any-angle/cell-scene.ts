import { World } from '../../src/index.js'
import { LEGEND } from '../support/ascii.js'
import { between, cross, cutAtMeetings, distance, isInside, sidesOf, TURN, toward } from './plane.js'
import { hasArea, Scene, several } from './scene.js'
import { WallModel } from './wall-model.js'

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
      free.some(
        ({ center, sides }) =>
          Math.abs(center.x - point.x) <= 2 * this.unit &&
          Math.abs(center.y - point.y) <= this.unit &&
          sides.every(([a, b]) => cross(a, b, point) > -1e-12 * this.unit),
      )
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
