import { CELLS, SIDES, TERRAINS } from '../world/change-log.js'
import type { GridLink, GridLinks } from './grid-links.js'
import type { NavGraph } from './nav-graph.js'

/** What a user of a graph notes, to ask later what has changed. */
export type NavBookmark = Readonly<Pick<NavGraph, 'version' | 'links'>>

export const bookmarkOf = ({ version, links }: NavGraph): NavBookmark => ({ version, links })

/** The nodes whose steps may have changed since a bookmark, or `undefined` if they are more than `most`. */
export function touchedSince(graph: NavGraph, { version, links }: NavBookmark, most: number): Set<number> | undefined {
  const cells = cellsTouchedSince(graph, version, most)
  return cells && withLinksTouched(cells, graph, links, most)
}

/** The same for the edits of cells and sides alone. */
export function cellsTouchedSince(graph: NavGraph, version: number, most: number): Set<number> | undefined {
  const { changes, floors } = graph.state
  if (changes.hasChanged(version, TERRAINS)) return undefined
  const touched = new Set<number>()
  for (const [level, { grid }] of floors.entries()) {
    const boxes = changes.boxesSince(version, CELLS | SIDES, grid)
    if (boxes === undefined) return undefined
    for (const box of boxes) {
      const walkable = graph.gridAt(level)
      walkable.forEachTouched?.(box, (cell) => touched.size <= most && touched.add(graph.firstNodes[level] + cell))
      grid.forEachRow(grid.widen(box, walkable.margin), (first, end) => {
        for (let cell = first; cell < end && touched.size <= most; cell++) touched.add(graph.firstNodes[level] + cell)
      })
    }
  }
  return touched.size <= most ? touched : undefined
}

/** Adds to those cells the ends of the links that lead there, or that differ from some earlier `links`. */
export function withLinksTouched(
  touched: Set<number>,
  graph: NavGraph,
  links: GridLinks,
  most: number,
): Set<number> | undefined {
  // An edit at one end of a link changes the steps of the other.
  const atEdits = graph.links.all.filter(({ from, to }) => touched.has(from) || touched.has(to))
  for (const { from, to } of [...atEdits, ...without(links, graph.links), ...without(graph.links, links)])
    touched.add(from).add(to)
  return touched.size <= most ? touched : undefined
}

/** The links that are not among some others at the same cost. */
function without({ all }: GridLinks, { leaving }: GridLinks): GridLink[] {
  return all.filter(({ from, to, cost }) => !leaving.get(from)?.some((other) => other.to === to && other.cost === cost))
}
