import { expect } from 'vitest'
import { orient } from '../../src/geometry/orient.js'
import { squaredDistanceToSegment } from '../../src/geometry/segment.js'

const linesOf = (rings) => rings.flatMap((ring) => ring.map((a, at) => [a, ring[(at + 1) % ring.length]]))
const side = (a, b, c) => Math.sign(orient(a.x, a.y, b.x, b.y, c.x, c.y))
const distance = ({ x, y }, [a, b]) => Math.sqrt(squaredDistanceToSegment(x, y, a, b))
const nameOf = ({ x, y }) => `${x},${y}`
const partWay = ([a, b], share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) })

export const areaOf = (ring) => linesOf([ring]).reduce((sum, [a, b]) => sum + (a.x * b.y - a.y * b.x) / 2, 0)

/** By the even-odd rule. */
export function encloses(rings, point) {
  const passing = linesOf(rings).filter(([a, b]) => a.y > point.y !== b.y > point.y)
  return passing.filter(([a, b]) => side(a, b, point) > 0 === b.y > a.y).length % 2 === 1
}

/** The farthest that a sample of one ring's points lies from another ring. */
function strayOf(ring, other) {
  const lines = linesOf([other])
  const samples = linesOf([ring]).flatMap((line) => [0, 0.3, 0.5].map((share) => partWay(line, share)))
  return Math.max(...samples.map((point) => lines.reduce((least, line) => Math.min(least, distance(point, line)), 1e9)))
}

function touchingPoints(rings) {
  const names = rings.flat().map(nameOf).sort()
  return names.filter((name, at) => name === names[at - 1])
}

/** For each ring, the others that lie in it. */
const nestingOf = (rings) =>
  rings.map((ring) => rings.map((other) => other !== ring && encloses([ring], partWay(other, 0.5))).join())

/** Holds rings to the exact outline by brute force. `gap` is the least distance from a corner to a line not its own. */
export function expectPromises(rings, exact, tolerance, gap) {
  expect(rings.map((ring) => Math.sign(areaOf(ring)))).toEqual(exact.map((ring) => Math.sign(areaOf(ring))))
  const strays = rings.flatMap((ring, at) => [strayOf(ring, exact[at]), strayOf(exact[at], ring)])
  expect(Math.max(0, ...strays)).toBeLessThanOrEqual(tolerance + 1e-9)
  expect(touchingPoints(rings)).toEqual(touchingPoints(exact))
  expect(nestingOf(rings)).toEqual(nestingOf(exact))
  const lines = linesOf(rings)
  const isSame = (a, b) => a.x === b.x && a.y === b.y
  const clash = (one, other) => {
    const [[a, b], [c, d]] = [one, other]
    if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return true
    if (isSame(a, d) && isSame(b, c)) return true
    return !isSame(a, c) && !isSame(a, d) && distance(a, other) <= gap * (1 - 1e-8)
  }
  expect(lines.filter((one) => lines.some((other) => clash(one, other)))).toEqual([])
}
