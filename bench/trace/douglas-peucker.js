// Douglas and Peucker (1973): replace a stretch by one line if that is near enough, or else part it at its farthest
// corner. To keep wayfolk's promises, a stretch is also parted if its line would clash with a line that is there at
// that time or pass over one, and the corners that wayfolk must keep are kept.

import { clash, cross, distanceTo, GAP, LineHash, linesOf, partWay, ROUNDING, touchingCorners } from './lines.js'

export function douglasPeucker(rings, tolerance, isFineDetail) {
  const touching = new Set(touchingCorners(rings))
  const edges = rings.map(linesOf)
  let hash
  return rings.map((ring, number) => {
    const kept = [...ring.keys()].filter((at) => touching.has(ring[at]) || isFineDetail(ring[at]))
    return simplify(ring, kept, tolerance, (first, last) => {
      hash ??= new LineHash(edges.flat())
      const old = Array.from({ length: last - first }, (_, at) => edges[number][(first + at) % ring.length])
      return replace(hash, old, tolerance)
    })
  })
}

function replace(hash, old, tolerance) {
  const line = { a: old[0].a, b: old.at(-1).b }
  if (line.a.x === line.b.x && line.a.y === line.b.y) return false
  for (const edge of old) edge.isGone = true
  const loop = [...old, { a: line.b, b: line.a }]
  const isInTheWay = (other) => !other.isGone && (clash(line, other) || windsAround(loop, partWay(other, 0.5)))
  if (hash.near(line, tolerance + GAP).some(isInTheWay)) {
    for (const edge of old) edge.isGone = false
    return false
  }
  hash.add(line)
  return true
}

function windsAround(loop, point) {
  let winding = 0
  for (const { a, b } of loop) {
    if (a.y > point.y !== b.y > point.y && cross(a, b, point) > 0 === b.y > a.y) winding += Math.sign(b.y - a.y)
  }
  return winding !== 0
}

/** A ring with no corner to keep starts from an outermost one, which is a true corner of its figure. */
function simplify(ring, kept, tolerance, mayReplace) {
  const at = (place) => ring[place % ring.length]
  const farthestOf = (first, last) => {
    const line = { a: at(first), b: at(last) }
    let [farthest, most] = [first + 1, 0]
    for (let place = first + 1; place < last; place++) {
      const distance = distanceTo(line, at(place))
      if (distance > most) [farthest, most] = [place, distance]
    }
    return { farthest, most }
  }
  const starts = kept.length > 0 ? kept : [farthestOf(0, ring.length).farthest]
  const stretches = starts.map((first, place) => [first, starts[place + 1] ?? starts[0] + ring.length]).reverse()
  const corners = []
  while (stretches.length > 0) {
    const [first, last] = stretches.pop()
    const { farthest, most } = farthestOf(first, last)
    if (last - first === 1 || (most <= tolerance + ROUNDING && mayReplace(first, last))) corners.push(at(first))
    else stretches.push([farthest, last], [first, farthest])
  }
  return corners
}
