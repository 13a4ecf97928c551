import { distanceBetween } from '../geometry/point.js'
import { PAINT, SIDES, TERRAINS } from '../world/change-log.js'
import type { Floor } from '../world/floor.js'
import { hasStandardCells } from '../world/read-polygons.js'
import { WALL } from '../world/terrain.js'
import type { WorldState } from '../world/world-state.js'
import { type Doorway, Doorways } from './grid/doorways.js'
import type { WalkableGrid } from './grid/walkable-grid.js'
import type { GridLink } from './grid-links.js'
import { type DoorwayLinks, type NavGraph, navGraphFor } from './nav-graph.js'
import type { QueryFilter } from './query-filter.js'
import { type Body, bodyOn, ONE_CELL, type Travel } from './travel.js'
import { costAlong, obeysOneWaySteps } from './walls/segment-cost.js'

/** The `NavGraph` of any world: one of polygons gets the doorways that its default cells lose. */
export function navGraphOf(state: WorldState, travel: Travel): NavGraph {
  const bodies = state.floors.map((floor): Body => {
    const body = bodyOn(floor, travel)
    if (body.footprint !== ONE_CELL || !hasStandardCells(floor)) return body
    return { ...body, doorwayRadius: travel.radius, key: `${body.rule} by doorways ${travel.radius}` }
  })
  return navGraphFor(state, travel, bodies, () => new PricedDoorways())
}

class PricedDoorways implements DoorwayLinks {
  #byDoorway = new Map<Doorway, GridLink[]>()

  get all(): GridLink[] {
    return [...this.#byDoorway.values()].flat()
  }

  attach(walkable: WalkableGrid): void {
    const { doorwayRadius } = walkable.body
    if (doorwayRadius !== undefined && walkable.filter.blocked[WALL])
      walkable.doorways = new Doorways(walkable, doorwayRadius)
  }

  /** Prices the doorways that are new, or whose ground may have changed. */
  catchUp(graph: NavGraph, version: number): boolean {
    const { state, filter } = graph
    const before = this.#byDoorway
    const after = new Map<Doorway, GridLink[]>()
    let isSame = true
    for (const [level, floor] of state.floors.entries()) {
      if (graph.bodies[level].doorwayRadius === undefined) continue
      const mayDiffer =
        state.changes.hasChanged(version, TERRAINS) || state.changes.hasChanged(version, PAINT | SIDES, floor.grid)
      for (const doorway of graph.gridAt(level).doorways?.all ?? []) {
        const known = before.get(doorway)
        const links = known && !mayDiffer ? known : linksOfDoorway(doorway, floor, graph.firstNodes[level], filter)
        isSame &&= links.every(({ cost }, at) => cost === known?.[at].cost)
        after.set(doorway, links)
      }
    }
    this.#byDoorway = after
    return !isSame || after.size !== before.size
  }
}

/** A doorway in the directions that one-way steps allow, at the cost of the ground under it. `first` is its floor's first node. */
function linksOfDoorway(doorway: Doorway, floor: Floor, first: number, filter: QueryFilter): GridLink[] {
  const ahead = doorway.points.map((point) => floor.labeled({ ...point }))
  const nodes = doorway.cells.map((cell) => first + cell)
  const ends = [first + doorway.from, first + doorway.to]
  return [ahead, ahead.toReversed()].map((points, back) => {
    let cost = 0
    for (let at = 1; at < points.length; at++) {
      const [from, to] = [points[at - 1], points[at]]
      cost += obeysOneWaySteps(floor, filter, from, to)
        ? distanceBetween(from, to) * costAlong(floor, filter, from, to)
        : Infinity
    }
    return { link: undefined, doorway: { points, nodes }, from: ends[back], to: ends[1 - back], cost }
  })
}
