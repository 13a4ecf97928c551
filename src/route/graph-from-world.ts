import type { Point } from '../geometry/point.js'
import { type SearchGraph, Steps } from '../nav/search-graph.js'
import { NONE } from '../world/edge-table.js'
import { GROUND } from '../world/terrain.js'
import { checkWorld, type World } from '../world/world.js'
import { Graph } from './graph.js'
import { readQuery, TRAVEL_OPTIONS, type TravelOptions } from './options.js'
import { nodeQueryOf } from './queries/node-query-of.js'

/**
 * A graph with a node for each cell that a traveler fits on, and an edge for each step or link, at its cost to that
 * traveler. A node's `data` is its point in the world, with its floor. The graph is directed only if it must be.
 */
export function graphFromWorld(world: World, options: TravelOptions = {}): Graph<Point> {
  const { metersPerUnit, yAxis } = checkWorld(world, 'graphFromWorld')
  const cells = nodeQueryOf(world, readQuery(options, TRAVEL_OPTIONS, 'graphFromWorld')).graph
  const graph = new Graph<Point>({ directed: !isSymmetric(cells), metersPerUnit, yAxis })
  graph.projection = world.projection
  const { store } = graph
  const slots = new Int32Array(cells.nodeCount).fill(NONE)
  for (let node = 0; node < cells.nodeCount; node++) {
    if (!cells.fits(node)) continue
    const position = cells.positionOf(node)
    slots[node] = graph.slotOf(graph.addNode({ position, data: position }))
  }
  const steps = new Steps()
  for (let node = 0; node < cells.nodeCount; node++) {
    if (slots[node] === NONE) continue
    steps.count = 0
    cells.stepsFrom(node, steps)
    for (let at = 0; at < steps.count; at++) {
      // A link can run beside a step or another link, and a graph keeps only the cheapest.
      const edge = store.edges.find(slots[node], slots[steps.nodes[at]])
      if (edge === NONE) store.addEdge(slots[node], slots[steps.nodes[at]], steps.costs[at], GROUND)
      else if (steps.costs[at] < store.edges.costs[edge]) store.updateEdge(edge, steps.costs[at], GROUND)
    }
  }
  return graph
}

/** Whether every step can be taken back at no higher cost. */
function isSymmetric(cells: SearchGraph): boolean {
  const out = new Steps()
  const back = new Steps()
  for (let node = 0; node < cells.nodeCount; node++) {
    if (!cells.fits(node)) continue
    out.count = back.count = 0
    cells.stepsFrom(node, out)
    cells.stepsInto(node, back)
    for (let at = 0; at < out.count; at++) if (!hasStep(back, out.nodes[at], out.costs[at])) return false
  }
  return true
}

function hasStep({ nodes, costs, count }: Steps, node: number, mostCost: number): boolean {
  for (let at = 0; at < count; at++) if (nodes[at] === node && costs[at] <= mostCost) return true
  return false
}
