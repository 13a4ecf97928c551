/** A random world of any kind, beside a slow, plain statement of its rules that knows only where the cells' centers are. */
import assert from 'node:assert/strict'
import { routeCells, World } from '../../src/index.js'
import { assertClose } from './check-route.js'

const COSTS = { ground: 1, mud: 3, road: 0.4, wall: Infinity }
const AXES = ['x', 'y', 'z']

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0))
export const keyOf = (point) => `${AXES.map((axis) => Math.round(1000 * (point[axis] ?? 0)))} ${point.floor}`
const isAbout = (a, b) => Math.abs(a - b) < 1e-6

export class RandomLattice {
  constructor(
    random,
    { kind = random.pick(['square', 'hex', 'voxel', 'floors']), smallest = 1, largest = kind === 'voxel' ? 4 : 7 } = {},
  ) {
    this.random = random
    this.kind = kind
    this.costs = { ...COSTS }
    const side = () => random.between(smallest, largest)
    const scatter = random.pick([0, 0.1, 0.3])
    const names = random.chance(0.5) ? ['ground'] : ['ground', 'mud', 'road']
    this.cellSize = random.pick([1, 0.5, 32])
    const flat = (hex) =>
      World.fromCallback(
        { columns: side(), rows: side(), layers: this.kind === 'voxel' ? side() : undefined },
        () => (random.chance(scatter) ? 'wall' : random.pick(names)),
        {
          legend: { mud: { cost: COSTS.mud }, road: { cost: COSTS.road } },
          cellSize: this.cellSize,
          yAxis: random.pick(['up', 'down']),
          hex,
        },
      )
    const hex = this.kind === 'hex' ? random.pick(['odd-rows', 'even-rows', 'odd-columns', 'even-columns']) : undefined
    this.world = this.kind === 'floors' ? World.fromFloors({ low: flat(), high: flat() }) : flat(hex)
    this.centers = (this.kind === 'floors' ? ['low', 'high'] : [undefined]).flatMap((floor) => {
      const { columns, rows, layers = 1 } = this.world.sizeOf(floor)
      return Array.from({ length: columns * rows * layers }, (_, at) =>
        this.world.centerOf({
          column: at % columns,
          row: Math.floor(at / columns) % rows,
          layer: Math.floor(at / columns / rows),
          floor,
        }),
      )
    })
    this.closed = new Set()
    this.links = new Map()
    for (let count = random.pick([0, 3, 12]); count > 0; count--) this.edit()
  }

  edit() {
    const { random, world } = this
    const from = random.pick(this.centers)
    const choice = random.next()
    if (choice < 0.2) world.setTerrain(from, random.pick(['wall', 'ground', 'mud']))
    else if (choice < 0.45) {
      const link = {
        kind: random.pick(['stairs', 'teleport']),
        from,
        to: random.pick(this.centers),
        oneWay: random.chance(0.4),
      }
      link.cost = random.pick([0, 0.5, 5]) * this.cellSize
      this.links.set(world.addLink(link), link)
    } else if (choice < 0.5 && this.links.size > 0) {
      const id = random.pick([...this.links.keys()])
      this.links.get(id).open = random.chance(0.3)
      world.updateLink(id, { open: this.links.get(id).open })
    } else {
      const to = random.pick(
        this.centers.filter((other) => other.floor === from.floor && isAbout(distance(from, other), this.cellSize)),
      )
      if (to === undefined) return
      const kind = random.pick(['wall', 'wall', 'one-way', 'open'])
      world.setBoundary(from, to, kind)
      this.closed[kind === 'wall' ? 'add' : 'delete'](keyOf(from) + keyOf(to))
      this.closed[kind === 'open' ? 'delete' : 'add'](keyOf(to) + keyOf(from))
    }
  }

  repriceTerrain() {
    const name = this.random.pick(['ground', 'mud', 'road'])
    this.costs[name] = this.random.pick([0.2, 1, 6])
    this.world.defineTerrain({ name, cost: this.costs[name] })
  }

  costAt(point, { forbid = [] }) {
    const name = this.world.terrainAt(point)
    return forbid.includes(name) ? Infinity : this.costs[name]
  }

  /** The cost of walking between two centers in one step, or Infinity. */
  stepCost(from, to, options) {
    const length = distance(from, to)
    const axes = AXES.filter((axis) => !isAbout(from[axis] ?? 0, to[axis] ?? 0))
    const isSide = isAbout(length, this.cellSize)
    const isDiagonal =
      this.kind !== 'hex' &&
      options.movement !== 'orthogonal' &&
      isAbout(length, Math.sqrt(axes.length) * this.cellSize)
    if (from.floor !== to.floor || length === 0 || !(isSide || isDiagonal) || !this.hasWay(from, to, options))
      return Infinity
    if (options.radius && !this.keepsRadius(from, to, options)) return Infinity
    return (length * (this.costAt(from, options) + this.costAt(to, options))) / 2
  }

