// Plain geometry for the oracles. It shares nothing with the library.

export const TURN = 2 * Math.PI

export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)
export const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x)
export const between = (a, b, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) })
export const toward = ({ x, y }, angle, length) => ({
  x: x + length * Math.cos(angle),
  y: y + length * Math.sin(angle),
})
export const cross = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
export const sidesOf = (ring) => ring.map((point, at) => [point, ring[(at + 1) % ring.length]])

/** How far one turns from one angle to another, from 0 up to a full turn. */
export const sweep = (from, to) => (((to - from) % TURN) + TURN) % TURN

export function nearestOn([a, b], point) {
  const along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)
  return along <= 0 ? a : between(a, b, Math.min(1, along / distance(a, b) ** 2))
}

export const distanceTo = (segment, point) => distance(nearestOn(segment, point), point)

/** Where two segments cross. Those that only touch, or lie along one line, do not. */
function crossingOf([a, b], [c, d]) {
  const areOpposite = (s, t) => s * t < 0 && Math.min(Math.abs(s), Math.abs(t)) > 1e-11 * distance(a, b)
  const [ofA, ofB] = [cross(c, d, a), cross(c, d, b)]
  if (!(ofA * ofB < 0) || !areOpposite(cross(a, b, c), cross(a, b, d))) return undefined
  return between(a, b, ofA / (ofA - ofB))
}

/** A quick way to rule out most pairs of segments. */
function areBoxesApart(one, other, limit) {
  const a = one[0]
  const b = one[1]
  const c = other[0]
  const d = other[1]
  if (Math.min(a.x, b.x) - Math.max(c.x, d.x) > limit || Math.min(c.x, d.x) - Math.max(a.x, b.x) > limit) return true
  return Math.min(a.y, b.y) - Math.max(c.y, d.y) > limit || Math.min(c.y, d.y) - Math.max(a.y, b.y) > limit
}

export const isAnyNearerThan = (segments, one, limit) =>
  segments.some((other) => !areBoxesApart(one, other, limit) && areNearerThan(one, other, limit))

function areNearerThan(one, other, limit) {
  const [a, b] = one
  const [c, d] = other
  if (crossingOf(one, other) !== undefined) return true
  return Math.min(distanceTo(one, c), distanceTo(one, d), distanceTo(other, a), distanceTo(other, b)) < limit
}

/** By the even-odd rule. */
export function isInside(rings, { x, y }) {
  let crossings = 0
  for (const ring of rings) {
    ring.forEach((a, at) => {
      const b = ring[(at + 1) % ring.length]
      if (a.y > y !== b.y > y && x < between(a, b, (y - a.y) / (b.y - a.y)).x) crossings++
    })
  }
  return crossings % 2 === 1
}

/** Cuts segments wherever they meet. */
export function cutAtMeetings(segments) {
  return segments.flatMap((segment) => {
    const near = segments.filter((other) => !areBoxesApart(segment, other, 1e-11))
    const touching = near.flat().filter((point) => distanceTo(segment, point) < 1e-11)
    const cuts = [...touching, ...near.flatMap((other) => crossingOf(segment, other) ?? [])]
    cuts.sort((a, b) => distance(segment[0], a) - distance(segment[0], b))
    return cuts
      .slice(1)
      .map((cut, at) => [cuts[at], cut])
      .filter(([a, b]) => distance(a, b) > 1e-11)
  })
}
