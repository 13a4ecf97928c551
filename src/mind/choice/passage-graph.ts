/** A layout's passages in a form that is quick to search. It is filled in as searches reach it, and all minds share it. */
import { getOrAdd } from '../../base/maps.js'
import { MinHeap } from '../../base/min-heap.js'
import type { Point } from '../../geometry/point.js'
import { otherSide } from '../districts.js'
import type { Area, Passage } from '../layout/areas/area.js'
import type { Crossing } from '../layout/areas/ends.js'
import type { Layout } from '../layout/layout.js'
import type { AreaGroup } from '../regions/region-layout.js'
import type { AreaLink, Spot } from './area-links.js'
import { type OneWayGround, oneWayGroundOf } from './one-way-ground.js'
import type { WayStage } from './task.js'

/** A way out of an area: a passage in one direction, a leap or a goal. A search writes the best way on from it. */
export class Exit {
  readonly point: Spot['point']
  readonly area: Area
  readonly x: number
  readonly y: number
  readonly passage: Passage | undefined
  readonly leap: AreaLink | undefined
  readonly goal: number | undefined
  private knownIndex: number | undefined = undefined
  /** The numbers of the last searches that reached it and that finished it. The rest is valid for the former. */
  reachedIn = 0
  doneIn = 0
  id = 0
  cost = Infinity
  next: Exit | undefined = undefined
  /** In world units: of the crossing to `next`, and of the swim that starts with it. */
  onward = 0
  swum = 0
  /** The exit of its area that the search finished before it. */
  doneBefore: Exit | undefined = undefined
  /** That by the same passage in the other direction, once there is one. */
  reverse: Exit | undefined = undefined

  constructor(
    readonly room: SearchArea,
    point: Spot['point'],
    { passage, leap, goal }: Partial<WayStage>,
  ) {
    this.point = point
    this.area = room.area
    this.x = point.x
    this.y = point.y
    this.passage = passage
    this.leap = leap
    this.goal = goal
  }

  /** Of its passage among the area's, or -1 unless it lies at a passage's focal point. Reading it builds the area's neighbors. */
  get index(): number {
    this.knownIndex ??= this.point === this.passage?.point.position ? this.area.passages.indexOf(this.passage) : -1
    return this.knownIndex
  }
}

/** An area, with what one search knows of it. */
export class SearchArea {
  /** By passage: the neighbor's exit that leads in. Those for the parts of passages at one-way steps follow. */
  entries: Exit[] | undefined = undefined
  /** The number of the search that the rest is valid for. */
  seenIn = 0
  rate = 0
  toll = 0
  isWater = false
  /** The last of the exits from which the best way on is known. */
  lastDone: Exit | undefined = undefined
  /** The exits of other areas whose links lead in. */
  leaps: Exit[] = []
  /** Its rate for a character to whom nothing but shape and terrain matter, or 0 until one has asked. */
  plainRate = 0
  /** Once a trip by regions has asked. */
  region: AreaGroup | undefined = undefined
  private knownLengths: Float64Array | undefined = undefined
  private knownOneWay: OneWayGround | null | undefined = undefined

  constructor(readonly area: Area) {}

  /** Only if it has one-way steps. Its `lengths` then do not hold. */
  get oneWay(): OneWayGround | null {
    if (this.knownOneWay === undefined) this.knownOneWay = oneWayGroundOf(this.area) ?? null
    return this.knownOneWay
  }

  cross(from: Point, to: Point): Crossing {
    return (this.oneWay ?? this.area).cross(from, to)
  }

  get lengths(): Float64Array {
    this.knownLengths ??= this.area.lengths
    return this.knownLengths
  }
}

export class PassageGraph {
  readonly open = new MinHeap()
  /** How many searches have begun. */
  searches = 0
  private readonly rooms = new Map<Area, SearchArea>()

  constructor(readonly version: number) {}

  roomOf(area: Area): SearchArea {
    return getOrAdd(this.rooms, area, () => new SearchArea(area))
  }

  entriesOf(room: SearchArea): Exit[] {
    if (room.entries !== undefined) return room.entries
    const { area, oneWay } = room
    const entryAt = (passage: Passage, point: Point): Exit =>
      new Exit(this.roomOf(otherSide(passage, area)), point, { passage })
    room.entries = [
      ...area.passages.map((passage) => entryAt(passage, passage.point.position)),
      ...area.passages.flatMap((passage) => oneWay?.partsOf(passage).map((point) => entryAt(passage, point)) ?? []),
    ]
    for (const [at, passage] of area.passages.entries()) {
      const entry = room.entries[at]
      entry.reverse = entry.room.entries?.find(({ point }) => point === passage.point.position)
      if (entry.reverse !== undefined) entry.reverse.reverse = entry
    }
    return room.entries
  }
}

/** Lends a layout's graph. Another search may start while one pauses, and then gets a graph of its own. */
export class SpareGraph {
  graph: PassageGraph | undefined = undefined

  constructor(private readonly layout: Layout) {}

  borrow(): PassageGraph {
    const { graph, layout } = this
    this.graph = undefined
    return graph?.version === layout.version ? graph : new PassageGraph(layout.version)
  }
}
