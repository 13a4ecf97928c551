import assert from 'node:assert/strict'
import { Graph } from '../../src/index.js'
import { assertClose } from './check-route.js'

const TERRAINS = { ground: 1, road: 0.25, mud: 3, slide: 0 }

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0))

/** A random graph, kept both as a `Graph` and as plain lists that are obviously right. */
export class GraphModel {
  positions = new Map()
  edges = []
  factors = { ...TERRAINS }
  added = 0

  constructor(random, nodeCount, edgeCount) {
    this.random = random
    this.directed = random.chance(0.5)
    // Without odd costs the heuristic is strong, and with them it must give way.
    this.oddShare = random.pick([0, 0.1, 0.7])
    this.graph = new Graph({ directed: this.directed })
    for (const [name, cost] of Object.entries(TERRAINS)) this.graph.defineTerrain({ name, cost })
    for (let count = 0; count < nodeCount; count++) this.addNode()
    for (let count = 0; count < edgeCount; count++) this.addEdge(this.anyNode(), this.anyNode())
  }

  get ids() {
    return [...this.positions.keys()]
  }

  anyNode() {
    return this.random.pick(this.ids)
  }

  anyPosition() {
    const { between, chance } = this.random
    return { x: between(0, 12), y: between(0, 12), z: chance(0.2) ? between(0, 5) : 0 }
  }

  anyPrice() {
    const { chance, pick, next } = this.random
    return {
      cost: chance(this.oddShare) ? pick([0, 1, next() / 1000, 40 * next(), Infinity]) : null,
      terrain: chance(this.oddShare) ? pick(Object.keys(TERRAINS)) : 'ground',
    }
  }

  find(from, to) {
    const joins = (edge, a, b) => edge.from === a && edge.to === b
    return this.edges.find((edge) => joins(edge, from, to) || (!this.directed && joins(edge, to, from)))
  }

  addNode() {
    const position = this.anyPosition()
    const id = this.graph.addNode({ position, id: this.random.chance(0.2) ? `n${this.added++}` : undefined })
    assert(!this.positions.has(id))
    this.positions.set(id, position)
  }

  addEdge(from, to) {
    assert.equal(this.graph.hasEdge(from, to), this.find(from, to) !== undefined)
    if (this.find(from, to)) return
    const price = this.anyPrice()
    this.graph.addEdge(from, to, price)
    this.edges.push({ from, to, ...price })
  }

  edit() {
    const { graph, random } = this
    const id = this.anyNode()
    const edge = random.pick(this.edges)
    const kind = random.between(0, 8)
    if (kind === 0) this.addNode()
    else if (kind === 1 && this.positions.size > 1) {
      graph.removeNode(id)
      this.positions.delete(id)
      this.edges = this.edges.filter(({ from, to }) => from !== id && to !== id)
    } else if (kind === 2) {
      this.positions.set(id, this.anyPosition())
      graph.updateNode(id, { position: this.positions.get(id) })
    } else if (kind === 3 && edge) {
      graph.removeEdge(edge.from, edge.to)
      this.edges.splice(this.edges.indexOf(edge), 1)
    } else if (kind === 4 && edge) {
      Object.assign(edge, this.anyPrice())
      graph.updateEdge(edge.from, edge.to, { cost: edge.cost, terrain: edge.terrain })
    } else if (kind === 5) {
      this.factors.mud = random.pick([0.01, 3, Infinity])
      graph.defineTerrain({ name: 'mud', cost: this.factors.mud })
    } else this.addEdge(id, this.anyNode())
  }

  costOf(edge, options = {}) {
    const cost = edge.cost ?? distance(this.positions.get(edge.from), this.positions.get(edge.to))
    const factor = options.costs?.[edge.terrain] ?? this.factors[edge.terrain]
    return options.forbid?.includes(edge.terrain) || Math.max(cost, factor) === Infinity ? Infinity : cost * factor
  }

  /** The cheapest cost between any two ids. */
  floydWarshall(options) {
    const { ids } = this
    const table = ids.map((from) => ids.map((to) => (from === to ? 0 : Infinity)))
    for (const edge of this.edges) {
      const [from, to] = [ids.indexOf(edge.from), ids.indexOf(edge.to)]
      table[from][to] = Math.min(table[from][to], this.costOf(edge, options))
      if (!this.directed) table[to][from] = table[from][to]
    }
    for (let via = 0; via < ids.length; via++) {
      for (const row of table) {
        for (let to = 0; to < ids.length; to++) row[to] = Math.min(row[to], row[via] + table[via][to])
      }
    }
    return (from, to) => table[ids.indexOf(from)][ids.indexOf(to)]
  }

  /** The route must follow open edges from `from`, visit no node twice, and state its own cost and length. */
  assertValid(route, from, options) {
    assert.equal(route.nodes[0], from)
    assert.equal(new Set(route.nodes).size, route.nodes.length)
    assert.deepEqual(
      route.points,
      route.nodes.map((id) => this.positions.get(id)),
    )
    let cost = 0
    let length = 0
    for (let at = 1; at < route.nodes.length; at++) {
      cost += this.costOf(this.find(route.nodes[at - 1], route.nodes[at]), options)
      length += distance(route.points[at - 1], route.points[at])
    }
    assert(cost < Infinity)
    assertClose(route.cost, cost)
    assertClose(route.length, length)
  }
}
