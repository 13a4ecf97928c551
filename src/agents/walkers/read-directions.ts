/** Turns directions into the cells that they lead through. */
import { checkChoice, checkDistance, invalidOption, isRecord } from '../../base/check.js'
import { atan2, cos, hypot, sin } from '../../base/math.js'
import { distanceBetween, type Point, type PointLike } from '../../geometry/point.js'
import { cellsOfWalk, cellsTouching } from '../../world/touched-cells.js'
import { OFF_THE_MAP, Trail } from './trail.js'
import type { WalkerGraph } from './walker-graph.js'

/** What a walker needs of a `Direction`, so that a list can be written by hand too. */
export type WalkerDirection =
  | { kind: 'start'; heading: number; position?: PointLike }
  | { kind: 'turn'; side: 'left' | 'right'; degrees: number; position?: PointLike }
  | { kind: 'forward'; distance: number; slope?: number }
  | { kind: 'vertical'; way: 'up' | 'down'; distance: number }
  | { kind: 'link'; position: PointLike }
  | { kind: 'arrive' }

const KINDS = ['start', 'turn', 'forward', 'vertical', 'link', 'arrive'] as const
const RADIANS = Math.PI / 180
/** In cells. The last point on the map is found to within this. */
const EDGE_PRECISION = 0.01

export function readDirections(cellGraph: WalkerGraph, start: number, directions: readonly WalkerDirection[]): Trail {
  if (!Array.isArray(directions)) throw invalidOption('directions', 'a list such as directions() gives', directions)
  const pen = new Pen(cellGraph, start)
  for (const [at, direction] of directions.entries()) {
    if (!isRecord(direction)) throw invalidOption(`Direction ${at}`, 'an object with a kind', direction)
    pen.follow(direction as WalkerDirection, `direction ${at}`)
  }
  return new Trail(cellGraph, pen.finish())
}

function checkAngle(degrees: unknown, name: string): number {
  if (typeof degrees === 'number' && Number.isFinite(degrees)) return (degrees % 360) * RADIANS
  throw invalidOption(name, 'a finite number of degrees', degrees)
}

/** Goes along directions with a pose, and notes the cells. */
class Pen {
  private readonly cells: number[]
  /** The points since the last link. */
  private walk: Point[]
  private heading = 0
  /** From where the directions were made for to where they are followed. */
  private shift = { x: 0, y: 0 }
  private hasLeftMap = false

  constructor(
    private readonly cellGraph: WalkerGraph,
    start: number,
  ) {
    this.cells = [start]
    this.walk = [cellGraph.graph.positionOf(start)]
  }

  private get position(): Point {
    return this.walk[this.walk.length - 1]
  }

  follow(direction: WalkerDirection, name: string): void {
    const { state } = this.cellGraph.graph
    const pointOf = (point: PointLike): Point => state.locate(point, `The position of ${name}`)
    checkChoice(direction.kind, KINDS, `The kind of ${name}`)
    if (direction.kind === 'start') {
      this.heading = checkAngle(direction.heading, `The heading of ${name}`)
      if (direction.position !== undefined) this.startAt(pointOf(direction.position))
    } else if (direction.kind === 'turn') {
      const isRight = checkChoice(direction.side, ['left', 'right'], `The side of ${name}`) === 'right'
      const isTowardY = isRight === (state.floorOf(this.position).frame.yAxis === 'down')
      this.heading += checkAngle(direction.degrees, `The degrees of ${name}`) * (isTowardY ? 1 : -1)
      if (direction.position !== undefined) this.curveTo(pointOf(direction.position))
    } else if (direction.kind === 'forward') {
      const slope = checkAngle(direction.slope ?? 0, `The slope of ${name}`)
      this.advance(checkDistance(direction.distance, `The distance of ${name}`), this.heading, slope)
    } else if (direction.kind === 'vertical') {
      const isUp = checkChoice(direction.way, ['up', 'down'], `The way of ${name}`) === 'up'
      this.advance(checkDistance(direction.distance, `The distance of ${name}`), 0, (isUp ? 90 : -90) * RADIANS)
    } else if (direction.kind === 'link') this.jumpTo(pointOf(direction.position))
  }

  finish(): number[] {
    this.noteWalk()
    return this.hasLeftMap ? [...this.cells, OFF_THE_MAP] : this.cells
  }

  private startAt(point: Point): void {
    // A route at any angle starts off the center of its cell.
    if (this.walk.length === 1 && this.cellGraph.graph.nodeAt(point) === this.cellGraph.graph.nodeAt(this.position))
      this.walk = [point]
    this.shift = { x: this.position.x - point.x, y: this.position.y - point.y }
  }

  private curveTo({ x, y }: Point): void {
    const [dx, dy] = [x + this.shift.x - this.position.x, y + this.shift.y - this.position.y]
    this.advance(hypot(dx, dy), atan2(dy, dx), 0)
  }

  private jumpTo(point: Point): void {
    this.hasLeftMap ||= this.cellGraph.graph.nodeAt(point) < 0
    if (this.hasLeftMap) return
    this.noteWalk()
    this.walk = [point]
    this.shift = { x: 0, y: 0 }
  }

  private advance(distance: number, heading: number, slope: number): void {
    if (this.hasLeftMap) return
    const from = this.position
    const floor = this.cellGraph.graph.state.floorOf(from)
    const after = (length: number): Point => ({
      ...from,
      x: from.x + length * cos(slope) * cos(heading),
      y: from.y + length * cos(slope) * sin(heading),
      ...(from.z !== undefined && { z: from.z + length * sin(slope) }),
    })
    let reach = Math.min(distance, Number.MAX_SAFE_INTEGER)
    this.hasLeftMap = floor.indexAt(after(reach)) < 0 && cellsTouching(floor, after(reach)).length === 0
    if (this.hasLeftMap) {
      let stride = reach / 2
      for (reach = 0; stride > EDGE_PRECISION * floor.frame.cellSize; stride /= 2)
        if (floor.indexAt(after(reach + stride)) >= 0) reach += stride
    }
    if (distanceBetween(from, after(reach)) > 0) this.walk.push(after(reach))
  }

  private noteWalk(): void {
    const floor = this.cellGraph.graph.state.floorOf(this.position)
    for (const cell of cellsOfWalk(floor, this.walk)) {
      const node = this.cellGraph.graph.nodeAt(floor.centerAt(cell))
      if (node !== this.cells[this.cells.length - 1]) this.cells.push(node)
    }
  }
}
