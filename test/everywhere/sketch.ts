/** One small map, and a slow, plain statement of the rules on it, whatever its cells look like. */
import type { Cell, Point, TravelOptions, World } from '../../src/index.js'
import { distance } from '../support/lattice-model.js'

export const SKETCH = [
  '......#......',
  '......#......',
  '......#......',
  '......#......',
  '......#......',
  '.....~~~.....',
  '.............',
  '...........#.',
  '.............',
]
export const SIZE = { columns: 13, rows: 9 }
export const DIVIDER = { column: 6, rows: 5 }
export const PILLAR = { column: 11, row: 7 }

export interface Rules {
  /** It gives the cells' centers, and nothing else. */
  world: World
  mudCost?: number
  /** In place of the dividing wall: its left side, shut both ways or only from the left. */
  boundary?: 'wall' | 'one-way'
  links?: { kind: string; from: Cell; to: Cell; cost: number }[]
  hexFloors?: (string | undefined)[]
  /** Under gravity: the one layer in which a body stands. */
  standingLayer?: number
  /** On a graph, an edge has one terrain. */
  isGraph?: boolean
}

export interface Step {
  to: Cell
  cost: number
  isMuddy?: boolean
}

const AXES = ['column', 'row', 'layer'] as const
const NAMES = { '.': 'ground', '#': 'wall', '~': 'mud' }
const NEAR = [-1, 0, 1]

export const keyOf = ({ column, row, layer = 0, floor = '' }: Cell): string => `${column} ${row} ${layer} ${floor}`

function shifted({ column, row, layer, floor }: Cell, right: number, down: number, up = 0): Cell {
  return { column: column + right, row: row + down, layer: layer === undefined ? layer : layer + up, floor }
}

function partsOf(cell: Cell, { footprint }: TravelOptions): Cell[] {
  if (footprint === undefined) return [cell]
  const { columns, rows } = footprint
  return Array.from({ length: columns * rows }, (_, at) => shifted(cell, at % columns, Math.floor(at / columns)))
}

export class Sketch {
  private readonly known = new Map<string, Map<string, { cell: Cell; cost: number; steps: number }>>()

  private readonly centers = new Map<string, Point>()

  private readonly layers: number

  constructor(readonly rules: Rules) {
    this.layers = rules.world.size.layers ?? 1
  }

  centerOf(cell: Cell): Point {
    const key = keyOf(cell)
    if (!this.centers.has(key)) this.centers.set(key, this.rules.world.centerOf(cell))
    return this.centers.get(key)
  }

  terrainOf({ column, row, layer = 0 }: Cell): string {
    if (layer !== (this.rules.standingLayer ?? layer)) return 'wall'
    if (layer < 0 || layer >= this.layers) return 'wall'
    const name = NAMES[SKETCH[row]?.[column] ?? '#']
    return name === 'wall' && this.rules.boundary && column === DIVIDER.column && row in SKETCH ? 'ground' : name
  }

  priceOf(cell: Cell, { costs, speeds, forbid }: TravelOptions): number {
    const name = this.terrainOf(cell)
    if (name === 'wall' || forbid?.includes(name)) return Infinity
    return costs?.[name] ?? (speeds?.[name] ? 1 / speeds[name] : name === 'mud' ? (this.rules.mudCost ?? 1) : 1)
  }

  /** Whether a thin wall or a one-way step forbids going from one cell straight to the other. */
  isShut(from: Cell, to: Cell): boolean {
    const { boundary } = this.rules
    if (boundary === undefined || from.row >= DIVIDER.rows || to.row >= DIVIDER.rows) return false
    const [isFromLeft, isToLeft] = [from.column < DIVIDER.column, to.column < DIVIDER.column]
    return isFromLeft !== isToLeft && (isFromLeft || boundary === 'wall')
  }

