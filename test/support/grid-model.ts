/** A slow, plain statement of the rules of movement on a grid. It shares no code with the library. */

export const EPSILON = 1e-9
export const STEPS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx || dy)

export class GridModel {
  /** `names[row][column]` are terrain names, and `worldCosts` their costs. */
  constructor(names, worldCosts, options = {}) {
    this.names = names
    this.rows = names.length
    this.columns = names[0].length
    this.worldCosts = worldCosts
    this.costs = { ...worldCosts, ...options.costs }
    for (const name of options.forbid ?? []) this.costs[name] = Infinity
    this.radius = options.radius ?? 0
    this.footprint = options.footprint ?? { columns: 1, rows: 1 }
    this.diagonal = options.movement !== 'orthogonal'
    this.cutCorners = Boolean(options.cutCorners) && this.radius === 0
  }

  costAt(x, y) {
    return this.names[y]?.[x] === undefined ? Infinity : this.costs[this.names[y][x]]
  }

  coversNoWall(x, y) {
    for (let dy = 0; dy < this.footprint.rows; dy++) {
      for (let dx = 0; dx < this.footprint.columns; dx++) if (this.costAt(x + dx, y + dy) === Infinity) return false
    }
    return true
  }

  fits(x, y) {
    return this.coversNoWall(x, y) && this.keepsRadius({ x, y }, { x, y })
  }

  /** Whether `test` holds for every blocked cell in the segment's surroundings. */
  everyWallNear(a, b, reach, test) {
    for (let y = Math.floor(Math.min(a.y, b.y) - reach); y <= Math.max(a.y, b.y) + reach; y++) {
      for (let x = Math.floor(Math.min(a.x, b.x) - reach); x <= Math.max(a.x, b.x) + reach; x++) {
        if (this.costAt(x, y) === Infinity && !test(x, y)) return false
      }
    }
    return true
  }

  keepsRadius(a, b) {
    if (this.radius === 0) return true
    return this.everyWallNear(a, b, this.radius + 1, (x, y) => distanceToCell(a, b, x, y) >= this.radius - EPSILON)
  }

  /** The cost of one step from a cell that fits, or Infinity. */
  stepCost(x, y, dx, dy) {
    if (!this.coversNoWall(x + dx, y + dy)) return Infinity
    if (dx && dy) {
      const freeSides = Number(this.coversNoWall(x + dx, y)) + Number(this.coversNoWall(x, y + dy))
      if (!this.diagonal || freeSides < (this.cutCorners ? 1 : 2)) return Infinity
    }
    if (!this.keepsRadius({ x, y }, { x: x + dx, y: y + dy })) return Infinity
    return (Math.hypot(dx, dy) * (this.costAt(x, y) + this.costAt(x + dx, y + dy))) / 2
  }

  cells() {
    return this.names.flatMap((row, y) => row.map((_, x) => ({ x, y })))
  }

  /** The cost from a cell to every cell that it reaches, as `{ x, y, cost }`, by Dijkstra's algorithm. */
  reachedFrom(start) {
    const settled = new Map()
    const frontier = new Map([[start.y * this.columns + start.x, { ...start, cost: 0 }]])
    while (frontier.size > 0) {
      let [key, cell] = [-1, { cost: Infinity }]
      for (const entry of frontier) if (entry[1].cost < cell.cost) [key, cell] = entry
      frontier.delete(key)
      settled.set(key, cell)
      for (const [dx, dy] of STEPS) {
        const next = key + dy * this.columns + dx
        if (settled.has(next)) continue
        const cost = cell.cost + this.stepCost(cell.x, cell.y, dx, dy)
        if (cost < (frontier.get(next)?.cost ?? Infinity)) frontier.set(next, { x: cell.x + dx, y: cell.y + dy, cost })
      }
    }
    return [...settled.values()]
  }

