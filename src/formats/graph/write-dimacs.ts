// DIMACS knows only numbered nodes, flat positions and arcs with a cost. Everything else is left out.
import type { Graph, GraphNode } from '../../route/graph.js'
import type { NodeId } from '../../world/node-table.js'
import { DEGREES_COMMENT, MILLIONTHS } from './road-degrees.js'

/** A `.gr` file. A cost includes its terrain's factor, and blocked edges are left out. */
export function writeArcs(graph: Graph): string {
  const numbers = numbersOf(graph.nodes())
  const factors = new Map(graph.terrains.map(({ name, cost }) => [name, cost]))
  const lines: string[] = []
  for (const { from, to, cost, terrain } of graph.edges()) {
    const total = cost * (factors.get(terrain) as number)
    if (!Number.isFinite(total)) continue
    lines.push(`a ${numbers.get(from)} ${numbers.get(to)} ${total}\n`)
    if (!graph.directed && from !== to) lines.push(`a ${numbers.get(to)} ${numbers.get(from)} ${total}\n`)
  }
  return `p sp ${graph.nodeCount} ${lines.length}\n${lines.join('')}`
}

/** A `.co` file, in millionths of a degree if the graph has a projection. */
export function writePositions(graph: Graph): string {
  const { projection } = graph
  const nodes = graph.nodes()
  const numbers = numbersOf(nodes)
  const lines = new Array<string>(nodes.length)
  for (const { id, position } of nodes) {
    const number = numbers.get(id) as number
    const [x, y] = projection?.toLonLat(position).map((degrees) => Math.round(degrees * MILLIONTHS)) ?? [
      position.x,
      position.y,
    ]
    lines[number - 1] = `v ${number} ${x} ${y}\n`
  }
  return `${projection ? `${DEGREES_COMMENT}\n` : ''}p aux sp co ${nodes.length}\n${lines.join('')}`
}

/** Ids that already run from 1 without a gap are kept. Otherwise the nodes are counted in order. */
function numbersOf(nodes: readonly GraphNode[]): Map<NodeId, number> {
  const keepsIds = nodes.every(
    ({ id }) => typeof id === 'number' && Number.isInteger(id) && id >= 1 && id <= nodes.length,
  )
  return new Map(nodes.map(({ id }, index) => [id, keepsIds ? (id as number) : index + 1]))
}
