import { World } from '../../src/index.js'
import { cutAtMeetings, isInside, sidesOf } from './plane.js'
import { hasArea, Scene, several } from './scene.js'
import { WallModel } from './wall-model.js'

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
