import type { Point } from '../../geometry/point.js'
import type { NodeQuery } from '../../search/nav-query.js'
import { nodeQueryOf } from '../../search/node-query-of.js'
import type { Query } from '../../search/options.js'
import { Steps } from '../../search/search-graph.js'
import type { Floor } from '../../world/floor.js'
import type { World } from '../../world/world.js'

/** Of a move that is no diagonal. */
export const NO_CROSSING = -1
/** Past this many edited cells, looking for them in each distance table takes longer than it saves. */
const MOST_TOUCHED = 4096

/** The cells of a world and the steps between them, as they were at the last `refresh`. A cell keeps its node for good. */
export class CellGraph {
  nodeQuery: NodeQuery
  /** The least cost of a world unit by the graph's metric. */
  leastRate: number
  private readonly firstNodes: number[] = [0]
  private readonly steps = new Steps()
  private version: number
  private gridVersions: number[]

  constructor(
    readonly world: World,
    private readonly query: Query,
  ) {
    const { floors, version } = world.state
    this.nodeQuery = nodeQueryOf(world, query)
    this.leastRate = this.nodeQuery.leastRate(this.nodeQuery.metric)
    this.version = version
    this.gridVersions = floors.map(({ grid }) => grid.edits.version)
    for (const [level, { grid }] of floors.entries()) this.firstNodes.push(this.firstNodes[level] + grid.length)
  }

  get isStale(): boolean {
    return this.version !== this.world.state.version
  }

  /** Catches up with the world. Returns the nodes whose steps may have changed, or `undefined` if any may have. */
  refresh(): number[] | undefined {
    const { floors, version } = this.world.state
    const touched = this.touchedNodes()
    const rateBefore = this.leastRate
    this.nodeQuery = nodeQueryOf(this.world, this.query)
    this.leastRate = this.nodeQuery.leastRate(this.nodeQuery.metric)
    this.version = version
    this.gridVersions = floors.map(({ grid }) => grid.edits.version)
    return this.leastRate === rateBefore ? touched : undefined
  }

  /** -1 off the map. */
  nodeAt(point: Point): number {
    return this.nodeQuery.locate(point, 'The point').node
  }

  floorOf(node: number): Floor {
    return this.world.state.floors[this.levelOf(node)]
  }

  /** Valid until the next call. */
  stepsFrom(node: number): Steps {
    this.steps.count = 0
    this.nodeQuery.stepsFrom(node, this.steps)
    return this.steps
  }

  /** The cells that one step leads to, each once. */
  neighborsOf(node: number): number[] {
    const { nodes, count } = this.stepsFrom(node)
    const neighbors: number[] = []
    for (let at = 0; at < count; at++) if (!neighbors.includes(nodes[at])) neighbors.push(nodes[at])
    return neighbors
  }

  /** Whether two cells touch, unlike the ends of most links. */
  touch(from: number, to: number): boolean {
    return this.levelOf(from) === this.levelOf(to) && this.spanOf(from, to).every(({ length }) => length <= 1)
  }

  /** Along how many axes two touching squares or voxels lie apart. 1 for any other two cells. */
  axesBetween(from: number, to: number): number {
    if (this.floorOf(from).frame.lattice.kind === 'hex' || !this.touch(from, to)) return 1
    return this.spanOf(from, to).reduce((axes, { length }) => axes + length, 0)
  }

  /** Equal for the diagonal moves that meet in their middles. */
  crossingOf(from: number, to: number): number {
    if (this.query.movement === 'orthogonal' || this.levelOf(from) !== this.levelOf(to)) return NO_CROSSING
    const { grid, frame } = this.floorOf(from)
    if (frame.lattice.kind === 'hex') return NO_CROSSING
    const [x, y, z] = this.spanOf(from, to)
    if (Math.max(x.length, y.length, z.length) > 1 || x.length + y.length + z.length < 2) return NO_CROSSING
    const corner = grid.indexOfCell({ column: x.start, row: y.start, layer: z.start })
    return 8 * (this.firstNodes[this.levelOf(from)] + corner) + 4 * x.length + 2 * y.length + z.length
  }

  /** The columns, rows and layers between two cells of one floor. */
  private spanOf(from: number, to: number): { start: number; length: number }[] {
    const first = this.firstNodes[this.levelOf(from)]
    const { grid } = this.floorOf(from)
    const [a, b] = [grid.cellOf(from - first), grid.cellOf(to - first)]
    const span = (one = 0, other = 0) => ({ start: Math.min(one, other), length: Math.abs(one - other) })
    return [span(a.column, b.column), span(a.row, b.row), span(a.layer, b.layer)]
  }

  private levelOf(node: number): number {
    let level = 0
    while (this.firstNodes[level + 1] <= node) level++
    return level
  }

  /** Known only if nothing but cells of flat floors were edited. */
  private touchedNodes(): number[] | undefined {
    const { floors, version, links } = this.world.state
    const touched: number[] = []
    let cellEdits = 0
    for (const [level, { grid }] of floors.entries()) {
      const boxes = grid.edits.since(this.gridVersions[level], 1)
      if (boxes === undefined || grid.layers > 0) return undefined
      cellEdits += boxes.length
      for (const { left, top, right, bottom } of boxes) {
        if (touched.length + (right - left + 3) * (bottom - top + 3) > MOST_TOUCHED) return undefined
        for (let row = top - 1; row <= bottom + 1; row++) {
          for (let column = left - 1; column <= right + 1; column++)
            if (grid.contains(column, row)) touched.push(this.firstNodes[level] + grid.indexOf(column, row))
        }
      }
    }
    if (version - this.version !== cellEdits) return undefined
    // An edit at one end of a link changes the steps of the other.
    const edited = new Set(touched)
    for (const { from, to } of links.byId.values()) {
      const ends = [this.nodeAt(from), this.nodeAt(to)]
      if (ends.some((end) => edited.has(end))) touched.push(...ends)
    }
    return touched
  }
}
