import type { Pixels } from '../pixels.js'
import { levelAtShare } from '../threshold.js'

/** In levels of 255: if most pixels have no color brighter than this, the ground is dark. */
const DARK_GROUND = 90
/** The share of its pixels that a picture's darkest and lightest are judged by. */
const INK_SHARE = 0.005
const SAMPLES = 50_000

/** Whether most of a picture is dark, and what stands out from that is light. */
export function hasDarkGround({ data }: Pixels): boolean {
  const step = 4 * (2 * Math.floor(data.length / 8 / SAMPLES) + 1)
  const counts = new Int32Array(256)
  for (let at = 0; at < data.length; at += step)
    counts[255 - Math.round(((255 - Math.max(data[at], data[at + 1], data[at + 2])) * data[at + 3]) / 255)]++
  const [darkest, ground, lightest] = [INK_SHARE, 0.5, 1 - INK_SHARE].map((share) => levelAtShare(counts, share))
  return ground < DARK_GROUND && lightest - ground > ground - darkest
}
