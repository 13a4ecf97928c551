// A scene under way in the engine, cut into frames for the page.
import type { Point, World } from 'wayfolk'
import { type Drawing, drawWorld, toPage } from 'wayfolk/draw'
import { BODY_COLORS } from './colors.js'
import type { Frame, Order, Wash } from './protocol.js'
import { type Body, type Scene, sceneOf } from './scenes.js'
import { Survey } from './scripts/survey.js'
import { fogOf, Heat } from './washes.js'

/** In milliseconds. A frame holds no more ticks than fit in this, so a slow run falls behind but stays in hand. */
const FRAME_BUDGET = 60
/** Washes are made at most once in this many times what they cost. */
const WASH_REST = 12
/** As a share of the map's width: a body that goes farther in one tick took a link, and does not glide. */
const LEAP = 0.1

export class Run {
  readonly scene: Scene
  private readonly page: Drawing
  private readonly heat: Heat
  private fog: (() => Wash[]) | undefined
  private bodies: Body[]
  private washesDue = 0

  constructor(
    readonly world: World,
    { cast, goals }: Order,
  ) {
    this.scene = sceneOf(new Survey(world, cast.start, cast.seed), cast, goals)
    this.page = drawWorld(world, { ground: false })
    this.heat = new Heat(this.page, this.scene.radius)
    this.bodies = this.scene.bodies()
  }

  /** Goes on by about so many seconds, in whole ticks. With 0 it shows the present. */
  advance(seconds: number, order: Order): Frame {
    const { scene, page } = this
    const before = new Map<number, Point>()
    for (const { id, position } of this.bodies) before.set(id, position)
    const wanted = seconds > 0 ? Math.max(1, Math.round(seconds / scene.tick)) : 0
    const began = performance.now()
    const deadline = began + FRAME_BUDGET
    let taken = 0
    if (wanted === 0) this.bodies = scene.bodies()
    while (taken < wanted && performance.now() < deadline) {
      taken++
      if (this.tick()) break
    }
    const tickMilliseconds = taken > 0 ? (performance.now() - began) / taken : undefined
    const { bodies } = this
    const ids = Int32Array.from(bodies, ({ id }) => id)
    const [from, to] = [new Float32Array(2 * bodies.length), new Float32Array(2 * bodies.length)]
    const colors = new Uint8Array(bodies.length)
    const leap = Math.max(LEAP * page.bounds.width, 2 * this.world.cellSize) * taken
    bodies.forEach(({ id, position, color }, at) => {
      const last = before.get(id) ?? position
      const glides = last.floor === position.floor && Math.hypot(last.x - position.x, last.y - position.y) < leap
      const [start, end] = [toPage(page, glides ? last : position), toPage(page, position)]
      from[2 * at] = start.x
      from[2 * at + 1] = start.y
      to[2 * at] = end.x
      to[2 * at + 1] = end.y
      colors[at] = BODY_COLORS.indexOf(color)
    })
    const status = scene.status(bodies)
    status.stats.Time = `${scene.time().toFixed(1)} s`
    const washes = this.washes(order, taken === 0 || status.isDone)
    const shapes = scene.shapes?.(page) ?? []
    const { tick, radius } = scene
    return { ...status, seconds: taken * tick, tickMilliseconds, ids, from, to, colors, radius, shapes, washes }
  }

  /** Returns whether the run has come to its end. */
  private tick(): boolean {
    this.scene.step()
    this.bodies = this.scene.bodies()
    for (const { position, state } of this.bodies) {
      if (state !== 'moving') continue
      const { x, y } = toPage(this.page, position)
      this.heat.warm(x, y)
    }
    return this.scene.status(this.bodies).isDone
  }

  private washes({ showsHeat, showsFog }: Order, isUrgent: boolean): Wash[] | undefined {
    const { explorers } = this.scene
    if (showsFog && explorers !== undefined) this.fog ??= fogOf(explorers, this.page)
    const start = performance.now()
    if (start < this.washesDue && !isUrgent) return undefined
    const washes = [...(showsHeat ? [this.heat.wash()] : []), ...((showsFog && this.fog?.()) || [])]
    this.washesDue = start + WASH_REST * (performance.now() - start)
    return washes
  }
}
