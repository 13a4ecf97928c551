/** How much planned routes resemble recorded tracks with the same ends. */
import { mean } from '../harness/statistics.js'

const SAMPLES = 64

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)
const lengthOf = (points) => points.slice(1).reduce((sum, point, at) => sum + distance(points[at], point), 0)

/** Points at equal steps along a line, from its start to its end. */
function resampled(points) {
  const length = lengthOf(points)
  let [at, passed] = [0, 0]
  return Array.from({ length: SAMPLES }, (_, sample) => {
    const along = (length * sample) / (SAMPLES - 1)
    while (at < points.length - 2 && passed + distance(points[at], points[at + 1]) < along) {
      passed += distance(points[at], points[++at])
    }
    const [a, b] = [points[at], points[at + 1]]
    const share = (along - passed) / (distance(a, b) || Infinity)
    return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }
  })
}

/** A planner's line for each track. Where it had to move an end, a straight step joins the real one. */
export function linesFor(tracks, plan) {
  return tracks.map((track) => [track[0], ...plan(track[0], track.at(-1)).points, track.at(-1)])
}

/** The mean gap between lines and their tracks, in meters. */
export function meanGap(lines, tracks) {
  const gapOf = (line, track) => mean(line.map((point, at) => distance(point, track[at])))
  return mean(lines.map((line, at) => gapOf(resampled(line), resampled(tracks[at]))))
}

/** The mean length of lines as a multiple of the shortest: by all their points, and by the samples of `meanGap`. */
export function lengthRatios(lines, shortest) {
  const ratio = (pointsOf) => mean(lines.map((line, at) => lengthOf(pointsOf(line)) / lengthOf(pointsOf(shortest[at]))))
  return { raw: ratio((line) => line), resampled: ratio(resampled) }
}
