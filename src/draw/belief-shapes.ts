// Where the world that a mind believes in differs from the true one.

import type { Point } from '../geometry/point.js'
import { subtract } from '../geometry/polygons/overlay.js'
import { outlineOf } from '../nav/walls/floor-walls.js'
import { ringsOfOutline } from '../picture/trace/rings.js'
import type { Boundary, World } from '../world/world.js'
import type { Scene } from './scene.js'
import type { Color, Shape } from './shapes.js'
import { segments } from './strokes.js'
import { thinWallBetween } from './world-marks.js'

/** What blocks but is believed open is pale, as if half there. What is open but believed to block is amber. */
const MISTAKES = {
  unknown: { color: '#b9c0cc', wall: 'unknown wall', link: 'link believed open' },
  imagined: { color: '#e9a23b', wall: 'imagined wall', link: 'link believed shut' },
} as const satisfies Record<string, { color: Color; wall: string; link: string }>

/** In cells: a little wider than a true thin wall, so as to cover it. */
const THIN_WALL_WIDTH = 0.15

export function beliefShapes(world: World, believed: World, scene: Scene): Shape[] {
  if (believed === world) return []
  return [
    ...mistakeShapes(world, believed, MISTAKES.unknown, scene),
    ...mistakeShapes(believed, world, MISTAKES.imagined, scene),
  ]
}

/** All that blocks in one world and not in the other. */
function mistakeShapes(
  blocking: World,
  open: World,
  { color, wall, link }: (typeof MISTAKES)[keyof typeof MISTAKES],
  { page, views: [view], markRadius }: Scene,
): Shape[] {
  const toPage = (position: Point): Point => view({ position })
  const areas = blocking.state.floors.flatMap((floor, index): Shape[] => {
    const free = outlineOf(open.state.floors[index])
    if (free.starts.length === 0) return []
    const rings = ringsOfOutline(subtract([free], [outlineOf(floor)]))
    const onPage = rings.map((ring) => ring.map((point) => toPage(floor.labeled(point))))
    return rings.length === 0 ? [] : [{ kind: 'polygon', rings: onPage, color, label: wall }]
  })
  const shared = new Set(open.boundaries.filter(({ kind }) => kind === 'wall').map(keyOf))
  const thinWalls = blocking.boundaries
    .filter((boundary) => boundary.kind === 'wall' && !shared.has(keyOf(boundary)))
    .flatMap(({ from, to }) => thinWallBetween(toPage(from), toPage(to), blocking.state.floorOf(from)))
  const linkEnds = open.links
    .filter(({ id, open: isOpen }) => isOpen && blocking.state.links.byId.get(id)?.open !== true)
    .flatMap(({ from, to }) => [from, to].map(toPage).flatMap(({ x, y }) => [x, y, x, y]))
  return [
    ...areas,
    ...segments(thinWalls, Math.max(THIN_WALL_WIDTH * blocking.cellSize, 1.5 / page.pixelsPerUnit), color, wall),
    ...segments(linkEnds, 1.2 * markRadius, color, link),
  ]
}

/** The same from both sides. */
function keyOf({ from, to }: Boundary): string {
  return [from, to]
    .map(({ x, y, floor }) => `${x},${y},${floor}`)
    .sort()
    .join(' ')
}
