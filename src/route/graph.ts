import { checkChoice, checkCost, checkFlag, checkOptionNames, checkPositive, invalidOption } from '../base/check.js'
import { describe, listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkCellCount, MAX_COST, MIN_COST } from '../base/limits.js'
import { checkPoint } from '../geometry/point.js'
import { NONE } from '../world/edge-table.js'
import { GRAPH_BRAND, GraphStore } from '../world/graph-store.js'
import type { NodeId } from '../world/node-table.js'
import type { Projection } from '../world/projection.js'
import { GROUND, type Terrain, type TerrainDefinition } from '../world/terrain.js'
import type { Query } from './options.js'
import { GraphQuery } from './queries/graph-query.js'
import type { NodeQuery } from './queries/nav-query.js'

/** Options of `new Graph`. */
export interface GraphOptions {
  /** Whether an edge leads only one way. Default `false`. */
  directed?: boolean
  /** How many meters one world unit is. Default 1. */
  metersPerUnit?: number
  /** Which way y points, which decides left and right in directions and drawings. Default `'down'`. */
  yAxis?: 'down' | 'up'
}

/** Options of `Graph.fromMatrix`. */
export interface GraphMatrixOptions extends GraphOptions {
  /** The nodes, in the order of the rows. Default: the ids 0, 1, 2, … at the origin. */
  nodes?: readonly NodeDefinition[]
  /** An entry that means "no edge" beside `Infinity` and `null`, such as 0. Default: none. */
  noEdge?: number
}

/** What a node is to be. */
export interface NodeDefinition<Data = unknown> {
  /** Default: a whole number above every one used so far, from 0. */
  id?: NodeId
  /** In world units. Default: the origin; `z` defaults to 0. */
  position?: { x: number; y: number; z?: number }
  /** Anything of your own. It is kept as it is, not copied. */
  data?: Data
}

/** What an edge is to be. */
export interface EdgeDefinition {
  /** 0 or more; `Infinity` blocks. Default, and for `null`: the Euclidean length, which follows a moved node. */
  cost?: number | null
  /** The name of one of the graph's terrains, whose cost is a factor on the edge's. Default `'ground'`. */
  terrain?: string
}

/** A copy of what a graph holds for a node. */
export interface GraphNode<Data = unknown> {
  /** What edges and routes call it. */
  id: NodeId
  /** In world units. */
  position: { x: number; y: number; z: number }
  /** What you gave it, not copied. */
  data: Data | undefined
}

/** A copy of what a graph holds for an edge. */
export interface GraphEdge {
  /** The node that it leaves. */
  from: NodeId
  /** The node that it leads to. */
  to: NodeId
  /** Before the terrain's factor. */
  cost: number
  /** The name of one of the graph's terrains. */
  terrain: string
  /** Whether no cost was given, so that it follows the edge's length. */
  costIsLength: boolean
}

const GRAPH_OPTIONS: ReadonlySet<string> = /* @__PURE__ */ new Set(['directed', 'metersPerUnit', 'yAxis'])
const NODE_FIELDS: ReadonlySet<string> = new Set(['id', 'position', 'data'])
const NODE_CHANGES: ReadonlySet<string> = new Set(['position', 'data'])
const EDGE_FIELDS: ReadonlySet<string> = new Set(['cost', 'terrain'])
const ORIGIN = { x: 0, y: 0, z: 0 }

/** Automatic ids count on from any given one below this, which leaves them room before whole numbers run out. */
const HIGHEST_COUNTED_ID = 1 / Number.EPSILON

/** Unlike `instanceof`, this keeps the class out of the bundle of a program that makes no graph. */
export function isGraph(value: unknown): value is Graph {
  return typeof value === 'object' && value !== null && GRAPH_BRAND in value
}

/** Nodes joined by edges, to find routes in. It can be edited at any time, and queries never change it. */
export class Graph<Data = unknown> {
  /** What a loader decided or doubted, as sentences for a person. */
  readonly notes: string[] = []
  /** Turns longitude and latitude into points and back, if it was read from degrees. Files are then written in degrees. */
  projection: Projection | undefined = undefined
  /** @internal */
  readonly store: GraphStore
  /** Which way y points, for left and right in directions, and for drawings. */
  readonly yAxis: 'down' | 'up'
  private meters: number
  private nextId = 0

