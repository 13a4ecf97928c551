// Travel options as JSON. A cost of Infinity, which JSON lacks, is null.
import { isRecord } from '../../base/check.js'
import { type Query, readQuery, TRAVEL_OPTIONS, type TravelOptions } from '../../route/options.js'
import { damaged } from './envelope.js'

/** The options must have been checked. */
export function encodeOptions(options: TravelOptions): string {
  const { movement, cutCorners, radius, footprint, costs, speeds, forbid } = options
  return JSON.stringify({
    movement,
    cutCorners,
    radius,
    footprint: footprint && { columns: footprint.columns, rows: footprint.rows },
    costs: costs && flattened(costs),
    speeds: speeds && flattened(speeds),
    forbid,
  })
}

export function decodeOptions(text: string): Query {
  try {
    const options = JSON.parse(text)
    if (isRecord(options.costs)) for (const name in options.costs) options.costs[name] ??= Infinity
    return readQuery(options, TRAVEL_OPTIONS, 'readPrepared')
  } catch {
    throw damaged('its travel options cannot be read')
  }
}

/** A query heeds inherited entries, which JSON and a clone would leave out. */
export function flattened(table: Readonly<Record<string, number>>): Record<string, number> {
  const flat: Record<string, number> = Object.create(null)
  for (const name in table) flat[name] = table[name]
  return flat
}
