import { IntList } from '../../base/arrays.js'
import { bookmarkOf, type NavBookmark, touchedSince } from '../../nav/bookmark.js'
import { NavGraph } from '../../nav/nav-graph.js'
import { DistanceField, type FieldOptions, mostRepairedOf } from '../../search/core/distance-field.js'
import { GridField } from '../../search/grid/grid-field.js'
import type { Query } from '../options.js'
import type { End, NodeQuery } from '../queries/nav-query.js'
import { type Navigable, nodeQueryOf, relocate, versionOf } from '../queries/node-query-of.js'
import type { FoundRoute } from '../route.js'

/** A distance field over a map, which follows the map's edits. */
export class Survey {
  nodeQuery: NodeQuery
  field: DistanceField
  /** Of the map, when the field was last right. */
  version: number
  sources: readonly End[]
  private bookmark: NavBookmark | undefined = undefined

  constructor(
    readonly map: Navigable,
    query: Query,
    private readonly options: FieldOptions,
    locateSources: (nodeQuery: NodeQuery) => End[],
  ) {
    const nodeQuery = nodeQueryOf(map, query)
    this.nodeQuery = nodeQuery
    this.version = versionOf(map)
    // A cell keeps its node for good, but a graph gives that of a removed node to the next new one.
    this.sources = locateSources(nodeQuery).map((end) =>
      nodeQuery.idOf === undefined || end.node < 0 ? end : { ...end, name: nodeQuery.idOf(end.node) },
    )
    this.field = this.newField()
  }

  catchUp(): this {
    const { map, bookmark } = this
    if (this.version === versionOf(map)) return this
    const before = this.nodeQuery.graph
    this.nodeQuery = nodeQueryOf(map, this.nodeQuery.query)
    this.version = versionOf(map)
    const { graph } = this.nodeQuery
    // On ground that is free, costs do not tell which way a route goes, so a repair would leave its history in them.
    const mayRepair = graph === before && graph instanceof NavGraph && graph.ranges.every(({ lowest }) => lowest > 0)
    const touched = mayRepair && bookmark && touchedSince(graph, bookmark, mostRepairedOf(graph))
    if (touched) {
      this.bookmark = bookmarkOf(graph)
      this.field.repair(touched)
    } else {
      this.sources = this.sources.map((end) => (end.name === undefined ? end : relocate(map, this.nodeQuery, end)))
      this.field = this.newField()
    }
    return this
  }

  fits({ node }: End): boolean {
    return node >= 0 && this.nodeQuery.fits(node)
  }

  costOf({ node }: End): number {
    return node < 0 ? Infinity : this.field.costOf(node)
  }

  /** The nodes from one that the field has come to, back to its source. */
  pathFrom(node: number): IntList {
    const nodePath = new IntList()
    for (let at = node; at >= 0; at = this.field.parentOf(at)) nodePath.push(at)
    return nodePath
  }

  routeAlong(nodePath: IntList, goalIndex: number): FoundRoute {
    const { expanded } = this.field
    return { status: 'found', ...this.nodeQuery.pathOf(nodePath), goalIndex, startMoved: false, expanded }
  }

  private newField(): DistanceField {
    const { graph } = this.nodeQuery
    const field =
      graph instanceof NavGraph ? new GridField(graph, this.options) : new DistanceField(graph, this.options)
    this.bookmark = graph instanceof NavGraph ? bookmarkOf(graph) : undefined
    return field.fill(this.sources.map(({ node }) => node).filter((node) => node >= 0))
  }
}
