import type { IntList } from '../../base/arrays.js'
import type { Point } from '../../geometry/point.js'
import type { GraphStore } from '../../world/graph-store.js'
import type { NodeId } from '../../world/node-table.js'
import type { Path } from '../core/search.js'

/**
 * Lists and measures a path. With `canPass`, each straight run goes on for as long as the next node can be passed to.
 * A shortcut is priced at the mean rate of the edges that it replaces, so it never costs more than they do.
 */
export function graphPath(
  { nodes, edges }: GraphStore,
  factors: Float64Array,
  nodePath: IntList,
  canPass?: (a: Point, b: Point) => boolean,
): Path {
  const { items, length: count } = nodePath
  const points: Point[] = [nodes.positionOf(items[0])]
  const ids: NodeId[] = [nodes.idOf(items[0])]
  let length = 0
  let cost = 0
  for (let from = 0, to = 0; from < count - 1; from = to) {
    let edgesLength = 0
    let edgesCost = 0
    do {
      const edge = edges.find(items[to], items[to + 1])
      edgesCost += edges.costs[edge] * factors[edges.terrains[edge]]
      edgesLength += nodes.distanceBetween(items[to], items[++to])
    } while (to < count - 1 && canPass?.(nodes.positionOf(items[from]), nodes.positionOf(items[to + 1])))
    const straight = to === from + 1 ? edgesLength : nodes.distanceBetween(items[from], items[to])
    length += straight
    cost += straight < edgesLength ? edgesCost * (straight / edgesLength) : edgesCost
    points.push(nodes.positionOf(items[to]))
    ids.push(nodes.idOf(items[to]))
  }
  return { points, nodes: ids, legs: [{ start: 0, end: points.length - 1, mode: 'walk' }], length, cost }
}
