/** The route that a visitor is shown: squarely through each door, and down the middle of what lies between. */
import { distanceBetween, goesStraight, lengthOf, type Point } from '../geometry/point.js'
import type { Area } from '../mind/layout/areas/area.js'
import { obeysOneWaySteps } from '../nav/walls/segment-cost.js'
import type { FoundRoute } from '../route/route.js'
import type { Leg } from '../search/core/search.js'
import { type Building, type Foothold, outwardOf, SINGLE_DOOR } from './building.js'
import { chooseWay, type Stop, type WayRequest } from './choose-way.js'
import { middleLine, stepOut } from './middle-line.js'

/** `undefined` if the layout knows of no way. */
export function visitorRoute(building: Building, request: WayRequest): FoundRoute | undefined {
  const { stops, expanded } = chooseWay(building, request)
  if (stops === undefined) return undefined
  const [points, legs]: [Point[], Leg[]] = [[], []]
  let [length, cost, first] = [0, 0, 0]
  for (const [at, { ride, goal }] of stops.entries()) {
    if (ride === undefined && goal === undefined) continue
    const end = ride === undefined ? stops[at] : (building.footingAt(ride.from) as Foothold)
    const walked = lineThrough(building, [...stops.slice(first, at), { area: end.area, position: end.position }])
    if (walked === undefined) return undefined
    const line = withoutRepeats([stops[first].ride?.to ?? [], walked, ride?.from ?? []].flat())
    const floor = building.world.state.floorOf(line[0])
    // A layout knows nothing of one-way steps.
    if (line.some((point, index) => index > 0 && !obeysOneWaySteps(floor, request.filter, line[index - 1], point)))
      return undefined
    if (line.length > 1) legs.push({ start: points.length, end: points.length + line.length - 1, mode: 'walk' })
    points.push(...line.map((point) => ({ ...point })))
    if (ride !== undefined)
      legs.push({ start: points.length - 1, end: points.length, mode: ride.link.kind, link: ride.link.id })
    length += lengthOf(line)
    cost += costAlong(building, line) + (ride?.cost ?? 0)
    first = at
  }
  const goalIndex = stops[first].goal as number
  return { status: 'found', points, legs, length, cost, goalIndex, startMoved: false, expanded }
}

/** For stops on one floor. */
function lineThrough(building: Building, stops: readonly Stop[]): Point[] | undefined {
  const line = [stops[0].position]
  let areas = [stops[0].area]
  const goTo = (end: Point): boolean => {
    const stretch = middleLine(building, areas, line[line.length - 1], end)
    line.push(...(stretch?.slice(1) ?? []))
    return stretch !== undefined
  }
  for (const { area, passage, position } of stops.slice(1, -1)) {
    const before = areas[areas.length - 1]
    const isNarrow = passage !== undefined && passage.point.width <= SINGLE_DOOR * building.meter
    if (!isNarrow || !(passage.point.kind === 'doorway' || building.isDoor(passage))) {
      areas.push(area)
      continue
    }
    const outside = (side: Area, other: Area): Foothold => {
      const spot = stepOut(building, position, outwardOf(passage, other), passage.depth)
      const found = building.layout.areaAt(spot)
      return found && building.roomOf(side).includes(found) ? { area: found, position: spot } : { area: side, position }
    }
    const [front, back] = [outside(before, area), outside(area, before)]
    areas.push(front.area)
    if (!goTo(front.position)) return undefined
    line.push(position, back.position)
    areas = [back.area, area]
  }
  return goTo(stops[stops.length - 1].position) ? line : undefined
}

/** Without the points at which it does not turn. */
function withoutRepeats(line: readonly Point[]): Point[] {
  const distinct = line.filter((point, at) => at === 0 || distanceBetween(line[at - 1], point) > 0)
  const isTurn = (point: Point, at: number): boolean =>
    at === 0 || at === distinct.length - 1 || !goesStraight(distinct[at - 1], point, distinct[at + 1])
  return distinct.filter(isTurn)
}

/** By the terrain of each area that it passes. */
function costAlong({ layout }: Building, line: readonly Point[]): number {
  let cost = 0
  for (let at = 1; at < line.length; at++) {
    const passed = layout.areasAlong(line[at - 1], line[at])
    if (passed.length === 0) cost += distanceBetween(line[at - 1], line[at])
    for (const [index, { area, point }] of passed.entries())
      cost += area.cost * distanceBetween(index === 0 ? line[at - 1] : point, passed[index + 1]?.point ?? line[at])
  }
  return cost
}