  constructor(options: GraphOptions = {}) {
    checkOptionNames(options, GRAPH_OPTIONS, 'Graph')
    this.store = new GraphStore(checkFlag(options.directed, 'directed'))
    this.yAxis = checkChoice(options.yAxis ?? 'down', ['down', 'up'], 'yAxis')
    this.meters = checkPositive(options.metersPerUnit ?? 1, 'metersPerUnit')
    Object.defineProperty(this, GRAPH_BRAND, {})
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'Graph'
  }

  /** A graph from `matrix[from][to]`, which is an edge's cost. Unless `directed`, the matrix must be symmetric. */
  static fromMatrix(matrix: readonly ArrayLike<number | null>[], options: GraphMatrixOptions = {}): Graph {
    checkOptionNames(options, new Set([...GRAPH_OPTIONS, 'nodes', 'noEdge']), 'Graph.fromMatrix')
    const { nodes, noEdge = Infinity, ...graphOptions } = options
    if (typeof noEdge !== 'number') throw invalidOption('noEdge', 'a number', noEdge)
    checkSquare(matrix)
    if (nodes !== undefined && !(Array.isArray(nodes) && nodes.length === matrix.length))
      throw new WayfolkError('invalid-option', `nodes must be a list of ${matrix.length} nodes, one for each row.`)
    const graph = new Graph(graphOptions)
    const ids = matrix.map((_, row) => graph.addNode(nodes?.[row]))
    const costAt = (row: number, column: number): number => {
      const entry = matrix[row][column]
      if (entry === null || entry === Infinity || entry === noEdge) return Infinity
      return isPlainCost(entry) ? entry : checkCost(entry, `matrix[${row}][${column}]`)
    }
    for (let row = 0; row < ids.length; row++) {
      for (let column = graph.directed ? 0 : row; column < ids.length; column++) {
        const cost = costAt(row, column)
        if (!graph.directed && cost !== costAt(column, row)) {
          throw new WayfolkError(
            'invalid-argument',
            `matrix[${row}][${column}] differs from matrix[${column}][${row}]. Make them equal, or pass directed: true.`,
          )
        }
        if (cost < Infinity) graph.addEdge(ids[row], ids[column], { cost })
      }
    }
    return graph
  }

  /** Whether an edge leads only one way. */
  get directed(): boolean {
    return this.store.edges.directed
  }

  /** How many nodes there are. */
  get nodeCount(): number {
    return this.store.nodes.count
  }

  /** An undirected edge counts once. */
  get edgeCount(): number {
    return this.store.edges.count
  }

  /** How many meters one world unit is. */
  get metersPerUnit(): number {
    return this.meters
  }

  set metersPerUnit(meters: number) {
    this.meters = checkPositive(meters, 'metersPerUnit')
  }

  /** Every terrain that this graph knows, `'wall'` and `'ground'` first. */
  get terrains(): Terrain[] {
    return this.store.terrains.list()
  }

  /** @internal Rises on every edit that can change a route. */
  get version(): number {
    return this.store.version
  }

  /** Adds a terrain, or changes its cost: a factor on the cost of its edges. */
  defineTerrain(definition: TerrainDefinition): void {
    this.store.terrains.define(definition)
  }

  /** Adds a node and returns its id. */
  addNode(definition: NodeDefinition<Data> = {}): NodeId {
    checkOptionNames(definition, NODE_FIELDS, 'A node')
    const id = definition.id === undefined ? this.nextId : checkId(definition.id)
    if (this.hasNode(id)) {
      throw new WayfolkError(
        'duplicate',
        `The graph already has a node ${describe(id)}. Give another id, or change it with updateNode.`,
      )
    }
    const { x, y, z = 0 } = definition.position === undefined ? ORIGIN : checkPosition(definition.position, id)
    this.store.nodes.setData(this.store.addNode(id, x, y, z), definition.data)
    if (typeof id === 'number' && id >= this.nextId && (id < HIGHEST_COUNTED_ID || id === this.nextId))
      this.nextId = Math.floor(id) + 1
    return id
  }

  /** Moves a node, replaces its data, or both. */
  updateNode(id: NodeId, changes: Omit<NodeDefinition<Data>, 'id'>): void {
    const slot = this.slotOf(id)
    checkOptionNames(changes, NODE_CHANGES, 'updateNode')
    if (changes.position !== undefined) {
      const { x, y, z = 0 } = checkPosition(changes.position, id)
      this.store.moveNode(slot, x, y, z)
    }
    if ('data' in changes) this.store.nodes.setData(slot, changes.data)
  }

