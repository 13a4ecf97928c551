import { rootOf, singletons, unite } from '../../base/disjoint-sets.js'
import { getOrAdd } from '../../base/maps.js'
import { type Bounds, boundsMeet, GrowingBounds } from '../bounds.js'
import type { Outline } from '../outline.js'

/** The sets of an outline's edges that hang together. Each is closed, so it has no say in what is free outside its bounds. */
export class OutlineParts {
  private readonly parts: { readonly edges: number[]; readonly bounds: GrowingBounds }[]

  constructor(private readonly outline: Outline) {
    const { coords, starts, ends } = outline
    const parents = singletons(coords.length / 2)
    for (const [edge, start] of starts.entries()) unite(parents, start, ends[edge])
    const byRoot = new Map<number, OutlineParts['parts'][number]>()
    for (const [edge, start] of starts.entries()) {
      const part = getOrAdd(byRoot, rootOf(parents, start), () => ({ edges: [], bounds: new GrowingBounds() }))
      part.edges.push(edge)
      part.bounds.add(coords[2 * start], coords[2 * start + 1])
    }
    this.parts = [...byRoot.values()]
  }

  /** An outline that is right inside a window. */
  near(window: Bounds): Outline {
    const { coords, starts, ends } = this.outline
    const near = this.parts.filter(({ bounds }) => boundsMeet(bounds, window))
    if (near.length === this.parts.length) return this.outline
    const edges = near.flatMap((part) => part.edges)
    const vertices = [...new Set(edges.map((edge) => starts[edge]))]
    const numbers = new Map(vertices.map((vertex, number) => [vertex, number]))
    const renumbered = (all: Int32Array): Int32Array =>
      Int32Array.from(edges, (edge) => numbers.get(all[edge]) as number)
    return {
      coords: Float64Array.from(vertices.flatMap((vertex) => [coords[2 * vertex], coords[2 * vertex + 1]])),
      starts: renumbered(starts),
      ends: renumbered(ends),
    }
  }
}
