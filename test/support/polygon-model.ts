import { orient } from '../../src/geometry/orient.js'

export const ringOf = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, at) => ({ x: numbers[2 * at], y: numbers[2 * at + 1] }))

export const rectangle = (left, top, right, bottom) => ringOf(left, top, right, top, right, bottom, left, bottom)

const sideOf = (a, b, c) => Math.sign(orient(a.x, a.y, b.x, b.y, c.x, c.y))

/** The even-odd rule, for a point on no edge. */
export function isInside(rings, point) {
  const crossed = rings.flatMap((ring) =>
    ring.filter((a, at) => {
      const b = ring[(at + 1) % ring.length]
      return a.y > point.y !== b.y > point.y && point.x < a.x + ((b.x - a.x) * (point.y - a.y)) / (b.y - a.y)
    }),
  )
  return crossed.length % 2 === 1
}

export function edgesOf({ coords, starts, ends }) {
  const vertex = (id) => ({ x: coords[2 * id], y: coords[2 * id + 1] })
  return Array.from(starts, (start, edge) => [vertex(start), vertex(ends[edge])])
}

export function areaOf(outline) {
  return edgesOf(outline).reduce((sum, [a, b]) => sum + (a.x * b.y - b.x * a.y) / 2, 0)
}

/** 1 in an outline's free space and 0 in its walls, if every edge runs the right way. */
export function windingAt(edges, point) {
  let winding = 0
  for (const [a, b] of edges) {
    if (a.y <= point.y && b.y > point.y && sideOf(a, b, point) > 0) winding++
    if (a.y > point.y && b.y <= point.y && sideOf(a, b, point) < 0) winding--
  }
  return winding
}

/** The first promise of an outline that is broken, by exact tests of all pairs. */
export function faultOf(outline) {
  const { coords, starts, ends } = outline
  const vertices = ringOf(...coords)
  const edges = edgesOf(outline)
  if (new Set(vertices.map(({ x, y }) => `${x} ${y}`)).size < vertices.length) return 'two vertices coincide'
  if (new Set(Array.from(starts, (start, edge) => `${start} ${ends[edge]}`)).size < edges.length) return 'a double edge'
  if (String(starts.toSorted()) !== String(ends.toSorted())) return 'an open end'
  if (new Set(starts).size !== vertices.length) return 'an unused vertex'
  for (const [a, b] of edges) {
    const isBetween = (point, axis) => (point[axis] - a[axis]) * (b[axis] - point[axis]) > 0
    const liesInside = (point) => (isBetween(point, 'x') || isBetween(point, 'y')) && sideOf(a, b, point) === 0
    const crosses = ([c, d]) => sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0
    if (vertices.some(liesInside)) return 'a vertex inside an edge'
    if (edges.some(crosses)) return 'two edges cross'
  }
  return undefined
}

/** Moves points so that what was exactly in line is now in line but for rounding, or but for a little more. */
export function randomDistortion(random) {
  const angle = random.pick([0, 0, Math.PI / 4, 1e-9, random.next() * 7])
  const scale = random.pick([1, 1, 0.1, 1e-6, 1e7 / 3])
  const shift = random.pick([0, 0, -4.3, 1e6]) * scale
  const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale]
  return ({ x, y }) => ({ x: x * cos - y * sin + shift, y: x * sin + y * cos + shift })
}

/** Corners at whole numbers up to `size`, so that rings often touch, overlap, repeat points and cross themselves. */
export function randomRing(random, size, mostCorners = 7) {
  const [left, top] = [random.between(0, size - 1), random.between(0, size - 1)]
  const [right, bottom] = [random.between(left + 1, size), random.between(top + 1, size)]
  if (random.chance(0.3)) return rectangle(left, top, right, bottom)
  const ring = ringOf(left, top, right, random.between(top, bottom - 1), left, bottom)
  for (let count = random.between(0, mostCorners - 3); count > 0; count--) {
    ring.splice(random.between(0, ring.length), 0, { x: random.between(0, size), y: random.between(0, size) })
  }
  return random.chance(0.5) ? ring : ring.reverse()
}
