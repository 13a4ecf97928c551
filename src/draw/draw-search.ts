import { checkFlag, isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Navigable } from '../route/queries/node-query-of.js'
import type { SearchRecord, Visit } from '../route/record.js'
import { COLORS } from './colors.js'
import { type DrawRouteOptions, routeShapes } from './draw-route.js'
import { drawingOf, sceneOf } from './draw-world.js'
import { widthOfText } from './font.js'
import { groundOf, type Scene, type ShadedSpot } from './scene.js'
import { EXPANDED_SHADES, FRONTIER_SHADE } from './shades.js'
import type { Drawing, Shape } from './shapes.js'

/** Options of `drawSearch`. */
export interface DrawSearchOptions extends DrawRouteOptions {
  /** Write each visit's number on it, if there is room to read it. Default `true`. */
  numbers?: boolean
}

/** As shares of a cell or a node. */
const NUMBER_HEIGHT = 0.4
const NUMBER_WIDTH = 0.85
/** In pixels: the height of the smallest digits that can be read, and of the largest that leave the route in view. */
const LEAST_DIGIT = 7
const MOST_DIGIT = 14

/**
 * What `recordSearch` explored, under its route: expanded nodes from pale yellow to orange in the order in which they were
 * reached, and the frontier in green.
 */
export function drawSearch(map: Navigable, record: SearchRecord, options: DrawSearchOptions = {}): Drawing {
  const scene = sceneOf(map, options, ['from', 'to', 'numbers'], 'drawSearch')
  if (!isRecord(record) || !Array.isArray(record.visits)) {
    throw new WayfolkError('invalid-argument', `drawSearch needs the result of recordSearch, not ${describe(record)}.`)
  }
  const { route, visits } = record
  const shaded = visits.map(({ position, node, number, expanded }): ShadedSpot => {
    return { position, node, shade: expanded ? Math.floor((EXPANDED_SHADES * number) / visits.length) : FRONTIER_SHADE }
  })
  const from = options.from ?? visits.at(0)?.node ?? visits.at(0)?.position
  const numbers = checkFlag(options.numbers ?? true, 'numbers') ? numberShapes(scene, visits) : []
  return drawingOf(scene, options, [
    ...groundOf(scene, options, shaded),
    ...routeShapes(scene, route, { ...options, from }, 'drawSearch'),
    ...numbers,
  ])
}

function numberShapes({ numberRoom, page, views }: Scene, visits: readonly Visit[]): Shape[] {
  const widest = widthOfText(String(visits.length - 1), 1)
  const height = Math.min(numberRoom * Math.min(NUMBER_HEIGHT, NUMBER_WIDTH / widest), MOST_DIGIT / page.pixelsPerUnit)
  if (height * page.pixelsPerUnit < LEAST_DIGIT) return []
  return visits.map((visit) => {
    return {
      kind: 'text',
      text: String(visit.number),
      center: views[0](visit),
      height,
      color: COLORS.ink,
      halo: COLORS.halo,
    }
  })
}
