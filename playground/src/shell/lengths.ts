import { formatNumber } from '../controls/blocks.js'
import type { MapInfo } from '../engine/protocol.js'

/** Without a scale of its own, a map of cells takes each cell for a meter. */
export function hasScale({ metersPerUnit, cellSize, isPolygons, source }: MapInfo): boolean {
  const { options } = source.floors[0].reading ?? {}
  const stated = options?.scale ?? options?.metersPerUnit
  return stated !== undefined || metersPerUnit !== (isPolygons ? 1 : 1 / cellSize)
}

/** A length or a cost: in meters if the map has a scale, and else in its own units. */
export function formatLength(units: number, map: MapInfo): string {
  return hasScale(map) ? `${formatNumber(units * map.metersPerUnit)} m` : formatNumber(units)
}
