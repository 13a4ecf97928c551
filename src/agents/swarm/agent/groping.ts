/**
 * Gets an agent out of a pocket, such as the inside of a letter on a plan. It heads for its aim, but shuns each spot the
 * more the oftener it has tried to go there, and so fills the pocket until it spills out (Balch and Arkin, 1993).
 */
import { cos, hypot, sin } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import type { Build } from './senses.js'

/** How many headings it chooses from. */
const HEADINGS = 12
const TURNS = Array.from({ length: HEADINGS }, (_, at) => (2 * Math.PI * at) / HEADINGS).map((angle) => ({
  x: cos(angle),
  y: sin(angle),
}))
/** How much farther from the aim a spot seems, for each unit of length that the agent has tried to go toward it. */
const AVERSION = 2

export class Groping {
  /** By square of one radius, in world units. */
  private readonly aversions = new Map<string, number>()

  constructor(private readonly build: Build) {}

  /** The unit heading for the next step. */
  headingFrom({ x, y }: Point, aim: Point): Point {
    const { radius, speed } = this.build
    const distance = hypot(aim.x - x, aim.y - y)
    const [toX, toY] = distance > 0 ? [(aim.x - x) / distance, (aim.y - y) / distance] : [1, 0]
    let best = { x: toX, y: toY, square: '', aversion: 0, cost: Infinity }
    for (const turn of TURNS) {
      const [dx, dy] = [toX * turn.x - toY * turn.y, toY * turn.x + toX * turn.y]
      const square = `${Math.floor(x / radius + dx)} ${Math.floor(y / radius + dy)}`
      const aversion = this.aversions.get(square) ?? 0
      const cost = aversion - radius * turn.x
      if (cost < best.cost) best = { x: dx, y: dy, square, aversion, cost }
    }
    this.aversions.set(best.square, best.aversion + AVERSION * speed)
    return best
  }
}
