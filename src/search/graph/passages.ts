import { type EdgeTable, NONE } from '../../world/edge-table.js'

/** Whether a node has at most two neighbors, so that a route through it has no choice. Most nodes of a road do. */
export function isPassage(edges: EdgeTable, node: number): boolean {
  if (edges.directed) return hasTwoNeighborsAtMost(edges, node)
  const { arcs } = edges
  const first = edges.firstOut[node]
  if (first === NONE) return true
  const second = arcs[2 * first + 1]
  return second === NONE || arcs[2 * second + 1] === NONE
}

function hasTwoNeighborsAtMost({ arcs, firstOut, firstIn }: EdgeTable, node: number): boolean {
  let one = NONE
  let two = NONE
  for (let list = 0; list < 2; list++) {
    for (let arc = list === 0 ? firstOut[node] : firstIn[node]; arc !== NONE; arc = arcs[2 * arc + 1]) {
      const other = arcs[2 * arc]
      if (other === one || other === two) continue
      if (two !== NONE) return false
      two = one
      one = other
    }
  }
  return true
}