  /** Removes a node and its edges. All other ids stay valid. */
  removeNode(id: NodeId): void {
    this.store.removeNode(this.slotOf(id))
  }

  /** Whether there is a node of this id. */
  hasNode(id: NodeId): boolean {
    return this.store.nodes.find(id) >= 0
  }

  /** Throws if there is no such node. */
  node(id: NodeId): GraphNode<Data> {
    return this.nodeIn(this.slotOf(id))
  }

  /** Every node, in the order of adding, except that a new node takes the place of a removed one. */
  nodes(): GraphNode<Data>[] {
    return this.usedSlots().map((slot) => this.nodeIn(slot))
  }

  /** Adds an edge. In an undirected graph it leads both ways. */
  addEdge(from: NodeId, to: NodeId, definition: EdgeDefinition = {}): void {
    const tail = this.slotOf(from)
    const head = this.slotOf(to)
    checkOptionNames(definition, EDGE_FIELDS, 'An edge')
    const { cost = null, terrain } = definition
    if (this.store.edges.find(tail, head) !== NONE) {
      throw new WayfolkError(
        'duplicate',
        `The graph already has an ${this.nameEdge(from, to)}. Change it with updateEdge.`,
      )
    }
    const terrainId = terrain === undefined ? GROUND : this.terrainId(terrain)
    this.store.addEdge(tail, head, this.checkEdgeCost(cost, from, to), terrainId)
  }

  /** Changes an edge's cost, its terrain, or both. */
  updateEdge(from: NodeId, to: NodeId, changes: EdgeDefinition): void {
    const { store } = this
    const edge = this.edgeOf(from, to)
    checkOptionNames(changes, EDGE_FIELDS, 'updateEdge')
    const { cost, terrain } = changes
    store.updateEdge(
      edge,
      cost === undefined ? store.givenCostOf(edge) : this.checkEdgeCost(cost, from, to),
      terrain === undefined ? store.edges.terrains[edge] : this.terrainId(terrain),
    )
  }

  /** Removes an edge. Throws if there is none. */
  removeEdge(from: NodeId, to: NodeId): void {
    this.store.removeEdge(this.edgeOf(from, to))
  }

  /** Whether an edge leads from one node to the other. */
  hasEdge(from: NodeId, to: NodeId): boolean {
    const { nodes, edges } = this.store
    return this.hasNode(from) && this.hasNode(to) && edges.find(nodes.find(from), nodes.find(to)) !== NONE
  }

  /** Throws if there is no such edge. */
  edge(from: NodeId, to: NodeId): GraphEdge {
    return this.edgeIn(this.edgeOf(from, to), this.slotOf(from))
  }

  /** Every edge. An undirected one is listed once, as it was added. */
  edges(): GraphEdge[] {
    const { edges } = this.store
    const all: GraphEdge[] = []
    for (let edge = 0; edge < edges.slotCount; edge++) {
      if (edges.isUsed(edge)) all.push(this.edgeIn(edge, edges.tailOf(edge)))
    }
    return all
  }

  /** The edges that leave a node, in the order of adding. Each has that node as its `from`. */
  edgesFrom(id: NodeId): GraphEdge[] {
    const slot = this.slotOf(id)
    return this.store.edges.leaving(slot).map((edge) => this.edgeIn(edge, slot))
  }

  /** `matrix[from][to]` in the order of `nodes()`: an edge's cost before its terrain's factor, or `Infinity`. */
  toMatrix(): number[][] {
    const { edges } = this.store
    checkCellCount([this.nodeCount, this.nodeCount], "The graph's matrix")
    const slots = this.usedSlots()
    const columns = new Map(slots.map((slot, column) => [slot, column]))
    return slots.map((slot) => {
      const row = new Array<number>(slots.length).fill(Infinity)
      for (const edge of edges.leaving(slot)) row[columns.get(this.otherEnd(edge, slot)) as number] = edges.costs[edge]
      return row
    })
  }

  /** @internal */
  toJSON(): never {
    throw new WayfolkError('unsupported', "JSON.stringify cannot save a Graph. Use writeGraph of 'wayfolk/formats'.")
  }

  /** @internal Only a graph names its searches, so a program that makes none does not carry them. */
  seenBy(query: Query): NodeQuery {
    return new GraphQuery(this, query)
  }

