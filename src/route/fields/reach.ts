import { invalidOption } from '../../base/check.js'
import { formatNumber } from '../../base/describe.js'
import { Latest } from '../../base/latest.js'
import { formatPoint, type Point } from '../../geometry/point.js'
import type { Cell } from '../../world/cell-grid.js'
import type { NodeId } from '../../world/node-table.js'
import { World } from '../../world/world.js'
import { isBesideWall } from '../beside-wall.js'
import { type Explanation, explainEnd, explainGoal, missingRoute } from '../explain.js'
import { QUERY_OPTIONS, type QueryOptions, readQuery } from '../options.js'
import type { End } from '../queries/nav-query.js'
import { checkNavigable, type Endpoint, type Navigable } from '../queries/node-query-of.js'
import { withCells } from '../query-cells.js'
import type { Route } from '../route.js'
import { Survey } from './survey.js'

/** Options of `reachFrom`. */
export interface ReachOptions extends QueryOptions {
  /** The highest cost that is within reach, in world units. Default `Infinity`. */
  maxCost?: number
}

/** A cell or a node that is within reach. */
export interface ReachedSpot {
  /** In world units. */
  position: Point
  /** From the start. */
  cost: number
  /** In a world. */
  cell?: Cell
  /** On a graph: the node's id. */
  node?: NodeId
}

const REACH_OPTIONS: ReadonlySet<string> = new Set([...QUERY_OPTIONS, 'maxCost'])

/** Finds the cheapest way from a start to everywhere, or to all that lies within a cost. */
export function reachFrom(map: Navigable, from: Endpoint, options: ReachOptions = {}): Reach {
  checkNavigable(map, 'reachFrom')
  const query = withCells(map, readQuery(options, REACH_OPTIONS, 'reachFrom'), options, from)
  const { maxCost = Infinity } = options
  if (typeof maxCost !== 'number' || !(maxCost >= 0)) throw invalidOption('maxCost', 'a number, 0 or more', maxCost)
  const survey = new Survey(map, query, { direction: 'forward', isPaged: true, maxCost }, (nodeQuery) => [
    nodeQuery.locate(from, 'The start'),
  ])
  return new Reach(survey, maxCost)
}

/** What can be reached from a start. After an edit of the map, its next use repairs what has changed. */
export class Reach {
  private readonly listed = new Latest<ReachedSpot[]>()

  /** @internal */
  constructor(
    private readonly survey: Survey,
    private readonly maxCost: number,
  ) {}

  /** All that is within reach, cheapest first. Empty if the start is blocked or off the map. */
  get spots(): ReachedSpot[] {
    const { map, nodeQuery, field, version } = this.survey.catchUp()
    const spotOf = (node: number): ReachedSpot => {
      const [position, cost] = [nodeQuery.positionOf(node), field.costOf(node)]
      if (map instanceof World) return { position, cost, cell: map.cellAt(position) }
      return { position, cost, node: nodeQuery.idOf?.(node) }
    }
    return this.listed.get([version], () => field.listNodes().map(spotOf))
  }

  /** The cost from the start, or `Infinity` out of reach. */
  costAt(where: Endpoint): number {
    const survey = this.survey.catchUp()
    const end = survey.nodeQuery.locate(where, 'The point')
    if (!(survey.map instanceof World && isBesideWall(survey.map.state, end.point))) return survey.costOf(end)
    return survey.withSteps(() => survey.costOf(survey.locate(where, 'The point')))
  }

  /** The route from the start. */
  routeTo(where: Endpoint): Route {
    return this.survey.withSteps(() => this.trace(where))
  }

  private trace(where: Endpoint): Route {
    const { survey } = this
    const goal = survey.locate(where, 'The goal')
    if (survey.costOf(goal) === Infinity) return missingRoute(this.explain(goal), survey.field.expanded)
    const nodePath = survey.pathFrom(goal.node)
    nodePath.reverse()
    return survey.routeAlong(nodePath, 0)
  }

  private explain(goal: End): Explanation {
    const { survey, maxCost } = this
    const [start] = survey.sources
    if (!survey.fits(start)) return explainEnd(survey.nodeQuery, 'start', start)
    if (maxCost === Infinity || !survey.fits(goal)) return explainGoal(survey.nodeQuery, start, start.node, goal)
    const ends = `from the start ${formatPoint(start.point)} to the goal ${formatPoint(goal.point)}`
    return { reason: 'too-deep', message: `No way that costs at most ${formatNumber(maxCost)} leads ${ends}.` }
  }
}
