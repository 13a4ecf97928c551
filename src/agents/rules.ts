/** The options with which an agent of a crowd, or a walker, gets rules of its own. */
import { invalidOption } from '../base/check.js'
import type { CostChange } from '../nav/travel.js'
import { readQuery, TRAVEL_OPTIONS, type TravelOptions } from '../route/options.js'

interface RuleOptions extends Pick<TravelOptions, 'costs' | 'speeds' | 'forbid'> {
  layers?: readonly number[]
}

const LAYERS = 32

/** `owner` is what an error calls the agent. */
export function readOwnChanges({ costs, speeds, forbid }: RuleOptions, owner: string): readonly CostChange[] {
  return readQuery({ costs, speeds, forbid }, TRAVEL_OPTIONS, owner).costChanges
}

/** An agent's own changes on top of those that hold for all. No cost of its own opens what those bar. */
export function withOwnChanges(ofAll: readonly CostChange[], own: readonly CostChange[]): CostChange[] {
  return [...ofAll, ...own, ...ofAll.filter(([, cost]) => cost === Infinity)]
}

/** A bit for each. */
export function readLayers(layers: readonly number[] = [0]): number {
  if (
    !Array.isArray(layers) ||
    !Array.from(layers).every((layer) => Number.isInteger(layer) && layer >= 0 && layer < LAYERS)
  )
    throw invalidOption('layers', `a list of whole numbers from 0 to ${LAYERS - 1}`, layers)
  return layers.reduce((bits, layer) => bits | (1 << layer), 0)
}

/** So that a caller may go on using its lists and tables. */
export function copyOfRules<Given extends RuleOptions>(given: Given): Given {
  const { costs, speeds, forbid, layers } = given
  if ((costs ?? speeds ?? forbid ?? layers) === undefined) return given
  return {
    ...given,
    ...(costs && { costs: { ...costs } }),
    ...(speeds && { speeds: { ...speeds } }),
    ...(forbid && { forbid: [...forbid] }),
    ...(layers && { layers: [...layers] }),
  }
}
