import { IntList } from '../../../base/arrays.js'
import type { Point } from '../../../geometry/point.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { NO_ZONE, type RadarLattice, WAYS } from '../radar/lattice.js'
import type { Radar } from '../radar/radar.js'

/** In spacings: how many rings of nodes round a point are tried for one that it sees. */
const NODE_SEARCH = 2
/** In spacings: the longest step along a line of sight, and how near to its ends it may be in another area. */
const SIGHT_STEP = 3
const THRESHOLD = 1.5

/** Sight and steps within the areas of a floor. An area is known here by its mark. */
export class AreaGround {
  readonly lattice: RadarLattice
  /** By node: the mark of its area, or 0. */
  readonly marks: Int32Array
  /** By node, in the last flood: one more than the steps from its start. */
  private readonly steps: Int32Array
  private readonly queue = new IntList()
  private floodStart = -1
  /** How many nodes of the queue it has spread from. */
  private flooded = 0
  /** How near to a wall a line of sight may pass. Half the body's radius keeps it out of gaps that are far too tight. */
  private readonly margin: number

  constructor(readonly radar: Radar) {
    this.lattice = radar.lattice
    this.marks = new Int32Array(this.lattice.shape.length)
    this.steps = new Int32Array(this.lattice.shape.length)
    this.margin = Math.max(this.lattice.radius / 2, this.lattice.spacing / 50)
  }

  /** After an edit in a box: drops the last flood, and takes the nodes at which the body no longer fits out of their areas. */
  forget({ left, top, right, bottom }: CellBox): void {
    this.floodStart = -1
    const { shape, zones } = this.lattice
    for (let row = top; row <= bottom; row++) {
      for (let node = shape.indexOf(left, row), last = shape.indexOf(right, row); node <= last; node++) {
        if (zones[node] === NO_ZONE) this.marks[node] = 0
      }
    }
  }

  /** Whether a straight line between two free points passes no wall and, given a mark, stays in that area. */
  sees(from: Point, to: Point, mark = 0): boolean {
    const { lattice, marks, margin } = this
    const { xs, ys, clearances, spacing } = lattice
    const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2)
    const dx = (to.x - from.x) / length
    const dy = (to.y - from.y) / length
    for (let gone = 0; gone < length; ) {
      const x = from.x + gone * dx
      const y = from.y + gone * dy
      const node = lattice.nodeAt(x, y)
      const isElsewhere = mark !== 0 && marks[node] !== mark && marks[node] !== 0
      if (isElsewhere && Math.min(gone, length - gone) > THRESHOLD * spacing) return false
      let room = clearances[node] - Math.abs(xs[node] - x) - Math.abs(ys[node] - y)
      if (room < spacing + margin) room = this.radar.tiles.of(node).probe.nearest(x, y, 2 * spacing)
      if (room < margin) return false
      gone += Math.min(room - margin / 2, SIGHT_STEP * spacing)
    }
    return true
  }

  roomAt({ x, y }: Point, limit: number): number {
    return this.radar.tiles.of(this.lattice.nodeAt(x, y)).probe.nearest(x, y, limit)
  }

  /** A node close to a point that the point sees, of any area or of the one given, or -1. */
  nodeNear(point: Point, mark = 0): number {
    const { lattice, marks } = this
    const { shape, xs, ys, clearances, radius, spacing } = lattice
    const isWanted = (node: number): boolean => marks[node] !== 0 && (mark === 0 || marks[node] === mark)
    const gapOf = (node: number): number => Math.sqrt((xs[node] - point.x) ** 2 + (ys[node] - point.y) ** 2)
    const own = lattice.nodeAt(point.x, point.y)
    // Away from walls no node has moved, so the nearest spot has the nearest node.
    const isNearest = clearances[own] > radius + 2 * spacing || gapOf(own) < spacing / 8
    if (isWanted(own) && isNearest && gapOf(own) < clearances[own]) return own
    const cell = shape.cellOf(own)
    const { left, top, right, bottom } = shape.widen(shape.boxBetween(cell, cell), NODE_SEARCH)
    const nodes: number[] = []
    for (let row = top; row <= bottom; row++) {
      for (let node = shape.indexOf(left, row); node <= shape.indexOf(right, row); node++) {
        if (isWanted(node)) nodes.push(node)
      }
    }
    return nodes.sort((a, b) => gapOf(a) - gapOf(b)).find((node) => this.sees(point, lattice.pointOf(node))) ?? -1
  }

  /** The fewest steps between two nodes of an area, or -1. The flood goes no farther than it must, and is kept for its start. */
  stepsBetween(start: number, end: number): number {
    const { steps, queue } = this
    if (start !== this.floodStart) {
      this.floodStart = start
      for (let at = 0; at < queue.length; at++) steps[queue.items[at]] = 0
      queue.length = 0
      queue.push(start)
      steps[start] = 1
      this.flooded = 0
    }
    this.floodTo(end)
    return steps[end] - 1
  }

  private floodTo(end: number): void {
    const { steps, queue, marks } = this
    const { links, offsets } = this.lattice
    const mark = marks[this.floodStart]
    while (steps[end] === 0 && this.flooded < queue.length) {
      const node = queue.items[this.flooded++]
      for (let way = 0; way < WAYS; way++) {
        const ahead = node + offsets[way]
        const behind = node - offsets[way]
        if ((links[node] >> way) & 1 && steps[ahead] === 0 && marks[ahead] === mark) {
          steps[ahead] = steps[node] + 1
          queue.push(ahead)
        }
        if ((links[behind] >> way) & 1 && steps[behind] === 0 && marks[behind] === mark) {
          steps[behind] = steps[node] + 1
          queue.push(behind)
        }
      }
    }
  }

  /** A path of fewest steps, which keeps as near to the straight line as it can. */
  pathBetween(start: number, end: number): number[] {
    this.stepsBetween(start, end)
    const { steps } = this
    const { xs, ys } = this.lattice
    const asideOf = (node: number): number =>
      Math.abs((xs[node] - xs[start]) * (ys[end] - ys[start]) - (ys[node] - ys[start]) * (xs[end] - xs[start]))
    const path = [end]
    for (let node = end; steps[node] > 1; path.push(node)) {
      const wanted = steps[node] - 1
      node = this.bestNeighbor(node, (next) => (steps[next] === wanted ? -asideOf(next) : -Infinity))
    }
    return path.reverse()
  }

  /** The linked node with the highest score, or -1 if all score `-Infinity`. */
  bestNeighbor(node: number, scoreOf: (next: number) => number): number {
    const { links, offsets } = this.lattice
    let best = -1
    let highest = -Infinity
    for (let turn = 0; turn < 2 * WAYS; turn++) {
      const way = turn >> 1
      const next = turn & 1 ? node - offsets[way] : node + offsets[way]
      const score = (links[Math.min(node, next)] >> way) & 1 ? scoreOf(next) : -Infinity
      if (score <= highest) continue
      highest = score
      best = next
    }
    return best
  }
}
