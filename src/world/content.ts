// All in a world that decides its routes, piece by piece, for a hash. Ids given by the library, and the order in which things
// were added, play no part. Saved files hold such hashes, so the pieces must never change for a map of today.
import type { NumberArray } from '../base/arrays.js'
import type { Point } from '../geometry/point.js'
import type { Polygon } from '../geometry/polygons/polygon.js'
import type { Floor } from './floor.js'
import { OUTSIDE, type TerrainTable } from './terrain.js'
import type { WorldState } from './world-state.js'

/** Takes the next piece of a map. */
export type Feed = (piece: NumberArray) => void

export function feedWorld({ floors, terrains, links, obstacles }: WorldState, feed: Feed): void {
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
export function feedTerrains({ names, costs }: TerrainTable, feed: Feed): Uint8Array {
  const ids = [...names.keys()].filter((id) => id !== OUTSIDE).sort((a, b) => (names[a] < names[b] ? -1 : 1))
  feed(textOf(ids.map((id) => [names[id], costs[id]])))
  const codes = new Uint8Array(names.length)
  for (const [place, id] of ids.entries()) codes[id] = place + 1
  return codes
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

export function textOf(values: readonly unknown[]): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(values))
}
