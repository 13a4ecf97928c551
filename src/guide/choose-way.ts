/** Chooses the passages and links of a trip, by A* over a layout. It keeps out of other people's rooms where it can. */
import { appendTo, getOrAdd } from '../base/maps.js'
import { distanceBetween, type Point } from '../geometry/point.js'
import { otherSide } from '../mind/districts.js'
import type { Area, Passage } from '../mind/layout/areas/area.js'
import { costRange, type QueryFilter } from '../nav/query-filter.js'
import type { Steps } from '../nav/search-graph.js'
import type { Link } from '../world/links.js'
import { type Building, type Foothold, isRoomLike } from './building.js'
import { cheapestPath } from './search.js'

/** In meters: the detour that is worth making to spare one door of a room with a name, of one without, and any door. */
const NAMED_ROOM_DOOR = 30
const UNNAMED_ROOM_DOOR = 15
const ANY_DOOR = 2
/** In meters: the same to keep a wheelchair out of a stairwell, whose landing may or may not be level. */
const STAIRWELL = 1000

/** A point that the way reaches, the area that it goes on in, and how it got into that. */
export interface Stop extends Foothold {
  readonly passage?: Passage
  readonly ride?: Ride
  readonly goal?: number
}

/** A link in one direction. */
export interface Ride {
  readonly link: Link
  readonly from: Point
  readonly to: Point
  readonly cost: number
}

export interface WayRequest {
  readonly start: Foothold
  /** A goal without a footing keeps its index. */
  readonly goals: readonly (Foothold | undefined)[]
  readonly filter: QueryFilter
  readonly isStepFree: boolean
}

export function chooseWay(building: Building, request: WayRequest): { stops: Stop[] | undefined; expanded: number } {
  const graph = new StopGraph(building, request)
  const isGoal = (node: number): boolean => graph.stops[node].goal !== undefined
  const { nodes, expanded } = cheapestPath(building.world, graph, 0, isGoal, (node) => graph.estimate(node))
  return { stops: nodes?.map((node) => graph.stops[node]), expanded }
}

/** Stops are numbered as the search comes to them. */
class StopGraph {
  readonly stops: Stop[]
  readonly nodeCount: number
  /** By the area that it leads into, and then by its passage, ride or goal. */
  private readonly numbers = new Map<Area, Map<unknown, number>>()
  private readonly ridesIn: (area: Area) => readonly Ride[]
  private readonly goals: readonly Stop[]
  private readonly tolls = new Map<Area, number>()
  /** By floor: where its rides begin. */
  private readonly boardings = new Map<string | undefined, Point[]>()
  /** The least that is left to pay on boarding any ride, and for a world unit of ground. */
  private readonly afterBoarding: number
  private readonly rate: number

  constructor(
    private readonly building: Building,
    private readonly request: WayRequest,
  ) {
    const { world, layout } = building
    const { start, filter } = request
    const rides = world.links
      .flatMap((link) => [
        { link, from: link.from, to: link.to, cost: filter.costOfLink(link, false) },
        { link, from: link.to, to: link.from, cost: filter.costOfLink(link, true) },
      ])
      .filter(({ cost }) => cost < Infinity)
    this.stops = [start]
    this.goals = request.goals.flatMap((footing, goal) => (footing === undefined ? [] : { ...footing, goal }))
    this.ridesIn = layout.byArea(
      rides,
      ({ from }) => from,
      (point) => building.footingAt(point)?.area,
    )
    for (const { from } of rides) appendTo(this.boardings, from.floor, from)
    this.rate = Math.min(...world.state.floors.map(({ grid }) => costRange(filter, grid.counts).lowest))
    this.afterBoarding = rides.reduce((least, { to, cost }) => Math.min(least, cost + this.directFrom(to)), Infinity)
    // No floor has more passages than radar points.
    const points = world.state.floors.map(
      ({ name }) => layout.radarAt({ x: 0, y: 0, floor: name }).lattice.shape.length,
    )
    this.nodeCount = 2 * points.reduce((sum, count) => sum + count) + rides.length + this.goals.length + 1
  }

  estimate(node: number): number {
    const { position } = this.stops[node]
    let least = this.directFrom(position)
    for (const boarding of this.boardings.get(position.floor) ?? [])
      least = Math.min(least, this.rate * distanceBetween(position, boarding) + this.afterBoarding)
    return least < Infinity ? least : 0
  }

  stepsFrom(node: number, steps: Steps): void {
    const { area, passage: entry } = this.stops[node]
    const add = (key: unknown, stop: Stop, end: Point, extra: number): void => {
      const known = getOrAdd(this.numbers, stop.area, () => new Map())
      const next = getOrAdd(known, key, () => this.stops.push(stop) - 1)
      steps.add(next, area.cost * this.lengthAcross(area, this.stops[node], end, stop.passage) + extra)
    }
    for (const goal of this.goals) if (goal.area === area) add(goal, goal, goal.position, 0)
    for (const passage of area.passages) {
      if (passage === entry || passage.isScrap) continue
      const stop = { area: otherSide(passage, area), position: passage.point.position, passage }
      add(passage, stop, stop.position, this.tollAt(passage))
    }
    for (const ride of this.ridesIn(area)) {
      const [near, far] = [ride.from, ride.to].map((point) => this.building.footingAt(point))
      if (near !== undefined && far !== undefined) add(ride, { ...far, ride }, near.position, ride.cost)
    }
  }

  private lengthAcross(area: Area, from: Stop, to: Point, exit: Passage | undefined): number {
    const { passages } = area
    if (from.passage === undefined || exit === undefined) return area.cross(from.position, to).length
    return area.lengths[passages.indexOf(from.passage) * passages.length + passages.indexOf(exit)]
  }

  private directFrom(point: Point): number {
    const onFloor = this.goals.filter(({ position }) => position.floor === point.floor)
    return Math.min(...onFloor.map(({ position }) => this.rate * distanceBetween(point, position)))
  }

  private tollAt(passage: Passage): number {
    const { building, tolls } = this
    if (!building.isDoor(passage)) return 0
    const [one, other] = passage.sides.map((area) => getOrAdd(tolls, area, () => this.tollOf(area)))
    return building.meter * (ANY_DOOR + one + other)
  }

  private tollOf(area: Area): number {
    const { building, request } = this
    const isEnd = area === request.start.area || this.goals.some((goal) => goal.area === area)
    if (isEnd || this.ridesIn(area).length > 0) return 0
    const places = building.placesOf(area).filter(({ kind }) => kind !== 'landmark')
    if (places.some(({ kind }) => kind === 'stairs')) return request.isStepFree ? STAIRWELL : UNNAMED_ROOM_DOOR
    if (area.kind === 'room') return places.length > 0 ? NAMED_ROOM_DOOR : UNNAMED_ROOM_DOOR
    const isLongRoom = places.length > 0 && isRoomLike(area) && area.passages.every((way) => building.isDoor(way))
    return isLongRoom ? NAMED_ROOM_DOOR : 0
  }
}
