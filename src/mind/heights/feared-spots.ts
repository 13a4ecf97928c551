/** The filter `'avoid'` on voxels. With no districts there, a mind shuns the cells round each spot where it was frightened. */
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Route } from '../../route/route.js'
import type { World } from '../../world/world.js'
import { type Character, frightens } from '../choice/perceived-costs.js'
import { tellYielding, type Why } from '../choice/why.js'

/** How far it keeps away: about a room, but at least the next cells, and no more cells than are quick to shut. */
const BERTH = { meters: 2, fewestCells: 1, mostCells: 8 }

/** `undefined` if it fears no spot but at its ends. `without` gives the best route that keeps out of some cells. */
export function roundFearedSpots(
  world: World,
  character: Character,
  best: Route,
  without: (blocked: Point[]) => Route,
): { route: Route; why: Why } | undefined {
  const ends = [best.points[0], best.points[best.points.length - 1]].map((end) => world.centerOf(world.cellAt(end)))
  const holdsEnd = (patch: Point[]): boolean =>
    patch.some((point) => ends.some((end) => end.floor === point.floor && distanceBetween(end, point) === 0))
  const patches = character.mood.feelings
    .filter((feeling) => frightens(feeling, character))
    .map(({ position }) => cellsRound(world, position))
    .filter((patch) => !holdsEnd(patch))
  if (patches.length === 0) return undefined
  const why = { ways: [], filters: ['avoid'], relaxed: [], sentences: ['It keeps away from where it was frightened.'] }
  let route = without(patches.flat())
  if (route.status === 'found') return { route, why }
  // One at a time tells those that no way can miss from the others.
  let shut: Point[] = []
  route = best
  for (const patch of patches) {
    const round = without(shut.concat(patch))
    if (round.status === 'found') [route, shut] = [round, shut.concat(patch)]
  }
  return { route, why: { ...why, relaxed: ['avoid'], sentences: [tellYielding('avoid')] } }
}

/** The centers of a cube of cells. */
function cellsRound(world: World, spot: Point): Point[] {
  const floor = world.state.floorOf(spot)
  const { frame } = floor
  const cells = Math.floor(BERTH.meters / world.metersPerUnit / frame.cellSize)
  const reach = Math.min(BERTH.mostCells, Math.max(BERTH.fewestCells, cells))
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach)
  const { column, row, layer = 0 } = frame.cellAt(spot)
  return offsets.flatMap((dx) =>
    offsets.flatMap((dy) =>
      offsets.map((dz) => floor.labeled(frame.centerOf({ column: column + dx, row: row + dy, layer: layer + dz }))),
    ),
  )
}
