const BUCKET = 8

/** The least room, in pixels, between a corner and a line that does not end in it. */
export const GAP = 0.5
export const ROUNDING = 1e-9

export const linesOf = (ring) => ring.map((a, at) => ({ a, b: ring[(at + 1) % ring.length] }))
export const isSame = (a, b) => a.x === b.x && a.y === b.y
export const cross = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
export const areaOf = (ring) => linesOf(ring).reduce((sum, { a, b }) => sum + cross(ring[0], a, b) / 2, 0)
export const partWay = ({ a, b }, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) })

export function distanceTo({ a, b }, { x, y }) {
  const [dx, dy] = [b.x - a.x, b.y - a.y]
  const share = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1)))
  return Math.sqrt((a.x + share * dx - x) ** 2 + (a.y + share * dy - y) ** 2)
}

/** Whether two lines cross, lie on each other, or leave less than the gap. */
export function clash(one, other) {
  const grazes = (line, end) => !isSame(end, line.a) && !isSame(end, line.b) && distanceTo(line, end) < GAP - ROUNDING
  const parts = (line, { a, b }) => cross(line.a, line.b, a) * cross(line.a, line.b, b) < 0
  if (isSame(one.a, other.b) && isSame(one.b, other.a)) return true
  if (grazes(one, other.a) || grazes(one, other.b) || grazes(other, one.a) || grazes(other, one.b)) return true
  return parts(one, other) && parts(other, one)
}

/** The corners at points that rings pass twice. */
export function touchingCorners(rings) {
  const corners = rings.flat().sort((a, b) => a.x - b.x || a.y - b.y)
  return corners.filter((corner, at) => [corners[at - 1], corners[at + 1]].some((next) => next && isSame(next, corner)))
}

export class LineHash {
  buckets = new Map()

  constructor(lines) {
    for (const line of lines) this.add(line)
  }

  add(line) {
    for (const key of keysOf(line, 0)) {
      if (this.buckets.has(key)) this.buckets.get(key).push(line)
      else this.buckets.set(key, [line])
    }
  }

  /** All lines within reach of a line's bounding box, and some more. */
  near(line, reach) {
    return [...new Set(keysOf(line, reach).flatMap((key) => this.buckets.get(key) ?? []))]
  }
}

function keysOf({ a, b }, reach) {
  const range = (one, other) =>
    [Math.min(one, other) - reach, Math.max(one, other) + reach].map((v) => Math.floor(v / BUCKET))
  const [[left, right], [top, bottom]] = [range(a.x, b.x), range(a.y, b.y)]
  const keys = []
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) keys.push(y * 2 ** 14 + x)
  return keys
}
