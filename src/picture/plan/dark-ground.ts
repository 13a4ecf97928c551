import { levelOverWhite } from '../gray.js'
import type { Pixels } from '../pixels.js'
import { levelAtShare } from '../threshold.js'

/** In levels of 255: if most pixels have no color brighter than this, the ground is dark. */
const DARK_GROUND = 90
const SAMPLES = 50_000

/** Whether most of a picture is dark, and what is drawn on that is light. */
export function hasDarkGround({ width, data }: Pixels): boolean {
  const step = 4 * (2 * Math.floor(data.length / 8 / SAMPLES) + 1)
  const levelAt = (at: number): number => levelOverWhite(Math.max(data[at], data[at + 1], data[at + 2]), data[at + 3])
  const counts = new Int32Array(256)
  for (let at = 0; at < data.length; at += step) counts[levelAt(at)]++
  const ground = levelAtShare(counts, 0.5)
  if (ground >= DARK_GROUND) return false
  // Edges count and areas do not, so that a white sheet round a dim plan is not taken for its ink.
  const diagonal = 4 * (width + 1)
  let lightEdges = 0
  for (let at = diagonal; at < data.length; at += step) {
    const [own, other] = [levelAt(at), levelAt(at - diagonal)]
    // Squared, so that grain counts for little. Dark ink cannot make a step of more than `DARK_GROUND`.
    const edge = Math.min(DARK_GROUND, Math.abs(own - other))
    lightEdges += Math.sign(own + other - 2 * ground) * edge * edge
  }
  return lightEdges > 0
}
