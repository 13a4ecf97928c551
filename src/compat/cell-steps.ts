// The steps of a grid one cell at a time, which need nothing derived from it.
import type { Point } from '../geometry/point.js'
import type { Steps } from '../nav/search-graph.js'
import { type GridExtent, isCell, noSuchCell } from './coordinates.js'
import { sidesNeeded } from './diagonal-movement.js'
import { checkSize, type Grid } from './grid.js'
import { diagonalCost, type GridTrip, type StepSource } from './step-search.js'

/** In cells: what a bend costs. That is too little to outweigh a step. */
const BEND_COST = 1 / (1 << 20)

/** Says whether a cell inside the grid is blocked. */
export interface BlockingGrid extends GridExtent {
  isBlocked(x: number, y: number): boolean
}

/** Steps to the open cells around, in the order of `Grid.getNeighbors`. */
export class CellSteps implements StepSource {
  readonly isLocal = true
  readonly nodeCount: number
  private readonly diagonalCost: number
  private readonly sidesNeeded: number

  constructor(
    private readonly cells: BlockingGrid,
    trip: GridTrip,
  ) {
    this.nodeCount = cells.width * cells.height
    this.diagonalCost = diagonalCost(trip.countsSteps)
    this.sidesNeeded = sidesNeeded(trip.rule)
  }

  nodeOf({ x, y }: Point): number {
    return y * this.cells.width + x
  }

  positionOf(node: number): Point {
    const { width } = this.cells
    const y = (node / width) | 0
    return { x: node - y * width, y }
  }

  stepsFrom(node: number, _parent: number, steps: Steps): void {
    const { x, y } = this.positionOf(node)
    const { sidesNeeded, diagonalCost } = this
    const up = this.offer(steps, x, y - 1, 1)
    const right = this.offer(steps, x + 1, y, 1)
    const down = this.offer(steps, x, y + 1, 1)
    const left = this.offer(steps, x - 1, y, 1)
    if (left + up >= sidesNeeded) this.offer(steps, x - 1, y - 1, diagonalCost)
    if (up + right >= sidesNeeded) this.offer(steps, x + 1, y - 1, diagonalCost)
    if (right + down >= sidesNeeded) this.offer(steps, x + 1, y + 1, diagonalCost)
    if (down + left >= sidesNeeded) this.offer(steps, x - 1, y + 1, diagonalCost)
  }

  /** Adds the step to a cell if that is open, and gives the number added. */
  private offer(steps: Steps, x: number, y: number, cost: number): number {
    const { cells } = this
    if (x < 0 || y < 0 || x >= cells.width || y >= cells.height || cells.isBlocked(x, y)) return 0
    steps.add(y * cells.width + x, cost)
    return 1
  }
}

/** The steps that a `getNeighbors` of the user's own lists, which may also lead to cells far away. */
export function listedSteps(grid: Grid, { rule, countsSteps }: GridTrip): StepSource {
  const { width, height } = checkSize(grid.width, grid.height)
  const nodeOf = ({ x, y }: Point): number => y * width + x
  const positionOf = (node: number): Point => ({ x: node % width, y: Math.floor(node / width) })
  return {
    nodeCount: width * height,
    isLocal: false,
    nodeOf,
    positionOf,
    stepsFrom(node, _, steps) {
      const { x, y } = positionOf(node)
      for (const next of grid.getNeighbors(grid.getNodeAt(x, y), rule)) {
        if (!isCell(grid, next.x, next.y)) throw noSuchCell(grid, 'The neighbor', next.x, next.y)
        steps.add(nodeOf(next), next.x === x || next.y === y ? 1 : diagonalCost(countsSteps))
      }
    },
  }
}

/** The same steps, where a bend costs a little. A cell has two nodes: one to enter along a row, and one along a column. */
export function countingBends(source: StepSource, { goal }: GridTrip): StepSource {
  const last = source.nodeOf(goal)
  return {
    nodeCount: 2 * source.nodeCount,
    isLocal: source.isLocal,
    nodeOf: (point) => 2 * source.nodeOf(point),
    positionOf: (node) => source.positionOf(node >> 1),
    stepsFrom(node, parent, steps) {
      const { x } = source.positionOf(node >> 1)
      source.stepsFrom(node >> 1, parent >> 1, steps)
      for (let at = 0; at < steps.count; at++) {
        const cell = steps.nodes[at]
        const axis = Number(source.positionOf(cell).x === x)
        if (parent >= 0 && axis !== (node & 1)) steps.costs[at] += BEND_COST
        steps.nodes[at] = 2 * cell + (cell === last ? 0 : axis)
      }
    },
  }
}
