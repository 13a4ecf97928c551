import { Derivable } from '../base/derivable.js'
import { EdgeTable } from './edge-table.js'
import { type NodeId, NodeTable } from './node-table.js'
import { TerrainTable } from './terrain.js'

/** A call of one of the store's methods. The same calls on an exact copy keep it exact, slots and order included. */
export type GraphEdit =
  | readonly ['addNode', id: NodeId, x: number, y: number, z: number]
  | readonly ['moveNode', node: number, x: number, y: number, z: number]
  | readonly ['removeNode', node: number]
  | readonly ['addEdge', tail: number, head: number, cost: number | null, terrain: number]
  | readonly ['updateEdge', edge: number, cost: number | null, terrain: number]
  | readonly ['removeEdge', edge: number]

/** Something derived from a graph that follows its edits, so that it need not be built again. */
export interface GraphObserver {
  /** With -1 before an edge changes or goes, and with 1 after it has changed or come. */
  countEdge?(edge: number, change: 1 | -1): void
  /** After a node has come or moved. */
  nodePlaced?(node: number): void
  /** After every edit of a node or an edge. */
  edited?(edit: GraphEdit): void
}

/** What a `Graph` holds, by slot and without checks. Every edit goes through here. */
export class GraphStore extends Derivable {
  readonly nodes = new NodeTable()
  readonly edges: EdgeTable
  readonly terrains = new TerrainTable()
  readonly observers: GraphObserver[] = []
  private edits = 0

  constructor(directed: boolean) {
    super()
    this.edges = new EdgeTable(directed)
  }

  /** Rises on every edit that can change a route. */
  get version(): number {
    return this.edits + this.terrains.version
  }

  addNode(id: NodeId, x: number, y: number, z: number): number {
    const node = this.nodes.add(id)
    this.edges.reserveNodes(node + 1)
    this.place(node, x, y, z)
    for (const observer of this.observers) observer.edited?.(['addNode', id, x, y, z])
    return node
  }

  moveNode(node: number, x: number, y: number, z: number): void {
    const { edges } = this
    const touching = edges.touching(node)
    for (const edge of touching) this.#count(edge, -1)
    this.place(node, x, y, z)
    for (const edge of touching) {
      if (edges.followsLength[edge] === 1) edges.costs[edge] = this.#lengthOf(edge)
      this.#count(edge, 1)
    }
    for (const observer of this.observers) observer.edited?.(['moveNode', node, x, y, z])
  }

  removeNode(node: number): void {
    for (const edge of this.edges.touching(node)) this.removeEdge(edge)
    this.nodes.remove(node)
    this.edits++
    for (const observer of this.observers) observer.edited?.(['removeNode', node])
  }

  /** A cost of `null` is the edge's length. */
  addEdge(tail: number, head: number, cost: number | null, terrain: number): void {
    this.#price(this.edges.add(tail, head), cost, terrain)
    for (const observer of this.observers) observer.edited?.(['addEdge', tail, head, cost, terrain])
  }

  updateEdge(edge: number, cost: number | null, terrain: number): void {
    this.#count(edge, -1)
    this.#price(edge, cost, terrain)
    for (const observer of this.observers) observer.edited?.(['updateEdge', edge, cost, terrain])
  }

  removeEdge(edge: number): void {
    this.#count(edge, -1)
    this.edges.remove(edge)
    for (const observer of this.observers) observer.edited?.(['removeEdge', edge])
  }

  /** The cost that an edge was given, or `null` if its cost is its length. */
  givenCostOf(edge: number): number | null {
    return this.edges.followsLength[edge] === 1 ? null : this.edges.costs[edge]
  }

  #lengthOf(edge: number): number {
    return this.nodes.distanceBetween(this.edges.tailOf(edge), this.edges.headOf(edge))
  }

  private place(node: number, x: number, y: number, z: number): void {
    this.nodes.place(node, x, y, z)
    this.edits++
    for (const observer of this.observers) observer.nodePlaced?.(node)
  }

  #price(edge: number, cost: number | null, terrain: number): void {
    const { edges } = this
    edges.costs[edge] = cost ?? this.#lengthOf(edge)
    edges.followsLength[edge] = cost === null ? 1 : 0
    edges.terrains[edge] = terrain
    this.#count(edge, 1)
  }

  #count(edge: number, change: 1 | -1): void {
    this.edits++
    for (const observer of this.observers) observer.countEdge?.(edge, change)
  }
}

/** A key that only the graphs of this copy of the package have. */
export const GRAPH_BRAND: unique symbol = /* @__PURE__ */ Symbol()
