/** The rules of movement on floors of squares with thin walls, one-way steps and links. It shares no code with the library. */
import assert from 'node:assert/strict'
import { assertClose, checkRoute, checkWalk } from './check-route.js'
import { distanceToCell, distanceToSegment, EPSILON, GridModel, STEPS } from './grid-model.js'

const SIDES = STEPS.filter(([dx, dy]) => dx * dy === 0)

/** Names the step from a cell to the one beside it. */
export const sideKey = (x, y, dx, dy) => ((y * 1000 + x) * 3 + dy) * 3 + dx

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)

/** The items with the lowest score, ties included. */
function lowest(items, score) {
  const least = items.reduce((best, item) => Math.min(best, score(item)), Infinity)
  return items.filter((item) => score(item) <= least + EPSILON * Math.max(1, least))
}

const sweeps = new Map()

/** The cells, and the east and south sides of cells, that a disc overlaps on one step from the cell at 0, 0. */
function sweptBy(radius, to) {
  const key = `${radius} ${to.x} ${to.y}`
  if (sweeps.has(key)) return sweeps.get(key)
  const from = { x: 0, y: 0 }
  const swept = { cells: [], sides: [] }
  const reach = Math.ceil(radius) + 2
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      if (distanceToCell(from, to, x, y) < radius - EPSILON) swept.cells.push({ x, y })
      for (const [dx, dy] of SIDES.filter(([dx, dy]) => dx + dy > 0)) {
        const [a, b] = [-1, 1].map((end) => ({ x: x + (dx + end * dy) / 2, y: y + (dy + end * dx) / 2 }))
        const gaps = [from, to].map((end) => distanceToSegment(end, a, b))
        gaps.push(...[a, b].map((end) => distanceToSegment(end, from, to)))
        const isCrossed = distance({ x: x + dx / 2, y: y + dy / 2 }, { x: to.x / 2, y: to.y / 2 }) === 0
        if (isCrossed || Math.min(...gaps) < radius - EPSILON) swept.sides.push({ x, y, dx, dy })
      }
    }
  }
  sweeps.set(key, swept)
  return swept
}

/** One floor, measured in its cells. `closed` holds the `sideKey` of each step that may not be taken. */
class FloorModel extends GridModel {
  constructor(names, closed, worldCosts, options) {
    super(names, worldCosts, options)
    this.closed = closed
    this.covered = Array.from({ length: this.footprint.columns * this.footprint.rows }, (_, at) => ({
      x: at % this.footprint.columns,
      y: Math.floor(at / this.footprint.columns),
    }))
    this.sweeps = [-1, 0, 1].map((y) => [-1, 0, 1].map((x) => sweptBy(this.radius, { x, y })))
    this.cellCosts = names.map((row) => row.map((name) => this.costs[name]))
    this.isFree = names.map((row, y) => row.map((_, x) => super.coversNoWall(x, y) && !this.straddles(x, y)))
  }

  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows
  }

  costAt(x, y) {
    return this.contains(x, y) ? this.cellCosts[y][x] : Infinity
  }

  coversNoWall(x, y) {
    return this.contains(x, y) && this.isFree[y][x]
  }

  isClosed(x, y, dx, dy) {
    return this.closed.has(sideKey(x, y, dx, dy))
  }

  /** Whether a thin wall or a one-way step lies between two cells of the footprint. */
  straddles(x, y) {
    const isCovered = (column, row) => this.covered.some((cell) => cell.x === column && cell.y === row)
    return this.covered.some((cell) =>
      SIDES.some(([dx, dy]) => this.isClosed(x + cell.x, y + cell.y, dx, dy) && isCovered(cell.x + dx, cell.y + dy)),
    )
  }

  /** For one step or none. A one-way step is no wall to keep clear of. */
  keepsRadius(a, b) {
    const { cells, sides } = this.sweeps[b.y - a.y + 1][b.x - a.x + 1]
    const isThinWall = (x, y, dx, dy) => this.isClosed(x, y, dx, dy) && this.isClosed(x + dx, y + dy, -dx, -dy)
    return (
      cells.every(({ x, y }) => this.costAt(a.x + x, a.y + y) < Infinity) &&
      !sides.some(({ x, y, dx, dy }) => isThinWall(a.x + x, a.y + y, dx, dy))
    )
  }

  hasWay(x, y, dx, dy) {
    if (dx === 0 || dy === 0) {
      return (
        this.coversNoWall(x + dx, y + dy) && !this.covered.some((cell) => this.isClosed(x + cell.x, y + cell.y, dx, dy))
      )
    }
    const acrossFirst = this.hasWay(x, y, dx, 0) && this.hasWay(x + dx, y, 0, dy)
    const downFirst = this.hasWay(x, y, 0, dy) && this.hasWay(x, y + dy, dx, 0)
    return this.cutCorners ? acrossFirst || downFirst : acrossFirst && downFirst
  }

  stepCost(x, y, dx, dy) {
    return this.hasWay(x, y, dx, dy) ? super.stepCost(x, y, dx, dy) : Infinity
  }
}

