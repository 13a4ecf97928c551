/**
 * Routes as one array of numbers. Cloning a point as an object takes many times as long as making it from numbers,
 * and it is the pool's own thread that would pay.
 */
import { grown } from '../base/arrays.js'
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
  private numbers = new Float64Array(1024)
  private length = 0
  private readonly texts = new Map<string, number>()

  add(route: Route): void {
    this.count++
    this.text(route.status)
    this.points(route.points)
    this.legs(route.legs)
    for (const value of [route.length, route.cost, route.goalIndex]) this.number(value ?? NOTHING)
    this.number(Number(route.startMoved))
    this.number(route.expanded)
    this.number(route.nodes?.length ?? NOTHING)
    for (const id of route.nodes ?? []) {
      this.number(typeof id === 'number' ? id : NOTHING)
      if (typeof id === 'string') this.text(id)
    }
    if (route.status === 'found') return
    this.text(route.reason)
    this.text(route.message)
  }

  finish(): PackedRoutes {
    return { count: this.count, numbers: this.numbers.slice(0, this.length), texts: [...this.texts.keys()] }
  }

  private points(points: readonly Point[]): void {
    // The points of a route all have the same fields.
    const isFlat = points[0]?.z === undefined && points[0]?.floor === undefined
    this.number(points.length)
    this.number(Number(isFlat))
    for (const point of points) {
      this.number(point.x)
      this.number(point.y)
      if (isFlat) continue
      this.number(point.z ?? NOTHING)
      this.text(point.floor)
    }
  }

  private legs(legs: readonly Leg[]): void {
    this.number(legs.length)
    for (const { start, end, mode, link = NOTHING } of legs) {
      this.number(start)
      this.number(end)
      this.text(mode)
      this.number(link)
    }
  }

  private number(value: number): void {
    if (this.length === this.numbers.length) this.numbers = grown(this.numbers)
    this.numbers[this.length++] = value
  }

  private text(text: string | undefined): void {
    if (text !== undefined && !this.texts.has(text)) this.texts.set(text, this.texts.size)
    this.number(text === undefined ? NOTHING : (this.texts.get(text) as number))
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
