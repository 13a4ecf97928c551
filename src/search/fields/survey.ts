import { IntList } from '../../base/arrays.js'
import { type Explanation, missingRoute } from '../explain.js'
import type { End, NodeQuery } from '../nav-query.js'
import { type Endpoint, locateGoals, type Navigable, nodeQueryOf, relocate, versionOf } from '../node-query-of.js'
import type { Query } from '../options.js'
import type { FoundRoute, MissingRoute } from '../route.js'
import type { Flood } from './flood.js'

type FloodMaker<Kind> = (nodeQuery: NodeQuery, sources: number[]) => Kind

/** A flood over a map as it was at one time. */
export class Survey<Kind extends Flood> {
  readonly flood: Kind
  private readonly version: number

  constructor(
    readonly map: Navigable,
    readonly nodeQuery: NodeQuery,
    readonly sources: readonly End[],
    private readonly makeFlood: FloodMaker<Kind>,
  ) {
    this.version = versionOf(map)
    this.flood = makeFlood(
      nodeQuery,
      sources.filter((source) => this.fits(source)).map(({ node }) => node),
    )
  }

  static towardGoals<Kind extends Flood>(
    map: Navigable,
    query: Query,
    goals: Endpoint | readonly Endpoint[],
    makeFlood: FloodMaker<Kind>,
  ): Survey<Kind> {
    const nodeQuery = nodeQueryOf(map, query)
    return new Survey(
      map,
      nodeQuery,
      locateGoals(nodeQuery, goals).map((goal) => pinned(nodeQuery, goal)),
      makeFlood,
    )
  }

  static fromStart<Kind extends Flood>(
    map: Navigable,
    query: Query,
    start: Endpoint,
    makeFlood: FloodMaker<Kind>,
  ): Survey<Kind> {
    const nodeQuery = nodeQueryOf(map, query)
    return new Survey(map, nodeQuery, [pinned(nodeQuery, nodeQuery.locate(start, 'The start'))], makeFlood)
  }

  /** This survey, or a new one if the map has been edited since. */
  upToDate(): Survey<Kind> {
    const { map } = this
    if (this.version === versionOf(map)) return this
    const nodeQuery = nodeQueryOf(map, this.nodeQuery.query)
    // A cell keeps its number for good, but a graph gives that of a removed node to the next new one.
    const sources = this.sources.map((end) => (end.name === undefined ? end : relocate(map, nodeQuery, end)))
    return new Survey(map, nodeQuery, sources, this.makeFlood)
  }

  fits({ node }: End): boolean {
    return node >= 0 && this.nodeQuery.fits(node)
  }

  costOf({ node }: End): number {
    return node < 0 ? Infinity : this.flood.costOf(node)
  }

  /** The nodes from one that the flood came to, back to its source. */
  pathFrom(node: number): IntList {
    const nodePath = new IntList()
    for (let at = node; at >= 0; at = this.flood.parentOf(at)) nodePath.push(at)
    return nodePath
  }

  routeAlong(nodePath: IntList, goalIndex: number): FoundRoute {
    const path = this.nodeQuery.pathOf(nodePath)
    return { status: 'found', ...path, goalIndex, startMoved: false, expanded: this.flood.expanded }
  }

  missingRoute(explanation: Explanation): MissingRoute {
    return missingRoute(explanation, this.flood.expanded)
  }
}

/** On a graph, names an end by its node's id, by which it is found again after an edit. */
function pinned(nodeQuery: NodeQuery, end: End): End {
  return nodeQuery.idOf === undefined || end.node < 0 ? end : { ...end, name: nodeQuery.idOf(end.node) }
}
