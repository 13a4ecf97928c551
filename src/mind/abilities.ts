/** What a species can enter and take in one world. */
import { getOrAdd } from '../base/maps.js'
import { distanceBetween } from '../geometry/point.js'
import { type Query, readQuery, TRAVEL_OPTIONS } from '../route/options.js'
import type { Link } from '../world/links.js'
import type { World } from '../world/world.js'
import type { Species } from './species.js'

/** A species' body in one world. Minds with equal keys share a layout. */
export interface SpeciesFilter {
  /** In world units. */
  readonly radius: number
  readonly metersPerUnit: number
  /** For any-angle movement with this radius. Its `costChanges` name terrains alone: what they cost, or that they block. */
  readonly query: Query
  readonly key: string
}

const known = new WeakMap<Species, WeakMap<World, { version: number; speciesFilter: SpeciesFilter }>>()

export function speciesFilterOf(world: World, species: Species): SpeciesFilter {
  const { terrains } = world.state
  const byWorld = getOrAdd(known, species, () => new WeakMap())
  const entry = byWorld.get(world)
  if (entry?.version === terrains.version && entry.speciesFilter.metersPerUnit === world.metersPerUnit)
    return entry.speciesFilter
  const radius = species.width / 2 / world.metersPerUnit
  const speeds = Object.fromEntries(
    Object.entries(species.speeds).filter(([name]) => terrains.find(name) !== undefined),
  )
  const forbid = terrains.names.filter(
    (name, id) => terrains.heights[id] < species.height || (!species.swim && species.waters.includes(name)),
  )
  const query = readQuery({ movement: 'any-angle', radius, speeds, forbid }, TRAVEL_OPTIONS, 'A species')
  const key = `${radius} ${world.metersPerUnit} ${query.costChanges.map(([name, cost]) => `${JSON.stringify(name)}${cost}`)}`
  const speciesFilter = { radius, metersPerUnit: world.metersPerUnit, query, key }
  byWorld.set(world, { version: terrains.version, speciesFilter })
  return speciesFilter
}

/** `isBack` is for taking it from its `to` to its `from`. Only the way up is limited by a jump's height. */
function canTake(species: Species, link: Link, metersPerUnit: number, isBack: boolean): boolean {
  const { jump, climb, height } = species
  const rise = link.rise ?? 0
  if ((link.height ?? Infinity) < height) return false
  if (link.kind === 'climb') return climb !== false && Math.abs(rise) <= climb.height
  if (link.kind !== 'jump') return true
  const distance = distanceBetween(link.from, link.to) * metersPerUnit
  return jump !== false && distance <= jump.distance && (isBack ? -rise : rise) <= jump.height
}

/** Its filter's query, without the links that it cannot take. */
export function queryOfSpecies(world: World, species: Species): Query {
  const [{ query }, barredLinks] = [speciesFilterOf(world, species), barredLinksOf(world, species)]
  return barredLinks.length > 0 ? { ...query, barredLinks } : query
}

/** The links that it cannot take, in the form of a query's `barredLinks`. */
export function barredLinksOf(world: World, species: Species): number[] {
  return [...world.state.links.byId.values()].flatMap((link) =>
    [false, true].flatMap((isBack) =>
      canTake(species, link, world.metersPerUnit, isBack) ? [] : [isBack ? ~link.id : link.id],
    ),
  )
}
