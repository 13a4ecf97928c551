import {
  areaOf,
  clash,
  distanceTo,
  GAP,
  isSame,
  LineHash,
  linesOf,
  partWay,
  ROUNDING,
  touchingCorners,
} from './lines.js'

/** Which promise the rings break against the exact outline, or `undefined`. It shares no code with the library. */
export function faultOf(exact, rings, tolerance) {
  if (rings.length !== exact.length) return `it has ${rings.length} rings for ${exact.length}`
  const isExact = (ring, at) =>
    ring.length === exact[at].length && ring.every((a, place) => isSame(a, exact[at][place]))
  if (rings.every(isExact)) return undefined
  for (const [at, ring] of rings.entries()) {
    if (areaOf(ring) * areaOf(exact[at]) <= 0) return `ring ${at} is flat or turned inside out`
    if (strays(ring, exact[at], tolerance) || strays(exact[at], ring, tolerance)) return `ring ${at} strays too far`
  }
  if (JSON.stringify(touchingCorners(rings)) !== JSON.stringify(touchingCorners(exact))) {
    return 'its walls touch at other points than the exact ones'
  }
  const lines = rings.flatMap(linesOf)
  const hash = new LineHash(lines)
  const bad = lines.find((line) => hash.near(line, GAP).some((other) => other !== line && clash(line, other)))
  return bad && `the line from ${JSON.stringify(bad.a)} crosses or grazes another`
}

function strays(ring, other, tolerance) {
  const hash = new LineHash(linesOf(other))
  const isNear = (a) => hash.near({ a, b: a }, tolerance).some((line) => distanceTo(line, a) <= tolerance + ROUNDING)
  return !linesOf(ring).every((line) => isNear(line.a) && isNear(partWay(line, 0.5)))
}
