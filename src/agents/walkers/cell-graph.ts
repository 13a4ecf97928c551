import type { Point } from '../../geometry/point.js'
import { bookmarkOf, type NavBookmark, touchedSince } from '../../nav/bookmark.js'
import { ComponentGraph } from '../../nav/component-graph.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { Steps } from '../../nav/search-graph.js'
import type { Query } from '../../route/options.js'
import { GridQuery } from '../../route/queries/grid-query.js'
import { nodeQueryOf } from '../../route/queries/node-query-of.js'
import type { Floor } from '../../world/floor.js'
import type { World } from '../../world/world.js'

/** Of a move that is no diagonal. */
export const NO_CROSSING = -1
/** Past this many edited cells, looking for them in each distance table takes longer than it saves. */
const MOST_TOUCHED = 4096

/** Lists each cell's neighbors for the walkers, as they were at the last `refresh`. A cell keeps its node for good. */
export class CellGraph {
  nodeQuery: GridQuery
  /** The least cost of a world unit by the graph's metric. */
  leastRate: number
  private readonly steps = new Steps()
  private bookmark: NavBookmark

  constructor(
    readonly world: World,
    private readonly query: Query,
  ) {
    this.nodeQuery = nodeQueryOf(world, query) as GridQuery
    this.leastRate = this.graph.leastRate(this.graph.metric)
    this.bookmark = bookmarkOf(this.graph)
    // A goal in another component is then known without a flood.
    this.graph.derived(ComponentGraph).settle()
  }

  get graph(): NavGraph {
    return this.nodeQuery.graph
  }

  get isStale(): boolean {
    return this.bookmark.version !== this.world.state.version
  }

  /** Catches up with the world. Returns the nodes whose steps may have changed, or `undefined` if any may have. */
  refresh(): number[] | undefined {
    const { bookmark, leastRate } = this
    this.nodeQuery = new GridQuery(this.world.state, this.query)
    this.leastRate = this.graph.leastRate(this.graph.metric)
    this.bookmark = bookmarkOf(this.graph)
    const touched = this.leastRate === leastRate ? touchedSince(this.graph, bookmark, MOST_TOUCHED) : undefined
    return touched && [...touched]
  }

  /** -1 off the map. */
  nodeAt(point: Point): number {
    return this.nodeQuery.locate(point, 'The point').node
  }

  floorOf(node: number): Floor {
    return this.world.state.floors[this.graph.levelOf(node)]
  }

  /** Valid until the next call. */
  stepsFrom(node: number): Steps {
    this.steps.count = 0
    this.graph.stepsFrom(node, this.steps)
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
    return (
      this.graph.levelOf(from) === this.graph.levelOf(to) && this.spanOf(from, to).every(({ length }) => length <= 1)
    )
  }

  /** Along how many axes two touching squares or voxels lie apart. 1 for any other two cells. */
  axesBetween(from: number, to: number): number {
    if (this.floorOf(from).frame.lattice.kind === 'hex' || !this.touch(from, to)) return 1
    return this.spanOf(from, to).reduce((axes, { length }) => axes + length, 0)
  }

  /** Equal for the diagonal moves that meet in their middles. */
  crossingOf(from: number, to: number): number {
    if (this.query.movement === 'orthogonal' || this.graph.levelOf(from) !== this.graph.levelOf(to)) return NO_CROSSING
    const { grid, frame } = this.floorOf(from)
    if (frame.lattice.kind === 'hex') return NO_CROSSING
    const [x, y, z] = this.spanOf(from, to)
    if (Math.max(x.length, y.length, z.length) > 1 || x.length + y.length + z.length < 2) return NO_CROSSING
    const corner = grid.indexOfCell({ column: x.start, row: y.start, layer: z.start })
    return 8 * (this.graph.firstNodes[this.graph.levelOf(from)] + corner) + 4 * x.length + 2 * y.length + z.length
  }

  /** The columns, rows and layers between two cells of one floor. */
  private spanOf(from: number, to: number): { start: number; length: number }[] {
    const first = this.graph.firstNodes[this.graph.levelOf(from)]
    const { grid } = this.floorOf(from)
    const [a, b] = [grid.cellOf(from - first), grid.cellOf(to - first)]
    const span = (one = 0, other = 0) => ({ start: Math.min(one, other), length: Math.abs(one - other) })
    return [span(a.column, b.column), span(a.row, b.row), span(a.layer, b.layer)]
  }
}
