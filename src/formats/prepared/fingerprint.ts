// A SHA-256 of all in a map that decides its routes. It heeds content alone: ids given by the library, and the order in
// which things were added, play no part. Saved files hold it, so what goes in must never change for a map of today.
import { sha256 } from '@noble/hashes/sha2.js'
import type { Point } from '../../geometry/point.js'
import type { Polygon } from '../../geometry/polygons/polygon.js'
import type { Navigable } from '../../route/queries/node-query-of.js'
import { type EdgeTable, NONE } from '../../world/edge-table.js'
import type { Floor } from '../../world/floor.js'
import type { GraphStore } from '../../world/graph-store.js'
import type { NodeId, NodeTable } from '../../world/node-table.js'
import { OUTSIDE, type TerrainTable } from '../../world/terrain.js'
import { World } from '../../world/world.js'
import type { WorldState } from '../../world/world-state.js'
import { bytesOfList, type NumberList } from './body.js'

/** Takes the next piece of a map. */
type Feed = (piece: NumberList) => void

export function fingerprintOf(map: Navigable): Uint8Array {
  const hash = sha256.create()
  const feed: Feed = (piece) => hash.update(bytesOfList(Float64Array.of(piece.length))).update(bytesOfList(piece))
  if (map instanceof World) feedWorld(map.state, feed)
  else feedGraph(map.store, feed)
  return hash.digest()
}

function feedWorld({ floors, terrains, links, obstacles }: WorldState, feed: Feed): void {
  const ways = [...links.byId.values()].map(({ kind, from, to, cost, oneWay, open }) => {
    return [kind, fieldsOf(from), fieldsOf(to), cost, oneWay, open]
  })
  feed(textOf(['world', floors.length, unordered(ways)]))
  const codes = feedTerrains(terrains, feed)
  for (const floor of floors) {
    const own = [...obstacles.byId.values()].filter((obstacle) => obstacle.floor === floor)
    feed(textOf(unordered(own.map(({ polygon }) => ringsOf(polygon)))))
    feedFloor(floor, codes, feed)
  }
}

function feedFloor({ name, painted, frame, boundaries, shapes }: Floor, codes: Uint8Array, feed: Feed): void {
  const { columns, rows, layers, terrain } = painted
  const { lattice, cellSize, axes, origin, yAxis } = frame
  const scale = axes === undefined ? cellSize : [fieldsOf(axes.column), fieldsOf(axes.row)]
  feed(textOf([name, columns, rows, layers, lattice.hex, scale, fieldsOf(origin), yAxis]))
  feed(textOf([shapes?.area && ringsOf(shapes.area)]))
  feed(textOf(unordered(boundaries.list().map(({ from, to, kind }) => [from, to, kind]))))
  const cells = new Uint8Array(terrain.length)
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = codes[terrain[cell]]
  feed(cells)
}

/** Returns a code for each terrain id, which goes by the terrain's name. */
function feedTerrains({ names, costs }: TerrainTable, feed: Feed): Uint8Array {
  const ids = [...names.keys()].filter((id) => id !== OUTSIDE).sort((a, b) => (names[a] < names[b] ? -1 : 1))
  feed(textOf(ids.map((id) => [names[id], costs[id]])))
  const codes = new Uint8Array(names.length)
  for (const [place, id] of ids.entries()) codes[id] = place + 1
  return codes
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

function fieldsOf({ x, y, z, floor }: Readonly<Point>): unknown[] {
  return [x, y, z, floor]
}

function ringsOf({ rings }: Polygon): number[][] {
  return rings.map((ring) => ring.flatMap(({ x, y }) => [x, y]))
}

function unordered(items: readonly unknown[]): string[] {
  return items.map((item) => JSON.stringify(item)).sort()
}

function textOf(values: readonly unknown[]): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(values))
}
