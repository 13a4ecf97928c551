import { bookmarkOf, cellsTouchedSince, type NavBookmark, withLinksTouched } from '../../nav/bookmark.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import { CELLS, SIDES } from '../../world/change-log.js'

/** Past this many edited cells, looking for them in each walker's way takes longer than it saves. */
export const MOST_TOUCHED = 4096

/** Some edits, told without the world's log. */
export interface EditSummary {
  readonly count: number
  /** In cells: the sum of their boxes. */
  readonly area: number
  /** The cells whose steps they may have changed, or `undefined` for all. */
  readonly cells: Set<number> | undefined
}

export interface TakenEdits {
  /** The world's version before them, or `undefined` if some are not in its log. */
  readonly version: number | undefined
  /** The nodes whose steps may have changed, or `undefined` for all. */
  readonly touched: ReadonlySet<number> | undefined
}

const NO_EDITS = { count: 0, area: 0, cells: [] }

/** The edits of a graph since they were last taken. What it says of them does not depend on how much the log still holds. */
export class EditBacklog {
  bookmark: NavBookmark
  /** For restored walkers: the edits that came before the save. */
  carried: EditSummary | undefined = undefined

  constructor(private readonly graph: NavGraph) {
    this.bookmark = bookmarkOf(graph)
  }

  get isEmpty(): boolean {
    return this.carried === undefined && this.bookmark.version === this.graph.state.version
  }

  get summary(): EditSummary {
    const { graph, bookmark } = this
    const { changes, floors } = graph.state
    const before = this.carried ?? NO_EDITS
    const count = before.count + changes.version - bookmark.version
    const boxes = floors.flatMap(({ grid }) => changes.boxesSince(bookmark.version, CELLS | SIDES, grid) ?? [])
    const area = boxes.reduce((sum, box) => sum + (box.right - box.left + 1) * (box.bottom - box.top + 1), before.area)
    const isFew = before.cells !== undefined && count <= changes.kept && area <= MOST_TOUCHED
    const cells = isFew ? cellsTouchedSince(graph, bookmark.version, MOST_TOUCHED) : undefined
    if (cells === undefined) return { count: 0, area: 0, cells }
    for (const cell of before.cells ?? []) cells.add(cell)
    return { count, area, cells }
  }

  /** The graph must have caught up. */
  take(): TakenEdits {
    const { graph, bookmark, carried } = this
    const { cells } = this.summary
    this.bookmark = bookmarkOf(graph)
    this.carried = undefined
    return {
      version: carried === undefined ? bookmark.version : undefined,
      touched: cells && withLinksTouched(cells, graph, bookmark.links, MOST_TOUCHED),
    }
  }
}

/** A test for the nodes of a set, or for all. The range spares most of the look-ups along a thousand routes. */
export function testFor(nodes: ReadonlySet<number> | undefined): (node: number) => boolean {
  if (nodes === undefined) return () => true
  const [low, high] = [Math.min(...nodes), Math.max(...nodes)]
  return (node) => node >= low && node <= high && nodes.has(node)
}
