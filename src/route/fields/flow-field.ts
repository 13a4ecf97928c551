import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { Latest } from '../../base/latest.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { NavGraph } from '../../nav/nav-graph.js'
import type { CellGrid } from '../../world/cell-grid.js'
import type { Floor } from '../../world/floor.js'
import type { Link } from '../../world/links.js'
import type { NodeId } from '../../world/node-table.js'
import { World } from '../../world/world.js'
import { movedOffWall } from '../beside-wall.js'
import { explainEnd, explainGoals, missingRoute } from '../explain.js'
import { isGraph } from '../graph.js'
import { QUERY_OPTIONS, type Query, type QueryOptions, readQuery } from '../options.js'
import { linkTaken } from '../queries/grid-path.js'
import type { End } from '../queries/nav-query.js'
import { checkNavigable, type Endpoint, locateGoals, type Navigable } from '../queries/node-query-of.js'
import { withCells } from '../query-cells.js'
import type { Route } from '../route.js'
import { stepInDoorway } from './doorway-step.js'
import { Survey } from './survey.js'

/** Where one step of a flow field leads. */
export interface NextPoint extends Point {
  /** On a graph: the node's id. */
  node?: NodeId
  /** If the step takes a link: its id. */
  link?: number
}

/**
 * Finds the cheapest way from everywhere to a goal, or to the cheapest to reach of a list of goals. The goals and
 * options are copied. Goals that are blocked, off the map or removed from a graph are left out.
 */
export function flowField(
  map: Navigable,
  goals: Endpoint | readonly Endpoint[],
  options: QueryOptions = {},
): FlowField {
  checkNavigable(map, 'flowField')
  return fieldFor(map, withCells(map, readQuery(options, QUERY_OPTIONS, 'flowField'), options), goals)
}

export function fieldFor(map: Navigable, query: Query, goals: Endpoint | readonly Endpoint[]): FlowField {
  return new FlowField(new Survey(map, query, { direction: 'backward' }, (nodeQuery) => locateGoals(nodeQuery, goals)))
}

/**
 * The ways to the nearest goal. After an edit of the map, its next use repairs what has changed, and `costs` is then a
 * new array. It searches again in full on a graph, after `defineTerrain`, where some ground costs nothing, and if more
 * than about one cost in 24 has changed.
 */
export class FlowField {
  private readonly laidOut = new Latest<Float64Array>()

  /** @internal */
  constructor(private readonly survey: Survey) {}

  /** Every cost, for a heat map: row by row, then by layer or floor. On a graph, in the order of `nodes()`. */
  get costs(): Float64Array {
    const survey = this.survey.catchUp()
    return this.laidOut.get([survey.version], () => costArray(survey))
  }

  /** The part of `costs` for one floor. */
  costsOn(floor: string): Float64Array {
    const { map } = this.survey
    if (!(map instanceof World) || map.floors.length === 0)
      throw new WayfolkError('unknown-floor', `This map has no floors, so none is ${describe(floor)}. Use costs.`)
    return partOnFloor(this.costs, map.state.floors, map.state.floorOf({ floor: String(floor) }))
  }

  /** The cost to the nearest goal, or `Infinity` if no way leads to one. */
  costAt(where: Endpoint): number {
    const survey = this.survey.catchUp()
    return survey.costOf(survey.locate(where, 'The point'))
  }

  /** The center of the next cell on the way, the next bend of a narrow door, or the next node. `undefined` on a goal, or if there is no way. */
  nextAt(where: Endpoint): NextPoint | undefined {
    return this.stepAt(where)?.to
  }

  /**
   * The unit vector from the cell's center or the door's last bend to `nextAt`, or `undefined` as there.
   * It is zero for a step that lies in no direction, such as a teleport or a link to another floor.
   */
  directionAt(where: Endpoint): Point | undefined {
    const step = this.stepAt(where)
    if (step === undefined) return undefined
    const { from, to } = step
    const length = from.floor !== to.floor || step.link?.kind === 'teleport' ? 0 : distanceBetween(from, to)
    const share = (change: number): number => (length > 0 ? change / length : 0)
    const direction: Point = { x: share(to.x - from.x), y: share(to.y - from.y) }
    if (to.z !== undefined) direction.z = share(to.z - (from.z ?? 0))
    return direction
  }

  /** The route to the nearest goal. */
  routeFrom(where: Endpoint): Route {
    const survey = this.survey.catchUp()
    const { nodeQuery: nav, sources: goals } = survey
    const start = survey.locate(where, 'The start')
    if (survey.costOf(start) === Infinity) {
      const why = survey.fits(start) ? explainGoals(nav, start, start.node, goals) : explainEnd(nav, 'start', start)
      return missingRoute(why, survey.field.expanded)
    }
    const nodePath = survey.pathFrom(start.node)
    const end = nodePath.items[nodePath.length - 1]
    const goalIndex = goals.findIndex(({ node }) => node === end)
    return survey.routeAlong(nodePath, goalIndex)
  }

  private stepAt(where: Endpoint): { from: Point; to: NextPoint; link?: Link } | undefined {
    const survey = this.survey.catchUp()
    const { nodeQuery } = survey
    const { graph } = nodeQuery
    const start = nodeQuery.locate(where, 'The point')
    const next = survey.costOf(start) < Infinity ? survey.field.parentOf(start.node) : -1
    const inDoorway = graph instanceof NavGraph ? stepInDoorway(graph, survey.field, start) : undefined
    if (inDoorway !== undefined) return inDoorway
    if (next < 0) return stepOffWall(survey, start)
    const link = graph instanceof NavGraph ? linkTaken(graph, start.node, next)?.link : undefined
    const to: NextPoint = nodeQuery.positionOf(next)
    if (nodeQuery.idOf !== undefined) to.node = nodeQuery.idOf(next)
    if (link !== undefined) to.link = link.id
    return { from: nodeQuery.positionOf(start.node), to, link }
  }
}

/** From a free point in a cell that a polygon partly covers, the first step is to a whole cell. */
function stepOffWall(survey: Survey, start: End): { from: Point; to: Point } | undefined {
  const moved = movedOffWall(survey.nodeQuery, start)
  if (moved === start || survey.costOf(moved) === Infinity) return undefined
  return { from: start.point, to: survey.nodeQuery.positionOf(moved.node) }
}

const cellCount = ({ columns, rows, layers }: CellGrid): number => columns * rows * Math.max(1, layers)

/** Lays a field's costs out for the user: row by row without the border, layer by layer and floor by floor. */
function costArray({ map, nodeQuery, field }: Survey): Float64Array {
  if (isGraph(map)) return Float64Array.from(map.nodes(), ({ id }) => field.costOf(nodeQuery.locate(id, 'A node').node))
  const { floors } = map.state
  const costs = new Float64Array(floors.reduce((sum, { grid }) => sum + cellCount(grid), 0))
  let [at, firstNode] = [0, 0]
  for (const { grid } of floors) {
    grid.forEachRow(grid.wholeBox(), (first, end) => {
      costs.set(field.costs.subarray(firstNode + first, firstNode + end), at)
      at += end - first
    })
    firstNode += grid.length
  }
  return costs
}

function partOnFloor(costs: Float64Array, floors: readonly Floor[], floor: Floor): Float64Array {
  const start = floors.slice(0, floors.indexOf(floor)).reduce((sum, { grid }) => sum + cellCount(grid), 0)
  return costs.subarray(start, start + cellCount(floor.grid))
}
