// Tells a GeoJSON file's obstacles from its walkable polygons, by the option `walls` or else by convention.
import { describe, listChoices } from '../../base/describe.js'
import type { Input } from '../input.js'
import { blockingStatedBy, meansWall } from '../tiles/conventions.js'
import { type Properties, propertyOf } from '../tiles/marks.js'
import { checkChoices, hasValue } from '../tiles/walls.js'
import type { PolygonPart } from './features.js'

/** Properties whose value says what a feature is, as in `"type": "obstacle"`. */
const KIND_PROPERTIES = ['type', 'kind', 'role', 'class', 'category', 'layer']

export function chooseObstacles(polygons: readonly PolygonPart[], walls: unknown, input: Input): Set<PolygonPart> {
  const all = polygons.map(({ properties }) => textsOf(properties))
  const tests =
    walls === undefined ? [blocksByConvention] : checkChoices(walls).map((text) => testFor(text, all, input))
  return new Set(polygons.filter((_, index) => tests.some((blocks) => blocks(all[index]))))
}

/** A table's empty cell is written as `null`, and says nothing. */
export function textsOf(properties: Record<string, unknown>): Properties {
  const stated = Object.entries(properties).filter(([, value]) => typeof value !== 'object' && value !== '')
  return new Map(stated.map(([name, value]) => [name, String(value)]))
}

function blocksByConvention(properties: Properties): boolean {
  const stated = blockingStatedBy(properties)
  return stated?.blocks ?? KIND_PROPERTIES.some((name) => meansWall(propertyOf(properties, name) ?? ''))
}

function testFor(choice: string, all: readonly Properties[], input: Input): (properties: Properties) => boolean {
  if (choice === 'none' || choice === 'shapes') return () => choice === 'shapes'
  const [name, wanted] = choice.replace(/^property:/, '').split(/=(.*)/s)
  const blocks = (properties: Properties): boolean => {
    const value = propertyOf(properties, name)
    return value !== undefined && hasValue(value, wanted)
  }
  const values = new Set(all.flatMap((properties) => propertyOf(properties, name) ?? []))
  if (wanted === undefined ? values.size > 0 : all.some(blocks)) return blocks
  const names = new Set(all.flatMap((properties) => [...properties.keys()]))
  const offers = values.size > 0 ? [...values].map((value) => `${name}=${value}`) : [...names]
  const choices = listChoices(['shapes', 'none', ...offers.map((offer) => `property:${offer}`)])
  throw input.error('invalid-option', `walls is ${describe(choice)}, but no polygon has that. Choose from ${choices}.`)
}
