import { readQuery, TRAVEL_OPTIONS } from '../../src/route/options.js'

/** A body of some radius in world units. Another `key` gives it a layout of its own. */
export function speciesFilterOf(world, radius = 0.25, key = '') {
  const query = readQuery({ movement: 'any-angle', radius }, TRAVEL_OPTIONS, '')
  return { radius, metersPerUnit: world.metersPerUnit, key: `${radius} ${key}`, query }
}

/** All that a layout says, as plain data, without what may depend on earlier edits. */
export function describeLayout({ areas }) {
  return JSON.stringify(
    areas.map(({ id, center, kind, size, terrain, cost, isTortuous, drawn, passages, bends, lengths }) => ({
      area: [id, center, kind, size, terrain, cost, isTortuous, drawn],
      passages: passages.map(({ point, sides }) => [point, sides[0].id, sides[1].id]),
      bends,
      lengths: [...lengths],
    })),
    undefined,
    1,
  )
}

/** The areas that passages lead to from one. */
export function areasJoinedTo(area) {
  const joined = new Set([area])
  for (const { passages } of joined) for (const { sides } of passages) joined.add(sides[0]).add(sides[1])
  return joined
}
