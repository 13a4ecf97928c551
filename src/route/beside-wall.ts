import { distanceBetween, type Point } from '../geometry/point.js'
import { seesOnFloor } from '../nav/walls/line-of-sight.js'
import { WALL } from '../world/terrain.js'
import type { WorldState } from '../world/world-state.js'
import type { End, NodeQuery } from './queries/nav-query.js'

const OFFSETS = [-1, 0, 1]

/** Whether a point of a floor of polygons is outside the walls, though its cell counts as wall. */
export function isBesideWall(state: WorldState, point: Point): boolean {
  const floor = state.floorOf(point)
  return !!floor.shapes?.hasArea && floor.grid.terrain[floor.indexAt(point)] === WALL && floor.terrainAt(point) !== WALL
}

/**
 * On polygons, `findRoute` by default takes any free point, even one whose cell a wall partly covers. What always works
 * cell by cell must take it too, so such a point gets the nearest neighboring cell that it can see. Any other end stays as it is.
 */
export function movedOffWall(nav: NodeQuery, end: End): End {
  const { point, node } = end
  if (nav.state === undefined || nav.query.isMovementGiven || !isBesideWall(nav.state, point)) return end
  if (nav.fits(node) || !nav.isInCoveredCell?.(point)) return end

  const floor = nav.state.floorOf(point)
  const center = nav.positionOf(node)
  const { cellSize } = floor.frame
  const gapTo = (other: number): number => distanceBetween(point, nav.positionOf(other))
  const nearest = OFFSETS.flatMap((across) =>
    OFFSETS.map((down) => ({ ...center, x: center.x + across * cellSize, y: center.y + down * cellSize })),
  )
    .map((neighbor) => nav.locate(neighbor, 'A neighbor').node)
    .filter((other) => other >= 0 && nav.fits(other))
    .sort((a, b) => gapTo(a) - gapTo(b))
    .find((other) => seesOnFloor(floor, point, nav.positionOf(other)))
  return nearest === undefined ? end : { ...end, node: nearest }
}