  hasWay(from, to, options) {
    if (isAbout(distance(from, to), this.cellSize))
      return this.costAt(to, options) < Infinity && !this.closed.has(keyOf(from) + keyOf(to))
    const ways = AXES.filter((axis) => !isAbout(from[axis] ?? 0, to[axis] ?? 0)).map((axis) => {
      const between = { ...from, [axis]: to[axis] }
      return this.hasWay(from, between, options) && this.hasWay(between, to, options)
    })
    return options.cutCorners && !options.radius ? ways.includes(true) : !ways.includes(false)
  }

  /** Feels round the ends and the middle of a step for blocked cells, a little inside the radius. */
  keepsRadius(from, to, options) {
    const turns = Array.from({ length: 24 }, (_, at) => (at * Math.PI) / 12)
    const reach = options.radius * 0.999
    return [0, 0.5, 1].every((share) =>
      turns.every((turn) => {
        const x = from.x + share * (to.x - from.x) + reach * Math.cos(turn)
        const y = from.y + share * (to.y - from.y) + reach * Math.sin(turn)
        return this.costAt({ ...from, x, y }, options) < Infinity
      }),
    )
  }

  linkCost(from, to, { forbid = [] }) {
    const joins = (a, b) => keyOf(a) === keyOf(from) && keyOf(b) === keyOf(to)
    const usable = [...this.links.values()].filter((link) => link.open !== false && !forbid.includes(link.kind))
    return Math.min(
      ...usable
        .filter((link) => joins(link.from, link.to) || (!link.oneWay && joins(link.to, link.from)))
        .map(({ cost }) => cost),
    )
  }

  /** The least cost, and the fewest steps, from a center to every other, by relaxing until nothing changes. */
  reachedFrom(start, options) {
    const open = this.centers.filter((center) => this.costAt(center, options) < Infinity)
    const stepsOf = new Map()
    const reached = new Map([[keyOf(start), { point: start, cost: 0, steps: 0 }]])
    for (const queue = [...reached.values()]; queue.length > 0; ) {
      const here = queue.shift()
      if (!stepsOf.has(here)) {
        const priced = open.map((to) => [
          to,
          Math.min(
            this.stepCost(here.point, to, options),
            this.links.size > 0 ? this.linkCost(here.point, to, options) : Infinity,
          ),
        ])
        stepsOf.set(
          here,
          priced.filter(([, cost]) => cost < Infinity),
        )
      }
      for (const [point, cost] of stepsOf.get(here)) {
        const there = reached.get(keyOf(point)) ?? { point, cost: Infinity, steps: Infinity }
        if (here.cost + cost >= there.cost - 1e-9 && here.steps + 1 >= there.steps) continue
        there.cost = Math.min(there.cost, here.cost + cost)
        there.steps = Math.min(there.steps, here.steps + 1)
        reached.set(keyOf(point), there)
        queue.push(there)
      }
    }
    return reached
  }
}

/** Walks a route step by step through the model, and returns how many steps it has. */
export function checkSteps(model, route, options) {
  let [cost, length, count, end] = [0, 0, 0, 0]
  for (const leg of route.legs) {
    assert.equal(leg.start, end)
    end = leg.end
    const points = route.points.slice(leg.start, leg.end + 1)
    if (leg.mode !== 'walk') {
      assert.equal(model.links.get(leg.link).kind, leg.mode)
      cost += model.linkCost(points[0], points[1], options)
      count++
      continue
    }
    const centers = routeCells(model.world, { points, legs: [] }).map((cell) => model.world.centerOf(cell))
    for (let at = 1; at < centers.length; at++, count++) {
      cost += model.stepCost(centers[at - 1], centers[at], options)
      length += distance(centers[at - 1], centers[at])
    }
  }
  assert.equal(end, route.points.length - 1)
  assertClose(route.cost, cost, 'the cost')
  assertClose(route.length, length, 'the length')
  return count
}

export function randomTravel(random) {
  const forbid = random.chance(0.3) ? [random.pick(['stairs', 'mud'])] : []
  return { movement: random.pick(['diagonal', 'diagonal', 'orthogonal']), cutCorners: random.chance(0.3), forbid }
}
