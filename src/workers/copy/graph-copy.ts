import { Graph } from '../../route/graph.js'
import type { GraphEdit, GraphStore } from '../../world/graph-store.js'
import type { GraphImage, GraphPatch } from './changes.js'

export function graphFromImage({ directed, yAxis, terrains, nodes, edges }: GraphImage): Graph {
  const graph = new Graph({ directed, yAxis })
  for (const terrain of terrains) graph.defineTerrain(terrain)
  graph.store.nodes.restore(nodes)
  graph.store.edges.restore(edges)
  return graph
}

export function patchGraph({ store }: Graph, { terrains = [], edits }: GraphPatch): void {
  for (const terrain of terrains) store.terrains.define({ height: Infinity, ...terrain })
  for (const edit of edits) repeat(store, edit)
}

function repeat(store: GraphStore, [method, ...values]: GraphEdit): void {
  Reflect.apply(store[method], store, values)
}
