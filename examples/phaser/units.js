// The kinds of unit and the two teams. The crowd knows where a unit is; the game keeps the rest, by the agent's id.

/** In pixels, pixels a second, and blows that it can take. */
export const KINDS = {
  knight: { radius: 10, speed: 70, range: 30, health: 8 },
  archer: { radius: 9, speed: 85, range: 150, health: 4 },
}

/** Each team's rules for its routes. `crowd.add` and `findRoute` both take them. */
export const RULES = {
  blue: { forbid: ['red door'] },
  red: { forbid: ['blue door'] },
}

export function enlist({ crowd, units }, team, kind, options) {
  const { radius, speed, health } = KINDS[kind]
  const id = crowd.add({ radius, speed, ...RULES[team], ...options })
  units.set(id, { id, team, kind, health, readyAt: 0, isHolding: options.hold === true })
  return id
}

export function dismiss({ crowd, units }, id) {
  crowd.remove(id)
  units.delete(id)
}

/** A team's units, each with its position as `x` and `y`, so that it can be given wherever wayfolk takes a point. */
export function teamOf({ crowd, units }, team) {
  return [...units.values()]
    .filter((unit) => unit.team === team)
    .map((unit) => ({ ...unit, ...crowd.agent(unit.id).position }))
}

/** The nearest of some points, if any is within reach. */
export function nearest(points, to, reach) {
  // Unlike Math.hypot, products are the same to the bit in every JavaScript engine.
  const squared = ({ x, y }) => (x - to.x) * (x - to.x) + (y - to.y) * (y - to.y)
  return points.filter((point) => squared(point) <= reach * reach).sort((a, b) => squared(a) - squared(b))[0]
}
