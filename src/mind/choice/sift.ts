/** Rules ways out by the filters and then by the tie-breaks, until one is left. */
import { getOrAdd } from '../../base/maps.js'
import type { Point } from '../../geometry/point.js'
import type { Atlas } from '../districts.js'
import type { Area } from '../layout/areas/area.js'
import type { AreaGroup } from '../regions/region-layout.js'
import { isBuiltIn, type Way, type WayFilter } from './filters.js'
import type { FoundWay } from './task.js'

export const DETOUR = 'detour'
export const FEWER_REGIONS = 'fewer-regions'
export const FEWER_DISTRICTS = 'fewer-districts'
export const STRAIGHT_LINE = 'straight-line'
/** Ways are no tie if one costs this many times as much as another, even for a creature that does not weigh lengths. */
const PLAIN_DETOUR = 1.35
/** The most points of the straight line to the goal at which its districts are looked up. */
const LINE_SAMPLES = 32

/** A way with all that the mind itself needs of it. */
export interface WayOption extends FoundWay {
  readonly way: Way
  /** Empty unless the trip is chosen by regions. */
  readonly regions: readonly AreaGroup[]
  /** In degrees: how far from the direction of the goal it leaves the start's region. */
  readonly regionBearing: number
  /** The bearing of the level on which it was last judged. */
  judgedBearing: number
  ruledOutBy: string | undefined
}

/** The options that are left, and the filters that yielded because they would have left none. */
export function sift(options: WayOption[], filters: readonly WayFilter[]): { left: WayOption[]; relaxed: WayFilter[] } {
  const relaxed: WayFilter[] = []
  let left = options
  for (const filter of filters) {
    const rivals = left.map(({ way }) => way)
    const isKept = rivals.map((way) => Boolean(filter.keep(way, rivals)))
    if (isKept.includes(true)) {
      left = keepOnly(left, filter.name, (at) => isKept[at])
      continue
    }
    relaxed.push(filter)
    // If every way has the fault, the least of it is still the best.
    if (isBuiltIn(filter, 'avoid')) left = keepLeast(left, filter.name, ({ way }) => way.avoided.length)
    if (isBuiltIn(filter, 'direction')) left = keepLeast(left, filter.name, ({ strays }) => Number(strays))
  }
  return { left, relaxed }
}

export function dropDetours(tied: WayOption[]): WayOption[] {
  const costs = tied.map(({ stages }) =>
    stages.reduce((sum, { area, length, leap }) => sum + length * area.cost + (leap?.link.cost ?? 0), 0),
  )
  const most = PLAIN_DETOUR * Math.min(...costs)
  return keepOnly(tied, DETOUR, (at) => costs[at] <= most)
}

/** The regions or the districts, as the tie-breaks count them. */
export interface Level {
  /** The tie-break that prefers fewer of them. */
  readonly fewer: string
  partsOf(option: WayOption): readonly unknown[]
  partOf(area: Area): unknown
}

export function breakTie(tied: WayOption[], { fewer, partsOf, partOf }: Level, atlas: Atlas, start: Point): WayOption {
  const lines = new Map<Point, Set<unknown>>()
  const countOnLine = (option: WayOption): number => {
    const goal = option.stages[option.stages.length - 1].point
    const crossed = getOrAdd(lines, goal, () => new Set(areasOnLine(atlas, start, goal).map(partOf)))
    return partsOf(option).filter((part) => crossed.has(part)).length
  }
  let left = keepLeast(tied, fewer, (option) => partsOf(option).length)
  left = keepLeast(left, STRAIGHT_LINE, (option) => -countOnLine(option))
  left = keepLeast(left, STRAIGHT_LINE, ({ way }) => way.bearing)
  return keepOnly(left, STRAIGHT_LINE, (at) => at === 0)[0]
}

export function areasOnLine(atlas: Atlas, from: Point, to: Point): Area[] {
  return from.floor === to.floor ? atlas.layout.areasAlong(from, to, LINE_SAMPLES).map(({ area }) => area) : []
}

function keepOnly(options: WayOption[], rule: string, isKept: (at: number) => boolean): WayOption[] {
  return options.filter((option, at) => {
    if (!isKept(at)) option.ruledOutBy = rule
    return option.ruledOutBy === undefined
  })
}

function keepLeast(options: WayOption[], rule: string, scoreOf: (option: WayOption) => number): WayOption[] {
  if (options.length === 1) return options
  const scores = options.map(scoreOf)
  const least = Math.min(...scores)
  return keepOnly(options, rule, (at) => scores[at] === least)
}