  /** @internal The slot of a node that must be there. */
  slotOf(id: NodeId): number {
    const slot = this.store.nodes.find(id)
    if (slot >= 0) return slot
    const twin = typeof checkId(id) === 'number' ? String(id) : Number(id)
    const advice =
      String(twin) === String(id) && this.hasNode(twin)
        ? `It has ${describe(twin)}: a number and a text are different ids.`
        : 'Add it with addNode, or ask hasNode first.'
    throw new WayfolkError('unknown-node', `The graph has no node ${describe(id)}. ${advice}`)
  }

  private edgeOf(from: NodeId, to: NodeId): number {
    const edge = this.store.edges.find(this.slotOf(from), this.slotOf(to))
    if (edge !== NONE) return edge
    throw new WayfolkError(
      'unknown-edge',
      `The graph has no ${this.nameEdge(from, to)}. Add it with addEdge, or ask hasEdge first.`,
    )
  }

  private usedSlots(): number[] {
    const { nodes } = this.store
    const slots: number[] = []
    for (let slot = 0; slot < nodes.slotCount; slot++) if (nodes.isUsed(slot)) slots.push(slot)
    return slots
  }

  private nodeIn(slot: number): GraphNode<Data> {
    const { nodes } = this.store
    return { id: nodes.idOf(slot), position: nodes.positionOf(slot), data: nodes.dataOf(slot) as Data | undefined }
  }

  private edgeIn(edge: number, from: number): GraphEdge {
    const { nodes, edges, terrains } = this.store
    return {
      from: nodes.idOf(from),
      to: nodes.idOf(this.otherEnd(edge, from)),
      cost: edges.costs[edge],
      terrain: terrains.names[edges.terrains[edge]],
      costIsLength: edges.followsLength[edge] === 1,
    }
  }

  private otherEnd(edge: number, slot: number): number {
    return this.store.edges.tailOf(edge) + this.store.edges.headOf(edge) - slot
  }

  private nameEdge(from: NodeId, to: NodeId): string {
    return this.directed
      ? `edge from ${describe(from)} to ${describe(to)}`
      : `edge between ${describe(from)} and ${describe(to)}`
  }

  private checkEdgeCost(cost: unknown, from: NodeId, to: NodeId): number | null {
    if (cost === null) return null
    return isPlainCost(cost) ? cost : checkCost(cost, `the ${this.nameEdge(from, to)}`)
  }

  /** @internal The id of a terrain that must be there. */
  terrainId(name: string): number {
    const id = this.store.terrains.find(name)
    if (id !== undefined) return id
    const known = listChoices(this.terrains.map((terrain) => terrain.name))
    throw new WayfolkError(
      'unknown-terrain',
      `This graph has no terrain ${describe(name)}. It has ${known}; add others with graph.defineTerrain.`,
    )
  }
}

/** Spares the usual cost the work of naming its edge for `checkCost`. */
function isPlainCost(cost: unknown): cost is number {
  return typeof cost === 'number' && cost >= MIN_COST && cost <= MAX_COST
}

function checkId(id: unknown): NodeId {
  if (typeof id === 'string') return id
  if (Number.isFinite(id)) return (id as number) + 0
  throw new WayfolkError('invalid-argument', `A node's id must be a finite number or a text, not ${describe(id)}.`)
}

/** Coordinates have the range of costs, since their differences become costs. */
function checkPosition<Position extends NodeDefinition['position']>(position: Position, id: NodeId): Position {
  const fits = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= MAX_COST
  if (fits(position?.x) && fits(position?.y) && (position?.z === undefined || fits(position.z))) return position
  const name = `The position of node ${describe(id)}`
  checkPoint(position, name)
  throw new WayfolkError(
    'invalid-point',
    `${name} must have numbers within ±${MAX_COST.toExponential()} for x, y and z, not ${[position?.x, position?.y, position?.z].map(describe).join(', ')}.`,
  )
}

function checkSquare(matrix: readonly ArrayLike<unknown>[]): void {
  if (!Array.isArray(matrix))
    throw new WayfolkError('invalid-argument', `An adjacency matrix must be a list of rows, not ${describe(matrix)}.`)
  const row = matrix.findIndex((entries) => typeof entries !== 'object' || entries?.length !== matrix.length)
  if (row < 0) return
  throw new WayfolkError(
    'ragged-rows',
    `An adjacency matrix must be square, but row ${row} is not a list of ${matrix.length} entries.`,
  )
}
