// Repeatable chance for the examples, so that a link shows everyone the same map.
import type { Point } from 'wayfolk'

/** From 0 to 1, and always the same for the same whole numbers. The mixing is MurmurHash3's finalizer. */
export function chanceOf(...numbers: number[]): number {
  let hash = 0x9e3779b9
  for (const number of numbers) {
    hash = Math.imul(hash ^ number ^ (hash >>> 16), 0x85ebca6b)
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  }
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32
}

/** Smooth hills from 0 to 1, about `size` apart, with smaller ones on top. */
export function hillsAt(point: Point, size: number, seed: number): number {
  return 0.7 * valueNoise(point, size, seed) + 0.3 * valueNoise(point, size / 2.3, seed + 1)
}

function valueNoise({ x, y }: Point, size: number, seed: number): number {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)]
  const blend = (a: number, b: number, share: number): number => a + (b - a) * share * share * (3 - 2 * share)
  const along = (line: number): number =>
    blend(chanceOf(seed, column, line), chanceOf(seed, column + 1, line), x / size - column)
  return blend(along(row), along(row + 1), y / size - row)
}
