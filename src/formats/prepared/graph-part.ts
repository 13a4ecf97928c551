// What `prepare` builds for a graph. Removals leave free slots, which a saved copy of the graph lacks, so the file
// counts only the nodes and edges in use.
import type { GraphQuery } from '../../route/queries/graph-query.js'
import { Junctions } from '../../search/graph/junctions.js'
import { PreparedGraph } from '../../search/graph/prepared-graph.js'
import type { PreparedPart } from './body.js'
import { readHierarchy, writeHierarchy } from './hierarchy.js'

interface Slots {
  readonly count: number
  readonly slotCount: number
  isUsed(slot: number): boolean
}

export function graphPart({ store, derived, filter }: GraphQuery): PreparedPart {
  const { nodes, edges } = store
  const { slots, places } = slotsInUse(edges)
  return {
    basis() {
      const nodePlaces = slotsInUse(nodes).places
      const ends = new Int32Array(2 * slots.length)
      const costs = new Float64Array(slots.length)
      for (let place = 0; place < slots.length; place++) {
        const edge = slots[place]
        ends[2 * place] = nodePlaces[edges.tailOf(edge)]
        ends[2 * place + 1] = nodePlaces[edges.headOf(edge)]
        const cost = edges.costs[edge] * filter.costs[edges.terrains[edge]]
        // A blocked edge's cost may be NaN, whose bits vary.
        costs[place] = cost < Infinity ? cost + 0 : Infinity
      }
      return [ends, costs]
    },
    write(body) {
      const { query } = derived.preparedFor(filter) as PreparedGraph
      writeHierarchy(body, query, (arc) => 2 * places[arc >> 1] + (arc & 1))
    },
    read(body) {
      const junctions = new Junctions(store, filter.costs)
      const query = readHierarchy(body, {
        nodeCount: junctions.count,
        labelCount: 2 * edges.count,
        relabel: (arc) => 2 * slots[arc >> 1] + (arc & 1),
      })
      return () => derived.prepare(filter, () => new PreparedGraph(store, filter.costs, { junctions, query }))
    },
  }
}

/** The slots in use, and by slot its place among them. */
function slotsInUse(table: Slots): { slots: Int32Array; places: Int32Array } {
  const slots = new Int32Array(table.count)
  const places = new Int32Array(table.slotCount)
  for (let slot = 0, place = 0; slot < table.slotCount; slot++) {
    if (!table.isUsed(slot)) continue
    places[slot] = place
    slots[place++] = slot
  }
  return { slots, places }
}
