import type { IntList } from '../../base/arrays.js'
import { lengthOf, type Point } from '../../geometry/point.js'
import { extendWay } from '../../nav/grid/grid-lines.js'
import { SquareGrid } from '../../nav/grid/square-grid.js'
import type { GridLink } from '../../nav/grid-links.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { Path } from '../../search/core/search.js'
import { cellsOfRuns, cornersOf, costOfRuns } from '../../search/grid/corners.js'
import type { Vector } from '../../world/lattice.js'
import type { Query } from '../options.js'
import { smoothRoute, turningPoints } from '../smooth.js'
import { SegmentPricer } from './segment-pricer.js'

/** Lists and measures the walks and links along some nodes. On squares, two nodes in a row may be an open way apart. */
export function gridPath(graph: NavGraph, { items, length: count }: IntList, query: Query): Path {
  const path: Path = { points: [], legs: [], length: 0, cost: 0 }
  /** The first point of the walk that is under way. A doorway is a part of it. */
  let start = 0
  const walkOn = (points: readonly Point[]): void => {
    for (const point of points.slice(1)) extendWay(path.points, { ...point }, start)
  }
  for (let from = 0, to = 0; from < count; from = ++to) {
    let taken: GridLink | undefined
    if (graph.links.leaving.size === 0) to = count - 1
    for (; to + 1 < count; to++) {
      taken = linkTaken(graph, items[to], items[to + 1])
      if (taken !== undefined) break
    }
    const level = graph.levelOf(items[from])
    const nodes = items.subarray(from, to + 1)
    const cells = level === 0 ? nodes : nodes.map((node) => node - graph.firstNodes[level])
    const { points, length, cost } = walkAlong(graph, level, cells, query)
    if (path.points.length === 0) path.points = points
    else if (path.points.length === start) path.points = path.points.concat(points)
    else walkOn(points)
    if (taken?.doorway !== undefined) {
      walkOn(taken.doorway.points)
      path.length += lengthOf(taken.doorway.points)
    } else {
      const end = path.points.length - 1
      if (end > start || (start === 0 && taken === undefined)) path.legs.push({ start, end, mode: 'walk' })
      if (taken?.link) path.legs.push({ start: end, end: end + 1, mode: taken.link.kind, link: taken.link.id })
      start = end + 1
    }
    path.length += length
    path.cost += cost + (taken === undefined ? 0 : taken.cost + (query.extraCost?.(taken.to) ?? 0))
  }
  return path
}

/** The cheapest link from one node to the next, unless a step there costs no more. */
export function linkTaken(graph: NavGraph, from: number, to: number): GridLink | undefined {
  const link = graph.links.between(from, to)
  return link !== undefined && link.cost < graph.costOfStep(from, to) ? link : undefined
}

/** The walk through some cells of one floor, straightened if the query asks for that. */
function walkAlong(graph: NavGraph, level: number, cells: Int32Array, query: Query): Omit<Path, 'legs'> {
  const walkable = graph.gridAt(level)
  const { floor, grid } = walkable
  const { frame } = floor
  const { lowest, highest } = graph.ranges[level]
  const { costs } = graph.filter
  const { extraCost } = query
  const isEven = lowest === highest && extraCost === undefined
  const lengthOfAll = (points: readonly Point[]): number =>
    lengthOf(points.map(({ x, y, z = 0 }) => frame.stretch({ x, y, z })))
  const runs = walkable instanceof SquareGrid ? cornersOf(cells, grid.stride, walkable.rule) : undefined
  const centers = runs ? undefined : Array.from(cells, (cell) => frame.lattice.centerOf(grid.cellOf(cell)))
  let corners = runs?.corners ?? turningPoints(centers as Vector[])
  let length = runs?.length ?? lengthOfAll(corners)
  let cost = length * lowest
  const extraAt = (cell: number): number => (extraCost?.(graph.firstNodes[level] + cell) ?? 0) / frame.cellSize
  const pricer = (): SegmentPricer => new SegmentPricer(walkable, costs, query.radius / frame.cellSize, extraAt)
  if (!isEven) cost = centers ? pricer().costOfSteps(centers) : costOfRuns(corners, grid, costs)
  if (runs && extraCost) for (const cell of cells.subarray(1)) cost += extraAt(cell)
  if (query.smooth && corners.length > 2) {
    const smoothed = smoothRoute(centers ?? cellsOfRuns(corners), pricer())
    corners = smoothed.corners
    length = lengthOfAll(corners)
    cost = isEven ? length * lowest : Math.min(cost, smoothed.cost)
  }
  const isAsGiven = runs !== undefined && frame.isIdentity && floor.name === undefined && !query.smooth
  const points = isAsGiven ? corners : corners.map(({ x, y, z }) => floor.labeled(frame.fromGrid(x, y, z)))
  return { points, length: length * frame.cellSize, cost: cost * frame.cellSize }
}
