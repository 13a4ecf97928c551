// A world has one unit. A floor of another scale is stretched into it, so that lengths, bodies and times are right on each.
import type { Point } from '../geometry/point.js'
import { reframed } from './in-cells.js'
import type { WorldState } from './world-state.js'

/** The `scaleDoubt` of a scale that was guessed from doors or passages. Plans of one building differ so much by chance. */
export const GUESSED_SCALE = 1.2

/** What a floor's coordinates are multiplied by in a world of that scale. */
export function stretchOf(
  { metersPerUnit, state }: { metersPerUnit: number; state: WorldState },
  worldMeters: number,
): number {
  const factor = metersPerUnit / worldMeters
  return Math.max(factor, 1 / factor) > state.scaleDoubt ? factor : 1
}

export function stretched(state: WorldState, factor: number): WorldState {
  if (factor === 1) return state
  const times = ({ x, y }: Point): Point => ({ x: x * factor, y: y * factor })
  return reframed(
    state,
    ({ lattice: { hex }, cellSize, axes, origin, yAxis }) => ({
      hex,
      yAxis,
      origin: times(origin),
      ...(axes ? { axes: { column: times(axes.column), row: times(axes.row) } } : { cellSize: cellSize * factor }),
    }),
    times,
  )
}
