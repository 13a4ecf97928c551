// Fills rings by the even-odd rule. A few scan lines cross each row of pixels, and their spans add up to its coverage.
import { getOrAdd } from '../base/maps.js'
import type { Point } from '../geometry/point.js'

/** How many degrees of coverage smooth an edge. More would fill a drawing's palette without looking better. */
export const COVERAGE_STEPS = 4
/** With one line a step, a level edge is as smooth as the palette can show. */
const LINES_PER_ROW = COVERAGE_STEPS

/** Calls `paint` once for each covered pixel, with its index and its steps of coverage. The rings are in pixels. */
export function fillRings(
  rings: readonly (readonly Point[])[],
  { width, height }: { width: number; height: number },
  paint: (pixel: number, steps: number) => void,
): void {
  for (const [row, lines] of crossingsByRow(rings, height)) {
    const clamp = (x: number): number => Math.max(0, Math.min(x, width))
    const sorted = lines.map((line) => Float64Array.from(line, clamp).sort())
    const left = Math.floor(Math.min(...sorted.map((line) => line[0] ?? width)))
    const right = Math.min(width, Math.ceil(Math.max(...sorted.map((line) => line.at(-1) ?? 0))))
    // How the coverage changes from each pixel to the next.
    const changes = new Float64Array(right - left + 2)
    for (const line of sorted) {
      line.forEach((x, order) => {
        const [pixel, sign] = [Math.floor(x), order % 2 === 0 ? 1 : -1]
        changes[pixel - left] += sign * (pixel + 1 - x)
        changes[pixel - left + 1] += sign * (x - pixel)
      })
    }
    for (let x = left, coverage = 0; x < right; x++) {
      coverage += changes[x - left]
      const steps = Math.round((coverage * COVERAGE_STEPS) / LINES_PER_ROW)
      if (steps > 0) paint(row * width + x, steps)
    }
  }
}

/** For each row that the rings reach, and each of its scan lines, the x of every edge that crosses it. */
function crossingsByRow(rings: readonly (readonly Point[])[], height: number): Map<number, number[][]> {
  const rows = new Map<number, number[][]>()
  const firstLineFrom = (y: number): number => Math.ceil(Math.max(0, Math.min(y, height)) * LINES_PER_ROW - 0.5)
  for (const ring of rings) {
    ring.forEach((a, at) => {
      const b = ring[(at + 1) % ring.length]
      const end = firstLineFrom(Math.max(a.y, b.y))
      for (let line = firstLineFrom(Math.min(a.y, b.y)); line < end; line++) {
        const row = Math.floor(line / LINES_PER_ROW)
        const lines = getOrAdd(rows, row, () => Array.from({ length: LINES_PER_ROW }, (): number[] => []))
        const share = ((line + 0.5) / LINES_PER_ROW - a.y) / (b.y - a.y)
        lines[line - row * LINES_PER_ROW].push(a.x + share * (b.x - a.x))
      }
    })
  }
  return rows
}
