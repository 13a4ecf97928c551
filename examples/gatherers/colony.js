// Gatherers fetch resources to their base. This file needs only the package's main entry, so it also runs in a browser.
import { findNearest, findRoute, pointAlong } from 'wayfolk'

/** In seconds. All move this long in turn, so that the first to come to an item gets it, however long a step is. */
const TURN = 0.05
/** In cells: the stretches of a route that each have one terrain's speed. */
const STRIDE = 0.25

export class Colony {
  /** `{ kind, position }` for each item that still lies about. */
  items = []
  /** `{ position, state, wants, speed, route, target, load }`. The state is 'fetching', 'returning' or 'resting'. */
  gatherers = []
  /** How many items of each kind have been brought home. */
  stock = new Map()
  #itemsByCell = new Map()

  constructor(world, base) {
    this.world = world
    this.base = this.#centerOf(base)
  }

  /** Lays an item in the middle of a cell. */
  addItem(kind, where) {
    const item = { kind, position: this.#centerOf(where) }
    this.items.push(item)
    this.#itemsByCell.set(keyOf(item.position), [...this.#itemsAt(item.position), item])
    for (const gatherer of this.gatherers)
      if (gatherer.target === undefined && !gatherer.load) gatherer.mustChoose = true
    return item
  }

  /** `wants` lists kinds, by default all. `speed` is in world units a second on ground of cost 1. */
  addGatherer({ wants, speed = 1, position = this.base } = {}) {
    if (!(speed > 0 && speed < Infinity)) throw new RangeError(`speed must be a finite number above 0, not ${speed}.`)
    const gatherer = { position: this.#centerOf(position), state: 'resting', wants, speed, walked: 0, mustChoose: true }
    this.gatherers.push(gatherer)
    return gatherer
  }

  /** Call this after editing the world. A gatherer that a wall was built on is set down beside it. */
  replan() {
    for (const gatherer of this.gatherers) {
      const { startMoved, points } = findRoute(this.world, gatherer.position, gatherer.position, { closest: true })
      if (startMoved) gatherer.position = points[0]
      gatherer.mustChoose = true
    }
  }

  /** Whether nobody has anything left to do. */
  get isDone() {
    return this.gatherers.every(({ state, mustChoose }) => state === 'resting' && !mustChoose)
  }

  /** Returns the events `{ type, gatherer, item }`: 'took', 'delivered', and 'lost' if another came first. */
  step(seconds) {
    if (!(seconds >= 0 && seconds < Infinity))
      throw new RangeError(`seconds must be finite, 0 or more, not ${seconds}.`)
    const events = []
    for (let left = seconds; left > 0 && !this.isDone; left -= TURN)
      for (const gatherer of this.gatherers) this.#act(gatherer, Math.min(left, TURN), events)
    return events
  }

  #act(gatherer, seconds, events) {
    for (let left = seconds; left > 0; ) {
      if (gatherer.mustChoose) this.#choose(gatherer)
      if (gatherer.route === undefined) return
      left = this.#walk(gatherer, left)
      if (gatherer.walked < gatherer.route.length) return
      this.#arrive(gatherer, events)
    }
  }

  #choose(gatherer) {
    const { world } = this
    const from = gatherer.position
    const wantedAt = (position) => this.#itemsAt(position).find(({ kind }) => gatherer.wants?.includes(kind) ?? true)
    // Which item is the nearest is not known, so one run of Dijkstra's algorithm spreads out until it meets one.
    const toItem = gatherer.load
      ? undefined
      : findNearest(world, from, ({ position }) => wantedAt(position), { smooth: true })
    const isFetching = toItem?.status === 'found'
    // The base is a known point, which A* can aim at.
    const route = isFetching ? toItem : findRoute(world, from, this.base, { algorithm: 'a-star', smooth: true })
    gatherer.target = isFetching ? wantedAt(route.points.at(-1)) : undefined
    gatherer.route = route.status === 'found' ? route : undefined
    gatherer.state = isFetching ? 'fetching' : gatherer.route ? 'returning' : 'resting'
    gatherer.walked = 0
    gatherer.mustChoose = false
  }

  /** Returns the seconds that are left at the end of the route. */
  #walk(gatherer, seconds) {
    const { route, speed } = gatherer
    const stride = STRIDE * this.world.cellSize
    let left = seconds
    for (let at = Math.floor(gatherer.walked / stride); left > 0 && gatherer.walked < route.length; at++) {
      const end = Math.min((at + 1) * stride, route.length)
      const cost = this.#costAt(pointAlong(route, (at * stride + end) / 2))
      const needed = ((end - gatherer.walked) * cost) / speed
      gatherer.walked = needed <= left ? end : gatherer.walked + (left * speed) / cost
      left -= needed
    }
    gatherer.position = pointAlong(route, gatherer.walked < route.length ? gatherer.walked : Infinity)
    return left
  }

  #arrive(gatherer, events) {
    const { target, load } = gatherer
    Object.assign(gatherer, { state: 'resting', route: undefined, target: undefined, load: target })
    gatherer.mustChoose = target !== undefined || load !== undefined
    if (load) {
      this.stock.set(load.kind, (this.stock.get(load.kind) ?? 0) + 1)
      events.push({ type: 'delivered', gatherer, item: load })
    }
    if (target === undefined) return
    const isOther = (item) => item !== target
    this.items = this.items.filter(isOther)
    this.#itemsByCell.set(keyOf(target.position), this.#itemsAt(target.position).filter(isOther))
    events.push({ type: 'took', gatherer, item: target })
    for (const rival of this.gatherers.filter((other) => other.target === target)) {
      Object.assign(rival, { target: undefined, mustChoose: true })
      events.push({ type: 'lost', gatherer: rival, item: target })
    }
  }

  #costAt(point) {
    const name = this.world.terrainAt(point)
    const { cost } = this.world.terrains.find((terrain) => terrain.name === name)
    // A smoothed route may graze the corner of a wall.
    return cost < Infinity ? cost : 1
  }

  #itemsAt(center) {
    return this.#itemsByCell.get(keyOf(center)) ?? []
  }

  #centerOf(where) {
    return this.world.centerOf(this.world.cellAt(where))
  }
}

const keyOf = ({ x, y, z, floor }) => `${x},${y},${z},${floor}`
