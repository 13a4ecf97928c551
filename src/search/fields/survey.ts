import { IntList } from '../../base/arrays.js'
import { type Explanation, missingRoute } from '../explain.js'
import type { Query } from '../options.js'
import type { FoundRoute, MissingRoute } from '../route.js'
import type { End, Territory } from '../territory.js'
import { type Endpoint, locateGoals, type Navigable, relocate, territoryOf, versionOf } from '../territory-of.js'
import type { Flood } from './flood.js'

type FloodMaker<Kind> = (territory: Territory, sources: number[]) => Kind

/** A flood over a map as it was at one time. */
export class Survey<Kind extends Flood> {
  readonly flood: Kind
  private readonly version: number

  constructor(
    readonly map: Navigable,
    readonly territory: Territory,
    readonly sources: readonly End[],
    private readonly makeFlood: FloodMaker<Kind>,
  ) {
    this.version = versionOf(map)
    this.flood = makeFlood(
      territory,
      sources.filter((source) => this.fits(source)).map(({ node }) => node),
    )
  }

  static towardGoals<Kind extends Flood>(
    map: Navigable,
    query: Query,
    goals: Endpoint | readonly Endpoint[],
    makeFlood: FloodMaker<Kind>,
  ): Survey<Kind> {
    const territory = territoryOf(map, query)
    return new Survey(
      map,
      territory,
      locateGoals(territory, goals).map((goal) => pinned(territory, goal)),
      makeFlood,
    )
  }

  static fromStart<Kind extends Flood>(
    map: Navigable,
    query: Query,
    start: Endpoint,
    makeFlood: FloodMaker<Kind>,
  ): Survey<Kind> {
    const territory = territoryOf(map, query)
    return new Survey(map, territory, [pinned(territory, territory.locate(start, 'The start'))], makeFlood)
  }

  /** This survey, or a new one if the map has been edited since. */
  upToDate(): Survey<Kind> {
    const { map } = this
    if (this.version === versionOf(map)) return this
    const territory = territoryOf(map, this.territory.query)
    // A cell keeps its number for good, but a graph gives that of a removed node to the next new one.
    const sources = this.sources.map((end) => (end.name === undefined ? end : relocate(map, territory, end)))
    return new Survey(map, territory, sources, this.makeFlood)
  }

  fits({ node }: End): boolean {
    return node >= 0 && this.territory.fits(node)
  }

  costOf({ node }: End): number {
    return node < 0 ? Infinity : this.flood.costOf(node)
  }

  /** The nodes from one that the flood came to, back to its source. */
  pathFrom(node: number): IntList {
    const path = new IntList()
    for (let at = node; at >= 0; at = this.flood.parentOf(at)) path.push(at)
    return path
  }

  routeAlong(path: IntList, goalIndex: number): FoundRoute {
    const course = this.territory.courseOf(path)
    return { status: 'found', ...course, goalIndex, startMoved: false, expanded: this.flood.expanded }
  }

  missingRoute(explanation: Explanation): MissingRoute {
    return missingRoute(explanation, this.flood.expanded)
  }
}

/** On a graph, names an end by its node's id, by which it is found again after an edit. */
function pinned(territory: Territory, end: End): End {
  return territory.idOf === undefined || end.node < 0 ? end : { ...end, name: territory.idOf(end.node) }
}
