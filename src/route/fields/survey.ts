import { IntList } from '../../base/arrays.js'
import { bookmarkOf, type NavBookmark, touchedSince } from '../../nav/bookmark.js'
import { addExtraCost, type ExtraCost } from '../../nav/extra-cost.js'
import { NavGraph } from '../../nav/nav-graph.js'
import type { SearchGraph } from '../../nav/search-graph.js'
import { DistanceField, type FieldOptions, mostRepairedOf } from '../../search/core/distance-field.js'
import { GridField } from '../../search/grid/grid-field.js'
import { movedOffWall } from '../beside-wall.js'
import type { Query } from '../options.js'
import type { End, NodeQuery } from '../queries/nav-query.js'
import { type Endpoint, type Navigable, nodeQueryOf, relocate, versionOf } from '../queries/node-query-of.js'
import type { FoundRoute } from '../route.js'

/** A distance field over a map, which follows the map's edits. */
export class Survey {
  nodeQuery: NodeQuery
  field: DistanceField
  /** Of the map, when the field was last right. */
  version: number
  /** Where the field starts: the `ends`, of which an edit may move one off a wall, or back. */
  sources: readonly End[]
  private ends: readonly End[]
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
    this.ends = locateSources(nodeQuery).map((end) =>
      nodeQuery.idOf === undefined || end.node < 0 ? end : { ...end, name: nodeQuery.idOf(end.node) },
    )
    this.sources = this.ends.map((end) => movedOffWall(nodeQuery, end))
    this.field = this.newField()
    this.lend()
  }

  /** It keeps the query out of Vue's proxies, as that of `Derivable` does. */
  get [Symbol.toStringTag](): string {
    return 'Survey'
  }

  /** Makes the costs right. */
  catchUp(): this {
    if (this.version === versionOf(this.map)) return this
    this.update()
    this.lend()
    return this
  }

  /** Does some work that reads the map's steps as well as the costs. */
  withSteps<Result>(work: () => Result): Result {
    if (this.isLending || this.version !== versionOf(this.map)) this.update()
    const result = work()
    this.lend()
    return result
  }

  /** A small field must not cost a copy of the map, so it has its stand-in only while it works. A whole one keeps it. */
  private get isLending(): boolean {
    return this.nodeQuery.query.blocked !== undefined && (this.options.maxCost ?? Infinity) < Infinity
  }

  private lend(): void {
    if (this.isLending) this.nodeQuery.query.blocked?.release()
  }

  private update(): void {
    const { map, bookmark } = this
    const before = this.nodeQuery.graph
    this.nodeQuery = nodeQueryOf(map, this.nodeQuery.query)
    this.version = versionOf(map)
    const { graph } = this.nodeQuery
    this.ends = this.ends.map((end) => (end.name === undefined ? end : relocate(map, this.nodeQuery, end)))
    const sources = this.ends.map((end) => movedOffWall(this.nodeQuery, end))
    const isSame = graph === before && sources.every(({ node }, at) => node === this.sources[at].node)
    this.sources = sources
    // On ground that is free, costs do not tell which way a route goes, so a repair would leave its history in them.
    const mayRepair = isSame && graph instanceof NavGraph && graph.ranges.every(({ lowest }) => lowest > 0)
    const touched = mayRepair && bookmark && touchedSince(graph, bookmark, mostRepairedOf(graph))
    if (touched) {
      this.bookmark = bookmarkOf(graph)
      this.field.repair(touched)
    } else this.field = this.newField()
  }

  locate(where: Endpoint, name: string): End {
    return movedOffWall(this.nodeQuery, this.nodeQuery.locate(where, name))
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
    const { graph, query } = this.nodeQuery
    const priced = query.extraCost === undefined ? graph : withExtraCost(graph, query.extraCost)
    const field =
      priced instanceof NavGraph ? new GridField(priced, this.options) : new DistanceField(priced, this.options)
    this.bookmark = graph instanceof NavGraph ? bookmarkOf(graph) : undefined
    return field.fill(this.sources.map(({ node }) => node).filter((node) => node >= 0))
  }
}

function withExtraCost(graph: SearchGraph, extraCost: ExtraCost): SearchGraph {
  return {
    nodeCount: graph.nodeCount,
    metric: graph.metric,
    yAxis: graph.yAxis,
    fits: (node) => graph.fits(node),
    positionOf: (node) => graph.positionOf(node),
    stepsFrom(node, steps) {
      graph.stepsFrom(node, steps)
      addExtraCost(steps, extraCost)
    },
    stepsInto(node, steps) {
      graph.stepsInto(node, steps)
      addExtraCost(steps, extraCost, node)
    },
  }
}