  /** The fewest turns of any cheapest route to one of `ends`, by relaxing (cell, heading) pairs until nothing changes. */
  fewestTurns(reached, ends) {
    const byKey = new Map(reached.map((cell) => [`${cell.x},${cell.y}`, { ...cell, runs: STEPS.map(() => Infinity) }]))
    const [start] = byKey.values()
    start.runs.fill(0)
    for (let changed = true; changed; ) {
      changed = false
      for (const cell of byKey.values()) {
        STEPS.forEach(([dx, dy], heading) => {
          const next = byKey.get(`${cell.x + dx},${cell.y + dy}`)
          const turns = Math.min(cell.runs[heading], Math.min(...cell.runs) + 1)
          if (!next || turns >= next.runs[heading]) return
          if (cell.cost + this.stepCost(cell.x, cell.y, dx, dy) > next.cost + EPSILON) return
          next.runs[heading] = turns
          changed = true
        })
      }
    }
    return Math.min(...ends.flatMap(({ x, y }) => byKey.get(`${x},${y}`).runs))
  }

  /** Whether the view from a cell's center to a point crosses no wall and slips between no two. */
  sees(cell, point) {
    const isEnd = (x, y) => (x === cell.x && y === cell.y) || (x === Math.round(point.x) && y === Math.round(point.y))
    const isOpaque = (x, y) => !isEnd(x, y) && (this.worldCosts[this.names[y]?.[x]] ?? Infinity) === Infinity
    return this.cells().every(({ x, y }) => {
      if (isOpaque(x, y) && lengthInCell(cell, point, x, y) > EPSILON) return false
      const corner = { x: x + 0.5, y: y + 0.5 }
      const isPinch = (isOpaque(x, y) && isOpaque(x + 1, y + 1)) || (isOpaque(x + 1, y) && isOpaque(x, y + 1))
      return !isPinch || distanceToSegment(corner, cell, point) > EPSILON
    })
  }

  /** The cost of a straight segment, or Infinity if the unit would enter a wall or come too near one. */
  segmentCost(a, b) {
    const steps = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y))
    const [dx, dy] = [(b.x - a.x) / steps, (b.y - a.y) / steps]
    if (Number.isInteger(dx) && Number.isInteger(dy)) {
      let cost = 0
      for (let step = 0; step < steps; step++) cost += this.stepCost(a.x + step * dx, a.y + step * dy, dx, dy)
      return cost
    }
    return this.anyAngleCost(a, b)
  }

  anyAngleCost(a, b) {
    if (!this.keepsRadius(a, b)) return Infinity
    let cost = 0
    for (const { x, y } of this.cells()) {
      const length = lengthInCell(a, b, x, y)
      if (length > EPSILON) cost += this.coversNoWall(x, y) ? length * this.costAt(x, y) : Infinity
    }
    return cost
  }
}

/** The length of the part of a segment that lies in a cell. */
function lengthInCell(a, b, x, y) {
  let [enter, leave] = [0, 1]
  for (const [from, change, center] of [
    [a.x, b.x - a.x, x],
    [a.y, b.y - a.y, y],
  ]) {
    if (change === 0 && Math.abs(from - center) > 0.5) return 0
    if (change === 0) continue
    const edges = [(center - 0.5 - from) / change, (center + 0.5 - from) / change]
    enter = Math.max(enter, Math.min(...edges))
    leave = Math.min(leave, Math.max(...edges))
  }
  return Math.max(0, leave - enter) * Math.hypot(b.x - a.x, b.y - a.y)
}

export function distanceToSegment(point, a, b) {
  const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2)
  const share = Math.max(0, Math.min(1, along || 0))
  return Math.hypot(a.x + share * (b.x - a.x) - point.x, a.y + share * (b.y - a.y) - point.y)
}

export function distanceToCell(a, b, x, y) {
  if (lengthInCell(a, b, x, y) > 0) return 0
  const fromEnd = (end) => Math.hypot(Math.max(0, Math.abs(end.x - x) - 0.5), Math.max(0, Math.abs(end.y - y) - 0.5))
  const fromCorner = (dx, dy) => distanceToSegment({ x: x + dx, y: y + dy }, a, b)
  return Math.min(
    fromEnd(a),
    fromEnd(b),
    fromCorner(-0.5, -0.5),
    fromCorner(0.5, -0.5),
    fromCorner(-0.5, 0.5),
    fromCorner(0.5, 0.5),
  )
}
