// A SHA-256 of all in a map that decides its routes. Saved files hold it, so what goes in must never change for a map of today.
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesOfList } from '../../base/arrays.js'
import type { Navigable } from '../../route/queries/node-query-of.js'
import { type Feed, feedTerrains, feedWorld, textOf } from '../../world/content.js'
import { type EdgeTable, NONE } from '../../world/edge-table.js'
import type { GraphStore } from '../../world/graph-store.js'
import type { NodeId, NodeTable } from '../../world/node-table.js'
import { World } from '../../world/world.js'

export function fingerprintOf(map: Navigable): Uint8Array {
  const hash = sha256.create()
  const feed: Feed = (piece) => hash.update(bytesOfList(Float64Array.of(piece.length))).update(bytesOfList(piece))
  if (map instanceof World) feedWorld(map.state, feed)
  else feedGraph(map.store, feed)
  return hash.digest()
}

function feedGraph({ nodes, edges, terrains }: GraphStore, feed: Feed): void {
  const slots = slotsById(nodes)
  feed(textOf(['graph', edges.directed, slots.map((slot) => nodes.idOf(slot))]))
  for (let axis = 0; axis < 3; axis++) feed(coordinatesOf(nodes, slots, axis))
  feedEdges(edges, slots, feedTerrains(terrains, feed), feed)
}

/** Empty if all are 0, as the heights of a flat graph are. */
function coordinatesOf({ positions }: NodeTable, slots: readonly number[], axis: number): Float64Array {
  const coordinates = new Float64Array(slots.length)
  // Adding 0 turns -0, which a file does not keep, into 0.
  for (let rank = 0; rank < slots.length; rank++) coordinates[rank] = positions[3 * slots[rank] + axis] + 0
  return coordinates.some((coordinate) => coordinate !== 0) ? coordinates : new Float64Array(0)
}

/** In order of their ends' places in `slots`. A cost that is the edge's length follows from the positions. */
function feedEdges(edges: EdgeTable, slots: readonly number[], terrainCodes: Uint8Array, feed: Feed): void {
  const { arcs, firstOut, directed, followsLength } = edges
  const ranks = new Int32Array(firstOut.length)
  for (let rank = 0; rank < slots.length; rank++) ranks[slots[rank]] = rank
  const degrees = new Int32Array(slots.length)
  const heads = new Int32Array(edges.count)
  const codes = new Uint8Array(edges.count)
  const hasOwnCost = new Uint8Array(edges.count)
  const ownCosts: number[] = []
  const edgeTo = new Int32Array(slots.length)
  for (let rank = 0, count = 0; rank < slots.length; rank++) {
    const first = count
    let isSorted = true
    for (let arc = firstOut[slots[rank]]; arc !== NONE; arc = arcs[2 * arc + 1]) {
      const head = ranks[arcs[2 * arc]]
      if (!directed && head < rank) continue
      edgeTo[head] = arc >> 1
      if (count > first && heads[count - 1] > head) isSorted = false
      heads[count++] = head
    }
    degrees[rank] = count - first
    if (!isSorted) heads.subarray(first, count).sort()
    for (let at = first; at < count; at++) {
      const edge = edgeTo[heads[at]]
      codes[at] = terrainCodes[edges.terrains[edge]]
      hasOwnCost[at] = 1 - followsLength[edge]
      if (hasOwnCost[at] === 1) ownCosts.push(edges.costs[edge] + 0)
    }
  }
  for (const list of [degrees, heads, codes, hasOwnCost, Float64Array.from(ownCosts)]) feed(list)
}

function slotsById(nodes: NodeTable): number[] {
  const slots: number[] = []
  for (let slot = 0; slot < nodes.slotCount; slot++) if (nodes.isUsed(slot)) slots.push(slot)
  return slots.sort((a, b) => (comesBefore(nodes.idOf(a), nodes.idOf(b)) ? -1 : 1))
}

/** Numbers come before texts. */
function comesBefore(a: NodeId, b: NodeId): boolean {
  return typeof a === typeof b ? a < b : typeof a === 'number'
}
