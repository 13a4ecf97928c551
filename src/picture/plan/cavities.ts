// The blank regions that ink encloses, found by joining the blank runs of neighboring rows.
import { IntList } from '../../base/arrays.js'
import { rootOf, unite } from '../../base/disjoint-sets.js'
import { getOrAdd } from '../../base/maps.js'
import type { InkSheet } from './sheet.js'

/** Sizes are in pixels. */
export interface Cavity {
  area: number
  /** The mean distance between its sides, if it is a strip. */
  breadth: number
  /** Pairs of a first cell and the cell after the last. */
  runs: number[]
}

/** A randomly turned outline has this many pixel edges for each pixel of its length. */
const EDGES_PER_PIXEL = 4 / Math.PI

/** The cavities of at most `mostArea` pixels. */
export function findCavities(sheet: InkSheet, mostArea: number): Cavity[] {
  const { width, height, data } = sheet
  const [starts, ends, edges]: number[][] = [[], [], []]
  const parents = new IntList()
  for (let row = 0, above = 0; row < height; row++) {
    const line = data.subarray(row * width, (row + 1) * width)
    const firstOfRow = starts.length
    for (let column = 0; column >= 0; ) {
      const inked = line.indexOf(1, column)
      const [start, end] = [row * width + column, row * width + (inked < 0 ? width : inked)]
      const run = starts.push(start) - 1
      ends.push(end)
      parents.push(run)
      edges.push(2 + 2 * (end - start))
      while (above < firstOfRow && ends[above] + width <= start) above++
      for (let other = above; other < firstOfRow && starts[other] + width < end; other++) {
        edges[run] -= 2 * (Math.min(end, ends[other] + width) - Math.max(start, starts[other] + width))
        unite(parents.items, run, other)
      }
      column = inked < 0 ? -1 : line.indexOf(0, inked)
    }
  }
  // Run 0 is the rim's, so its region is the paper round the drawing.
  const regions = new Map<number, { area: number; edges: number; runs: number[] }>()
  for (let run = 0; run < starts.length; run++) {
    const root = rootOf(parents.items, run)
    if (root === 0) continue
    const region = getOrAdd(regions, root, () => ({ area: 0, edges: 0, runs: [] }))
    region.area += ends[run] - starts[run]
    region.edges += edges[run]
    region.runs.push(starts[run], ends[run])
  }
  return [...regions.values()]
    .filter(({ area }) => area <= mostArea)
    .map(({ area, edges, runs }) => ({ area, runs, breadth: (2 * EDGES_PER_PIXEL * area) / edges }))
}

export function fillCavity({ data }: InkSheet, { runs }: Cavity): void {
  for (let i = 0; i < runs.length; i += 2) data.fill(1, runs[i], runs[i + 1])
}