  stepsFrom(from: Cell, options: TravelOptions): Step[] {
    const { world, hexFloors, links = [], isGraph } = this.rules
    const isHex = hexFloors?.includes(from.floor)
    const here = this.centerOf(from)
    const side = distance(here, this.centerOf({ ...from, column: from.column + 1 }))
    const steps: Step[] = []
    for (const up of world.kind === 'voxel' ? NEAR : [0])
      for (const down of NEAR)
        for (const right of NEAR) {
          const to = shifted(from, right, down, up)
          if (!this.fits(to, options)) continue
          const length = distance(here, this.centerOf(to))
          if (length === 0) continue
          if (isHex ? length > 1.01 * side : !this.hasWay(from, to, isGraph ? {} : options)) continue
          const prices = [from, to].map((cell) => this.priceOf(cell, options))
          const isMuddy = [from, to].some((cell) => this.terrainOf(cell) === 'mud')
          steps.push({ to, cost: length * (isGraph ? Math.max(...prices) : (prices[0] + prices[1]) / 2), isMuddy })
        }
    for (const link of links) {
      if (options.forbid?.includes(link.kind)) continue
      if (keyOf(link.from) === keyOf(from)) steps.push({ to: link.to, cost: link.cost })
      if (keyOf(link.to) === keyOf(from)) steps.push({ to: link.from, cost: link.cost })
    }
    return steps
  }

  /** NaN if two of the cells are not one step apart. */
  costAlong(cells: Cell[], options: TravelOptions): number {
    const costOf = (from: Cell, next: Cell): number =>
      keyOf(from) === keyOf(next) ? 0 : this.stepsFrom(from, options).find(({ to }) => keyOf(to) === keyOf(next))?.cost
    return cells.slice(1).reduce((sum, cell, at) => sum + costOf(cells[at], cell), 0)
  }

  /** The least cost and the fewest steps to each cell, by relaxing until nothing changes. */
  reachFrom(start: Cell, { movement, cutCorners, footprint, costs, speeds, forbid }: TravelOptions = {}) {
    const options = {
      movement: movement === 'orthogonal' ? movement : undefined,
      cutCorners,
      footprint,
      costs,
      speeds,
      forbid,
    }
    const key = JSON.stringify([start, options])
    const reached = this.known.get(key) ?? new Map([[keyOf(start), { cell: start, cost: 0, steps: 0 }]])
    const stepsOf = new Map<unknown, Step[]>()
    const queue = this.known.has(key) ? [] : [...reached.values()]
    this.known.set(key, reached)
    for (const here of queue) {
      if (!stepsOf.has(here)) stepsOf.set(here, this.stepsFrom(here.cell, options))
      for (const { to, cost } of stepsOf.get(here)) {
        const there = reached.get(keyOf(to)) ?? { cell: to, cost: Infinity, steps: Infinity }
        if (here.cost + cost >= there.cost - 1e-9 && here.steps + 1 >= there.steps) continue
        there.cost = Math.min(there.cost, here.cost + cost)
        there.steps = Math.min(there.steps, here.steps + 1)
        reached.set(keyOf(to), there)
        queue.push(there)
      }
    }
    return reached
  }

  private fits(cell: Cell, options: TravelOptions): boolean {
    return partsOf(cell, options).every(
      (part) => this.priceOf(part, options) < Infinity && !(this.isShut(cell, part) && this.isShut(part, cell)),
    )
  }

  private hasWay(from: Cell, to: Cell, options: TravelOptions): boolean {
    const axes = AXES.filter((axis) => from[axis] !== to[axis])
    if (axes.length === 1) {
      const behind = partsOf(from, options)
      return this.fits(to, options) && !partsOf(to, options).some((part, at) => this.isShut(behind[at], part))
    }
    if (options.movement === 'orthogonal') return false
    const isOpen = (axis: (typeof AXES)[number]): boolean => {
      const along = (other: string): number => (other === axis ? to[axis] - from[axis] : 0)
      const between = shifted(from, along('column'), along('row'), along('layer'))
      return this.hasWay(from, between, options) && this.hasWay(between, to, options)
    }
    return options.cutCorners ? axes.some(isOpen) : axes.every(isOpen)
  }
}
