import { goesStraight, type Point } from '../../../geometry/point.js'
import type { RadarLattice } from '../radar/lattice.js'

/** Rings round some nodes, for drawing. Each node counts as the square between it and its neighbors' spots. */
export function ringsRound(lattice: RadarLattice, nodes: readonly number[]): Point[][] {
  const [, stride] = lattice.offsets
  const held = new Set(nodes)
  // A corner has the index of the node to its southeast.
  const edges = new Map<number, number[]>()
  const add = (from: number, to: number): void => void edges.set(from, [...(edges.get(from) ?? []), to])
  for (const node of nodes) {
    if (!held.has(node - stride)) add(node, node + 1)
    if (!held.has(node + 1)) add(node + 1, node + 1 + stride)
    if (!held.has(node + stride)) add(node + 1 + stride, node + stride)
    if (!held.has(node - 1)) add(node + stride, node)
  }
  const pointOf = (corner: number): Point => {
    const [column, row] = [lattice.columnOf(corner), lattice.rowOf(corner)]
    const spots = [column - 1, column].flatMap((x) => [row - 1, row].map((y) => lattice.spotOf(x, y)))
    const meanOf = (axis: 'x' | 'y'): number => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length
    return lattice.floor.labeled<Point>({ x: meanOf('x'), y: meanOf('y') })
  }
  const rings: Point[][] = []
  for (const [, ends] of edges) {
    const ring: Point[] = []
    for (let corner = ends.pop(); corner !== undefined; corner = edges.get(corner)?.pop()) ring.push(pointOf(corner))
    const corners = ring.filter(
      (point, at) => !goesStraight(ring.at(at - 1) as Point, point, ring[(at + 1) % ring.length]),
    )
    if (corners.length > 0) rings.push(corners)
  }
  return rings
}
