import { Latest } from '../base/latest.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { bookmarkOf, type NavBookmark } from '../nav/bookmark.js'
import type { NavGraph } from '../nav/nav-graph.js'
import { filterOf } from '../nav/query-filter.js'
import { Steps } from '../nav/search-graph.js'
import type { Query } from '../route/options.js'
import type { GridQuery } from '../route/queries/grid-query.js'
import { nodeQueryOf } from '../route/queries/node-query-of.js'
import type { Floor } from '../world/floor.js'
import { type Move, MoveTable } from '../world/move-table.js'
import type { World } from '../world/world.js'

/** A `NavGraph` for agents that go from cell to cell. It keeps that graph for good, even if the world's cache drops it. */
export class CellGraph {
  readonly nodeQuery: GridQuery
  readonly graph: NavGraph
  /** The side of the smallest cell, in world units. */
  readonly unit: number
  private readonly steps = new Steps()
  private bookmark: NavBookmark
  private readonly latestRate = new Latest<number>()

  constructor(world: World, query: Query) {
    // Rules that come to the same costs now may part when a terrain is defined anew.
    const label = query.costChanges.length > 0 ? JSON.stringify(query.costChanges) : ''
    this.nodeQuery = nodeQueryOf(world, { ...query, label }) as GridQuery
    this.graph = this.nodeQuery.graph
    this.unit = Math.min(...world.state.floors.map(({ frame }) => frame.cellSize))
    this.bookmark = bookmarkOf(this.graph)
  }

  /** The least cost of a world unit by the graph's metric. */
  get leastRate(): number {
    const { graph } = this
    return this.latestRate.get([graph.version], () => this.nodeQuery.leastRate(graph.metric))
  }

  /** Takes the world's edits. Returns the bookmark of the last call, or `undefined` if there were none since. */
  catchUp(): NavBookmark | undefined {
    const { graph, nodeQuery, bookmark } = this
    if (bookmark.version === graph.state.version) return undefined
    this.bookmark = bookmarkOf(graph.catchUp(filterOf(graph.state, nodeQuery.query)))
    return bookmark
  }

  floorOf(node: number): Floor {
    return this.graph.state.floors[this.graph.levelOf(node)]
  }

  /** The open cell at a point, or those that tie for nearest. */
  openNodesNear(point: Point): number[] {
    const own = this.graph.nodeAt(point)
    return own >= 0 && this.graph.fits(own) ? [own] : this.nodeQuery.nearest(point, Infinity).nodes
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

  /** The cells across those sides of a cell that no thin wall closes, whether they are open or not. */
  besideOf(node: number): number[] {
    const floor = this.floorOf(node)
    const table = floor.derived(MoveTable)
    const cell = node - this.graph.firstNodes[this.graph.levelOf(node)]
    const closed = floor.boundaries.closedSidesOf(cell)
    const moves = table.sideMoves.filter((_, side) => (closed & (1 << side)) === 0)
    return moves.map((move) => node + table.offsetsFrom(cell)[move])
  }

  /** x and y of some agents' cell centers, and z in voxels. */
  positionsOf(agents: Iterable<{ readonly node: number }>): Float64Array {
    const hasZ = this.graph.state.floors.some(({ grid }) => grid.layers > 0)
    const numbers: number[] = []
    for (const { node } of agents) {
      const { x, y, z = 0 } = this.graph.positionOf(node)
      numbers.push(x, y)
      if (hasZ) numbers.push(z)
    }
    return Float64Array.from(numbers)
  }

  /** Of a move at so many cells a second. It is zero between cells that do not touch. */
  velocityOf(from: number, to: number, speed: number): Point {
    const end = this.graph.positionOf(to)
    const start = this.moveBetween(from, to) ? this.graph.positionOf(from) : end
    const velocity: Point = { x: (end.x - start.x) * speed, y: (end.y - start.y) * speed }
    if (end.z !== undefined) velocity.z = (end.z - (start.z ?? 0)) * speed
    return velocity
  }

  /** In world units, from cell to cell. A link between cells that do not touch adds nothing. */
  lengthAlong(cells: ArrayLike<number>): number {
    let length = 0
    for (let at = 1; at < cells.length; at++)
      if (this.moveBetween(cells[at - 1], cells[at]))
        length += distanceBetween(this.graph.positionOf(cells[at - 1]), this.graph.positionOf(cells[at]))
    return length
  }

  /** The move from a cell to one that touches it, open or not. The ends of most links have none. */
  moveBetween(from: number, to: number): Move | undefined {
    const table = this.floorOf(from).derived(MoveTable)
    const move = table.offsetsFrom(from - this.graph.firstNodes[this.graph.levelOf(from)]).indexOf(to - from)
    return move < 0 ? undefined : table.moves[move]
  }
}
