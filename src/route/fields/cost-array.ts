/** Lays a field's costs out for the user: row by row without the border, layer by layer and floor by floor. */
import type { CellGrid } from '../../world/cell-grid.js'
import type { Floor } from '../../world/floor.js'
import { Graph } from '../../world/graph.js'
import type { Survey } from './survey.js'

const cellCount = ({ columns, rows, layers }: CellGrid): number => columns * rows * Math.max(1, layers)

export function costArray({ map, nodeQuery, field }: Survey): Float64Array {
  if (map instanceof Graph)
    return Float64Array.from(map.nodes(), ({ id }) => field.costOf(nodeQuery.locate(id, 'A node').node))
  const { floors } = map.state
  const costs = new Float64Array(floors.reduce((sum, { grid }) => sum + cellCount(grid), 0))
  let [at, firstNode] = [0, 0]
  for (const { grid } of floors) {
    grid.forEachRow(grid.wholeBox(), (first, end) => {
      costs.set(field.costs.subarray(firstNode + first, firstNode + end), at)
      at += end - first
    })
    firstNode += grid.length
  }
  return costs
}

export function partOnFloor(costs: Float64Array, floors: readonly Floor[], floor: Floor): Float64Array {
  const start = floors.slice(0, floors.indexOf(floor)).reduce((sum, { grid }) => sum + cellCount(grid), 0)
  return costs.subarray(start, start + cellCount(floor.grid))
}
