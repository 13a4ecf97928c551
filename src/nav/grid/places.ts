// Positions of cells in which a simple metric gives the length of the shortest way over open ground, in cells.

import type { Floor } from '../../world/floor.js'
import type { Frame } from '../../world/frame.js'
import { LINE_PITCH, type Vector } from '../../world/lattice.js'
import type { GridMetric } from '../search-graph.js'
import type { Body } from '../travel.js'
import { ORTHOGONAL } from './steps.js'

export function metricOn({ frame }: Floor, { rule }: Body): GridMetric {
  if (frame.isStretched) return 'euclidean'
  return frame.lattice.kind === 'hex' ? 'hexagonal' : rule === ORTHOGONAL ? 'manhattan' : 'octile'
}

/** For squares, the column and row counting the border. */
export function placeOn(floor: Floor, cell: number): Vector {
  const { grid, frame } = floor
  if (!floor.hasSquareCells) return placeOf(frame, frame.lattice.centerOf(grid.cellOf(cell)))
  const y = (cell / grid.stride) | 0
  return { x: cell - y * grid.stride, y, z: 0 }
}

function placeOf(frame: Frame, vector: Vector): Vector {
  const { hex } = frame.lattice
  if (hex === undefined || frame.axes !== undefined) return frame.stretch(vector)
  const [along, across] = hex.endsWith('rows') ? [vector.x, vector.y] : [vector.y, vector.x]
  return { x: Math.round(2 * along), y: Math.round(across / LINE_PITCH), z: 0 }
}
