// A mind's districts as pale fills that differ from their neighbors', and its focal points.

import { type Bounds, boundsMeet, boundsOfPoints, widened } from '../geometry/bounds.js'
import { formatPoint, type Point } from '../geometry/point.js'
import type { District } from '../mind/districts.js'
import type { FocalPoint } from '../mind/layout/areas/focal-point.js'
import type { Region } from '../mind/regions/region.js'
import type { World } from '../world/world.js'
import { COLORS, mix } from './colors.js'
import { LABEL_PIXELS, type Scene } from './scene.js'
import type { Color, Shape } from './shapes.js'
import { label, segments } from './strokes.js'

const TINTS: readonly Color[] = ['#fdeccb', '#d9ecd4', '#d7e6f7', '#ebdff3', '#f5f3c9', '#d3efec', '#f8e0d9', '#e6e4de']
/** The tags that every mind heeds, the weightiest first. */
const TAG_COLORS: readonly (readonly [string, Color])[] = [
  ['dangerous', '#f2a69c'],
  ['dark', '#9598b8'],
  ['crowded', '#f3cd80'],
  ['pleasant', '#a3dca9'],
]
/** A district with other tags is this much darker, since a mind may heed those too. */
const TAGGED_SHADE = 0.2
/** In pixels. Districts whose bounds come this near count as neighbors. */
const NEIGHBOR_GAP = 12
/** Only this many of the districts listed before one are looked at for its tint, so that thousands stay quick. */
const MOST_COMPARED = 400

const REGION_BAR: { color: Color; pixels: number } = { color: '#4338ca', pixels: 4 }

const FOCAL_COLORS: Readonly<Record<FocalPoint['kind'], Color>> = {
  doorway: '#d97706',
  entrance: '#7c3aed',
  bend: '#0d9488',
  border: '#64748b',
  ledge: '#7c3aed',
  ladder: '#d97706',
}
/** In pixels. A dot is as wide as the body, within these limits. */
const DOT_WIDTH = { least: 4, most: 10 }

/** The fills of one floor's districts. One on another terrain than ground keeps that terrain's color, unless tagged. */
export function districtFills(
  world: World,
  districts: readonly District[],
  toPage: (point: Point) => Point,
  pixel: number,
): Shape[] {
  const tinted: { bounds: Bounds; tint: number }[] = []
  return districts.flatMap((district): Shape[] => {
    const rings = district.outline().map((ring) => ring.map(toPage))
    const terrain = world.terrainAt(district.center)
    const { tags } = district
    if (rings.length === 0 || (terrain !== 'ground' && terrain !== 'wall' && tags.length === 0)) return []
    const bounds = widened(boundsOfPoints(rings.flat()), (NEIGHBOR_GAP * pixel) / 2)
    const uses = TINTS.map(() => 0)
    for (const other of tinted.slice(-MOST_COMPARED)) if (boundsMeet(bounds, other.bounds)) uses[other.tint]++
    // The search starts one tint further each time, for variety.
    const tint = [...uses, ...uses].indexOf(Math.min(...uses), tinted.length % TINTS.length) % TINTS.length
    tinted.push({ bounds, tint })
    const heeded = TAG_COLORS.find(([tag]) => tags.includes(tag))?.[1]
    const color = heeded ?? mix(TINTS[tint], COLORS.ink, tags.length > 0 ? TAGGED_SHADE : 0)
    return [{ kind: 'polygon', rings, color, label: titleOf(district) }]
  })
}

/** The names of the given districts with their tags, each under its center. */
export function districtNames(districts: readonly District[], { page, views: [view], markRadius }: Scene): Shape[] {
  const height = (0.85 * LABEL_PIXELS) / page.pixelsPerUnit
  const drop = (page.yAxis === 'up' ? -1 : 1) * (markRadius + height)
  return districts.map((district) => {
    const { x, y } = view({ position: district.center })
    return label(titleOf(district), { x, y: y + drop }, height, page.bounds)
  })
}

/** A bar across each passage between two regions, and the names of those regions that are not called after a named district. */
export function regionShapes(regions: readonly Region[], points: readonly FocalPoint[], scene: Scene): Shape[] {
  const {
    page,
    views: [view],
  } = scene
  const gates = new Set(regions.flatMap((region) => region.passages().map(({ position }) => formatPoint(position))))
  const ends = points
    .filter(({ position }) => gates.has(formatPoint(position)))
    .flatMap(({ jambs }) => jambs.map((position) => view({ position })).flatMap(({ x, y }) => [x, y]))
  const named = regions.filter(({ name, districts }) => districts.length > 1 && !name.startsWith('around '))
  const height = LABEL_PIXELS / page.pixelsPerUnit
  return [
    ...segments(ends, REGION_BAR.pixels / page.pixelsPerUnit, REGION_BAR.color, 'region border'),
    ...named.map(({ name, center }) => label(name, view({ position: center }), height, page.bounds, REGION_BAR.color)),
  ]
}

/** A dot for each point, in its kind's color, on a fine line between its jambs. `radius` is the body's. */
export function focalPointShapes(points: readonly FocalPoint[], radius: number, scene: Scene): Shape[] {
  const pixel = 1 / scene.page.pixelsPerUnit
  const width = Math.max(DOT_WIDTH.least * pixel, Math.min(DOT_WIDTH.most * pixel, 2 * radius))
  return Object.entries(FOCAL_COLORS).flatMap(([kind, color]) => {
    const [dots, crossings]: number[][] = [[], []]
    for (const { position, jambs } of points.filter((point) => point.kind === kind)) {
      const [middle, a, b] = [position, ...jambs].map(({ x, y }) =>
        scene.views[0]({ position: { x, y, floor: position.floor } }),
      )
      dots.push(middle.x, middle.y, middle.x, middle.y)
      crossings.push(a.x, a.y, b.x, b.y)
    }
    return [...segments(crossings, pixel, mix(color, COLORS.halo, 0.5)), ...segments(dots, width, color, kind)]
  })
}

function titleOf({ name, tags }: District): string {
  return tags.length === 0 ? name : `${name} (${tags.join(', ')})`
}