/** A binary heap of `{ node, cost }`. */
class Frontier {
  items = []

  push(item) {
    const { items } = this
    let at = items.length
    for (; at > 0 && items[(at - 1) >> 1].cost > item.cost; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1]
    items[at] = item
  }

  pop() {
    const { items } = this
    const [first, last] = [items[0], items.pop()]
    let at = 0
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1].cost < items[child].cost) child++
      if (items[child].cost >= last.cost) break
      items[at] = items[child]
    }
    if (items.length > 0) items[at] = last
    return first
  }
}

/** The cost from the nearest source to every node, by Dijkstra's algorithm. */
function dijkstra(arcs, sources) {
  const costs = new Float64Array(arcs.length).fill(Infinity)
  const frontier = new Frontier()
  const offer = (node, cost) => {
    if (cost >= costs[node]) return
    costs[node] = cost
    frontier.push({ node, cost })
  }
  for (const node of sources) offer(node, 0)
  while (frontier.items.length > 0) {
    const { node, cost } = frontier.pop()
    if (cost === costs[node]) for (const arc of arcs[node]) offer(arc.node, cost + arc.cost)
  }
  return costs
}

/**
 * A `RandomBuilding` as it is now, for one set of travel options. Cells are the building's own
 * `{ node, level, x, y, point }`, and costs are in world units.
 */
export class BuildingModel {
  constructor(building, options) {
    this.building = building
    this.floors = building.floors.map((floor, level) => {
      const radius = (options.radius ?? 0) / floor.cellSize
      return new FloorModel(building.namesOn(level), floor.closed, building.costs, { ...options, radius })
    })
    this.spots = building.cells.filter((cell) => this.fits(cell))
    this.links = new Map()
    for (const [id, link] of building.links) {
      if (!link.open || options.forbid?.includes(link.kind) || !this.fits(link.from) || !this.fits(link.to)) continue
      const standard = Math.max(distance(link.from.point, link.to.point), building.floors[link.from.level].cellSize)
      this.links.set(id, { ...link, cost: options.costs?.[link.kind] ?? link.cost ?? standard })
    }
    this.arcs = building.cells.map(() => [])
    for (const cell of this.spots) this.addSteps(cell)
    for (const { from, to, cost, oneWay } of this.links.values()) {
      this.arcs[from.node].push({ node: to.node, cost })
      if (!oneWay) this.arcs[to.node].push({ node: from.node, cost })
    }
    this.costsByStart = new Map()
  }

  addSteps({ node, level, x, y }) {
    const { columns, cellSize } = this.building.floors[level]
    for (const [dx, dy] of STEPS) {
      const cost = this.floors[level].stepCost(x, y, dx, dy) * cellSize
      if (cost < Infinity) this.arcs[node].push({ node: node + dy * columns + dx, cost })
    }
  }

  fits({ level, x, y }) {
    return this.floors[level].fits(x, y)
  }

  /** By node. */
  costsFrom(start) {
    if (!this.costsByStart.has(start))
      this.costsByStart.set(start, dijkstra(this.arcs, this.fits(start) ? [start.node] : []))
    return this.costsByStart.get(start)
  }

  /** By node, to the nearest of the goals. */
  costsTo(goals) {
    const reversed = this.arcs.map(() => [])
    for (const [node, arcs] of this.arcs.entries())
      for (const arc of arcs) reversed[arc.node].push({ node, cost: arc.cost })
    return dijkstra(
      reversed,
      goals.filter((goal) => this.fits(goal)).map(({ node }) => node),
    )
  }

