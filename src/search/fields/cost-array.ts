/** Lays a flood's costs out for the user: row by row without the border, layer by layer and floor by floor. */
import type { CellGrid } from '../../world/cell-grid.js'
import type { Floor } from '../../world/floor.js'
import { Graph } from '../../world/graph.js'
import type { Flood } from './flood.js'
import { GridFlood } from './grid-flood.js'
import type { Survey } from './survey.js'

const cellCount = ({ columns, rows, layers }: CellGrid): number => columns * rows * Math.max(1, layers)

export function costArray({ map, nodeQuery, flood }: Survey<Flood>): Float64Array {
  if (map instanceof Graph)
    return Float64Array.from(map.nodes(), ({ id }) => flood.costOf(nodeQuery.locate(id, 'A node').node))
  const { floors } = map.state
  const costs = new Float64Array(floors.reduce((sum, { grid }) => sum + cellCount(grid), 0))
  let at = 0
  for (const floor of floors) {
    const { columns, rows } = floor.grid
    const firstCell = floor.grid.indexOfCell({ column: 0, row: 0 })
    const shift = nodeQuery.locate(floor.centerAt(firstCell), 'A cell').node - firstCell
    for (let line = 0; line < cellCount(floor.grid) / columns; line++, at += columns) {
      const first = shift + floor.grid.indexOfCell({ column: 0, row: line % rows, layer: Math.floor(line / rows) })
      if (flood instanceof GridFlood) costs.set(flood.costs.subarray(first, first + columns), at)
      else for (let column = 0; column < columns; column++) costs[at + column] = flood.costOf(first + column)
    }
  }
  return costs
}

export function partOnFloor(costs: Float64Array, floors: readonly Floor[], floor: Floor): Float64Array {
  const start = floors.slice(0, floors.indexOf(floor)).reduce((sum, { grid }) => sum + cellCount(grid), 0)
  return costs.subarray(start, start + cellCount(floor.grid))
}
