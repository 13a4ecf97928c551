// A graph as JSON, with one node or edge a line so that it can be edited and compared. Defaults are left out.
import type { Graph, GraphEdge, GraphNode } from '../../route/graph.js'
import { storedProjectionOf } from '../globe/projections.js'
import { checkData, FORMAT_NAME, FORMAT_VERSION } from './json-data.js'

export function writeJson(graph: Graph): string {
  const terrains = graph.terrains
    .filter(({ name, cost }) => name !== 'wall' && !(name === 'ground' && cost === 1))
    .map(({ name, cost }) => ({ name, ...costFields(cost) }))
  const fields = [
    `"format": "${FORMAT_NAME}"`,
    `"version": ${graph.projection === undefined ? 1 : FORMAT_VERSION}`,
    `"directed": ${graph.directed}`,
    `"metersPerUnit": ${graph.metersPerUnit}`,
    ...(graph.yAxis === 'up' ? ['"yAxis": "up"'] : []),
    ...(graph.projection ? [`"projection": ${JSON.stringify(storedProjectionOf(graph.projection))}`] : []),
    `"terrains": ${listOf(terrains)}`,
    `"nodes": ${listOf(graph.nodes().map(nodeEntry))}`,
    `"edges": ${listOf(graph.edges().map(edgeEntry))}`,
  ]
  return `{\n  ${fields.join(',\n  ')}\n}\n`
}

function nodeEntry({ id, position: { x, y, z }, data }: GraphNode): object {
  if (data !== undefined) checkData(data, id)
  return { id, position: z === 0 ? [x, y] : [x, y, z], data }
}

function edgeEntry({ from, to, cost, costIsLength, terrain }: GraphEdge): object {
  return { from, to, ...(costIsLength ? {} : costFields(cost)), terrain: terrain === 'ground' ? undefined : terrain }
}

/** JSON has no `Infinity`. */
function costFields(cost: number): object {
  return cost === Infinity ? { blocked: true } : { cost }
}

function listOf(entries: readonly object[]): string {
  return entries.length === 0 ? '[]' : `[\n    ${entries.map((entry) => JSON.stringify(entry)).join(',\n    ')}\n  ]`
}