  /** Those of the cells that are nearest in a straight line. The target's own floor comes first. */
  nearestTo(target, cells) {
    const onFloor = cells.filter(({ level }) => level === target.level)
    return lowest(onFloor.length > 0 ? onFloor : cells, (cell) => distance(cell.point, target.point))
  }

  /** All equally good answers to a query, as `{ status, start, end, goal, cost }`. None if there is no route. */
  answers(from, goals, { closest = false } = {}) {
    const starts = this.fits(from) ? [from] : closest ? this.nearestTo(from, this.spots) : []
    const candidates = starts.flatMap((start) => {
      const costs = this.costsFrom(start)
      const isReached = ({ node }) => costs[node] < Infinity
      const answer = (status, end, goal) => ({ status, start, end, goal, cost: costs[end.node] })
      if (!closest || goals.some(isReached)) return goals.filter(isReached).map((goal) => answer('found', goal, goal))
      const reached = this.spots.filter(isReached)
      return goals.flatMap((goal) => this.nearestTo(goal, reached).map((end) => answer('partial', end, goal)))
    })
    const gapOf = ({ status, end, goal }) => (status === 'found' ? -1 : distance(end.point, goal.point))
    return lowest(lowest(candidates, gapOf), ({ cost }) => cost)
  }

  /** The fewest turns of a cheapest route to one of `ends`, where some cheapest route takes no link. */
  fewestTurns(start, ends) {
    const costs = this.costsFrom(start)
    const { cellSize } = this.building.floors[start.level]
    // Only cells from which a cheapest route goes on to an end matter, and leaving out the rest saves most of the time.
    const onward = this.costsTo(ends)
    const onRoutes = this.spots.filter(
      ({ level, node }) => level === start.level && costs[node] + onward[node] <= onward[start.node] + 1e-6,
    )
    const cells = [start, ...onRoutes].map(({ x, y, node }) => ({ x, y, cost: costs[node] / cellSize }))
    return this.floors[start.level].fewestTurns(cells, ends)
  }

  /** Checks a route's shape, each step and link, and its length and cost. Returns the cells at its points. */
  checkRoute(route) {
    if (route.status === 'unreachable' || route.status === 'over-budget') {
      checkRoute(this, route)
      return []
    }
    const cells = route.points.map((point) => this.building.cellCenteredOn(point))
    let [length, cost, end, previous] = [0, 0, 0, undefined]
    for (const leg of route.legs) {
      assert.equal(leg.start, end, 'a leg does not begin where the last one ended')
      assert.ok(leg.end > leg.start || cells.length === 1, 'a leg is empty')
      assert.ok(leg.mode !== 'walk' || previous !== 'walk', 'a walk is split in two')
      const part = cells.slice(leg.start, leg.end + 1)
      const measured = leg.mode === 'walk' ? this.measureWalk(part) : this.measureLink(part, leg)
      length += measured.length
      cost += measured.cost
      end = leg.end
      previous = leg.mode
    }
    assert.equal(end, cells.length - 1, 'the legs stop early')
    assertClose(route.length, length, 'the length')
    assertClose(route.cost, cost, 'the cost that is stated for the steps')
    return cells
  }

  measureWalk(cells) {
    const [{ level }] = cells
    assert.ok(
      cells.every((cell) => cell.level === level),
      'a walk changes floors',
    )
    const { length, cost } = checkWalk(this.floors[level], cells)
    const { cellSize } = this.building.floors[level]
    return { length: length * cellSize, cost: cost * cellSize }
  }

  measureLink(cells, leg) {
    const link = this.links.get(leg.link)
    assert.ok(link, `link ${leg.link} may not be taken`)
    assert.deepEqual([leg.mode, cells.length], [link.kind, 2])
    const joins = (from, to) => cells[0] === from && cells[1] === to
    assert.ok(
      joins(link.from, link.to) || (!link.oneWay && joins(link.to, link.from)),
      `link ${leg.link} leads elsewhere`,
    )
    return { length: 0, cost: link.cost }
  }
}
