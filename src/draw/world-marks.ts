// What a world holds beside its cells: thin walls, one-way steps, links and places.

import type { Point } from '../geometry/point.js'
import { between } from '../geometry/vectors.js'
import { levelOf } from '../gravity/with-gravity.js'
import type { Floor } from '../world/floor.js'
import type { World } from '../world/world.js'
import { COLORS } from './colors.js'
import { LABEL_PIXELS, type Scene } from './scene.js'
import type { Shape } from './shapes.js'
import { arrowhead, dashes, label, segments } from './strokes.js'

type PageLayout = Pick<Scene, 'page' | 'views' | 'markRadius'>

/** In cells. */
const THIN_WALL_WIDTH = 0.12
const ARROW_WIDTH = 0.06
const ARROWHEAD_SIZE = 0.18
/** In pixels. */
const LINK_WIDTH = 2
const LINK_DASH = 10
/** More links than this are not named, since the names would hide the map. */
const MOST_NAMED_LINKS = 24

/** `cell` is the side of a cell in the page's units. */
export function boundaryShapes(world: World, { page, views }: PageLayout, cell: number): Shape[] {
  const walls: number[] = []
  const arrows: number[] = []
  for (const { from, to, kind } of world.boundaries) {
    for (const view of views) {
      const [a, b] = [view({ position: from }), view({ position: to })]
      if (kind === 'wall') {
        walls.push(...thinWallBetween(a, b, world.state.floorOf(from)))
      } else {
        const [tail, tip] = [between(a, b, 0.25), between(a, b, 0.75)]
        arrows.push(tail.x, tail.y, tip.x, tip.y, ...arrowhead(tail, tip, ARROWHEAD_SIZE * cell))
      }
    }
  }
  const widthOf = (cells: number): number => Math.max(cells * cell, 1 / page.pixelsPerUnit)
  return [
    ...segments(walls, widthOf(THIN_WALL_WIDTH), COLORS.wall, 'thin wall'),
    ...segments(arrows, widthOf(ARROW_WIDTH), COLORS.oneWay, 'one-way'),
  ]
}

/** The stroke along the side that two cells share. The points are their centers on the page. */
export function thinWallBetween(a: Point, b: Point, { frame: { lattice } }: Floor): number[] {
  const { x, y } = between(a, b, 0.5)
  const [alongX, alongY] = [(a.y - b.y) * lattice.halfSide, (b.x - a.x) * lattice.halfSide]
  return [x - alongX, y - alongY, x + alongX, y + alongY]
}

/** Those that gravity derives would hide the map. */
export function linkShapes(world: World, { page, views, markRadius }: PageLayout): Shape[] {
  const pixel = 1 / page.pixelsPerUnit
  return levelOf(world).links.flatMap(({ kind, from, to, oneWay, open }) =>
    views.flatMap((view): Shape[] => {
      const [a, b] = [view({ position: from }), view({ position: to })]
      const color = open ? COLORS.link : COLORS.edge
      const head = oneWay ? arrowhead(a, between(a, b, 0.75), LINK_DASH * pixel) : []
      return [
        ...segments([...dashes(a, b, LINK_DASH * pixel), ...head], LINK_WIDTH * pixel, color, kind),
        ...segments([a.x, a.y, a.x, a.y, b.x, b.y, b.x, b.y], markRadius, color, kind),
      ]
    }),
  )
}

/** Places are named above their point, or under it at the page's top, and links under their first end. */
export function nameShapes(world: World, { page, views, markRadius }: PageLayout): Shape[] {
  const height = LABEL_PIXELS / page.pixelsPerUnit
  const up = page.yAxis === 'up' ? 1 : -1
  const above = ({ x, y }: Point, distance: number): Point => ({ x, y: y + up * distance })
  const placed = levelOf(world).links
  const links = placed.length <= MOST_NAMED_LINKS ? placed : []
  return views.flatMap((view) => [
    ...links.map(({ kind, from, open }) => {
      const center = above(view({ position: from }), -markRadius / 2 - height)
      return label(open ? kind : `${kind} (shut)`, center, 0.8 * height, page.bounds, COLORS.link)
    }),
    ...world.places.flatMap(({ name, position }): Shape[] => {
      const center = view({ position })
      const distance = markRadius / 2 + height
      const { y, height: pageHeight } = page.bounds
      const roomAbove = up > 0 ? y + pageHeight - center.y : center.y - y
      const roomBelow = pageHeight - roomAbove
      const side = roomAbove < distance + height / 2 && roomBelow > roomAbove ? -1 : 1
      return [
        { kind: 'disc', center, radius: height / 4, color: COLORS.ink, label: name },
        label(name, above(center, side * distance), height, page.bounds),
      ]
    }),
  ])
}
