/**
 * Routes as one array of numbers. Cloning a point as an object takes many times as long as making it from numbers,
 * and it is the pool's own thread that would pay.
 */
import type { Point } from '../geometry/point.js'
import type { Leg, Route } from '../search/route.js'
import type { NodeId } from '../world/graph.js'

export interface PackedRoutes {
  readonly count: number
  readonly numbers: Float64Array<ArrayBuffer>
  /** Each text once. The numbers hold its index. */
  readonly texts: readonly string[]
}

/** Stands for a field that is absent or `null`, and comes before a node id that is a text. */
const NOTHING = Number.NaN

export class RoutePacker {
  private count = 0
  private readonly numbers: number[] = []
  private readonly texts = new Map<string, number>()

  add(route: Route): void {
    const { numbers } = this
    const { points, legs, nodes } = route
    this.count++
    numbers.push(this.indexOf(route.status), points.length)
    // The points of a route all have the same fields.
    const isFlat = points[0]?.z === undefined && points[0]?.floor === undefined
    numbers.push(Number(isFlat))
    for (const { x, y, z = NOTHING, floor } of points) {
      if (isFlat) numbers.push(x, y)
      else numbers.push(x, y, z, this.indexOf(floor))
    }
    numbers.push(legs.length)
    for (const { start, end, mode, link = NOTHING } of legs) numbers.push(start, end, this.indexOf(mode), link)
    numbers.push(route.length ?? NOTHING, route.cost ?? NOTHING, route.goalIndex ?? NOTHING)
    numbers.push(Number(route.startMoved), route.expanded, nodes?.length ?? NOTHING)
    for (const id of nodes ?? []) {
      if (typeof id === 'number') numbers.push(id)
      else numbers.push(NOTHING, this.indexOf(id))
    }
    if (route.status !== 'found') numbers.push(this.indexOf(route.reason), this.indexOf(route.message))
  }

  finish(): PackedRoutes {
    return { count: this.count, numbers: new Float64Array(this.numbers), texts: [...this.texts.keys()] }
  }

  private indexOf(text: string | undefined): number {
    if (text === undefined) return NOTHING
    if (!this.texts.has(text)) this.texts.set(text, this.texts.size)
    return this.texts.get(text) as number
  }
}

export class RouteUnpacker {
  private at = 0
  private readonly numbers: Float64Array
  private readonly texts: readonly string[]

  constructor({ numbers, texts }: PackedRoutes) {
    this.numbers = numbers
    this.texts = texts
  }

  next(): Route {
    const route: { -readonly [Field in keyof Route]: unknown } = {
      status: this.text(),
      points: this.points(),
      legs: this.legs(),
      length: this.optional(),
      cost: this.optional(),
      goalIndex: this.optional(),
      startMoved: this.number() === 1,
      expanded: this.number(),
    }
    const nodeCount = this.optional()
    if (nodeCount !== null) route.nodes = this.nodes(nodeCount)
    if (route.status !== 'found') {
      route.reason = this.text()
      route.message = this.text()
    }
    return route as Route
  }

  private points(): Point[] {
    const points = new Array<Point>(this.number())
    const isFlat = this.number() === 1
    for (let at = 0; at < points.length; at++) {
      points[at] = isFlat ? { x: this.number(), y: this.number() } : this.fullPoint()
    }
    return points
  }

  private fullPoint(): Point {
    const x = this.number()
    const y = this.number()
    const z = this.number()
    const point: Point = Number.isNaN(z) ? { x, y } : { x, y, z }
    const floor = this.optional()
    if (floor !== null) point.floor = this.texts[floor]
    return point
  }

  private legs(): Leg[] {
    const legs = new Array<Leg>(this.number())
    for (let at = 0; at < legs.length; at++) {
      legs[at] = { start: this.number(), end: this.number(), mode: this.text() }
      const link = this.optional()
      if (link !== null) legs[at].link = link
    }
    return legs
  }

  private nodes(count: number): NodeId[] {
    const ids = new Array<NodeId>(count)
    for (let at = 0; at < count; at++) ids[at] = this.optional() ?? this.text()
    return ids
  }

  private number(): number {
    return this.numbers[this.at++]
  }

  private optional(): number | null {
    const value = this.number()
    return Number.isNaN(value) ? null : value
  }

  private text(): string {
    return this.texts[this.number()]
  }
}
