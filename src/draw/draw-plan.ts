// How a floor plan was read, over the picture itself.

import { findingsOf } from '../formats/pictures/plan-findings.js'
import type { Point } from '../geometry/point.js'
import { GRAYS } from '../picture/plan/findings.js'
import type { Navigable } from '../route/queries/node-query-of.js'
import { mix } from './colors.js'
import { checkDrawOptions, drawWorld } from './draw-world.js'
import type { DrawOptions } from './scene.js'
import type { Color, Drawing, Shape } from './shapes.js'

/** By what a pixel was read as: its name, and the colors that black and white turn into. */
const TINTS = [
  ['floor', '#464646', '#ffffff'],
  ['wall', '#6e0000', '#ff8c82'],
  ['window', '#002882', '#82beff'],
  ['door', '#005a14', '#6eeb82'],
  ['outside', '#5a5a5a', '#cdcdcd'],
] as const
const DOUBT: Color = '#b000d0'
/** In pixels of the drawing: its least width or height, and the height of its lettering. */
const LEAST_SIDE = 900
const LETTERING = 1 / 75

/**
 * Draws what `plan` read, and what is doubtful, over the picture and in its pixels. Only the world that was read has the picture,
 * so a copy, a stored world or any other map is drawn as by `drawWorld`.
 */
export function drawPlan(map: Navigable, options: Pick<DrawOptions, 'title'> = {}): Drawing {
  checkDrawOptions(map, options, [], 'drawPlan')
  const findings = findingsOf(map)
  if (findings === undefined) return drawWorld(map, options)
  const { width, height, data } = findings.view
  const side = Math.max(width, height)
  const size = LETTERING * side
  const palette = TINTS.flatMap(([label, black, white]) =>
    Array.from({ length: GRAYS }, (_, gray) => ({ label, color: mix(black, white, gray / (GRAYS - 1)) })),
  )
  const write = (text: string, center: Point, color: Color): Shape => ({
    kind: 'text',
    text,
    center,
    height: size,
    color,
    halo: '#ffffff',
  })
  const marks = (points: readonly Point[], text: string): Shape[] =>
    points.flatMap(({ x, y }) => [
      { kind: 'disc', center: { x, y }, radius: size / 2.5, color: DOUBT, label: text },
      write(text, { x, y: y - 1.3 * size }, DOUBT),
    ])
  const legend = TINTS.slice(1).map(([label], at) =>
    write(
      label,
      { x: (width * (at + 0.5)) / (TINTS.length - 1), y: height + 1.5 * size },
      palette[GRAYS * (at + 1) + GRAYS / 4].color,
    ),
  )
  return {
    bounds: { x: -0.5, y: -0.5, width, height: height + Math.ceil(3 * size) },
    yAxis: 'down',
    pixelsPerUnit: Math.ceil(LEAST_SIDE / side),
    title: options.title,
    shapes: [
      {
        kind: 'cells',
        origin: { x: -0.5, y: -0.5 },
        cellSize: 1,
        columns: width,
        rows: height,
        indexes: data,
        palette,
      },
      ...marks(findings.sealedRooms, 'sealed'),
      ...marks(findings.openedGaps, 'uncertain door'),
      ...marks(findings.shutGaps, 'uncertain gap'),
      ...marks(findings.pillars ?? [], 'pillar'),
      ...legend,
    ],
  }
}
