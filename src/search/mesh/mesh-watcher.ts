import type { Point } from '../../geometry/point.js'
import type { SearchEventType, Watcher } from '../core/search.js'
import type { LabeledSearch, Reporter } from './site.js'

/** Tells a watcher of one any-angle search. It gives the stops nodes, by adding them to the query's `points`. */
export class MeshWatcher implements Reporter {
  private readonly nodes = new Map<number, number>()

  constructor(
    private readonly watcher: Watcher,
    private readonly points: Point[],
  ) {}

  /** A corner is known by its first label. */
  report(type: SearchEventType, label: number, search: LabeledSearch): void {
    const { nodes, nexts, parents, costs, levels } = search.labels
    const keyOf = (of: number): number => (of >= 0 && nodes[of] >= 0 && nexts[of] >= 0 ? keyOf(nexts[of]) : of)
    const { x, y } = search.centerOf(label)
    const point = search.levels[levels[label]].floor.labeled<Point>({ x, y })
    this.#note(type, keyOf(label), keyOf(parents[label]), point, costs[label] * search.options.rate)
  }

  onCells(positionOf: (node: number) => Point): Watcher {
    return { note: (type, node, parent, cost) => this.#note(type, node, parent, positionOf(node), cost) }
  }

  #note(type: SearchEventType, key: number, parentKey: number, point: Point, cost: number): void {
    const { nodes } = this
    if (!nodes.has(key)) nodes.set(key, this.points.push(point) - 1)
    this.watcher.note(type, nodes.get(key) as number, nodes.get(parentKey) ?? -1, cost)
  }
}
