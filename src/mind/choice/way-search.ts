/**
 * One A* runs backward from the goals over the passages, and on for a while after it has met the start. That gives the best
 * way on from every passage that lies on a way not much longer than the best.
 * A way never turns back through the passage that it came in by, so dead ends drop out by themselves.
 * On a trip by regions, it weighs ways against each other only round the start. Beyond, each passage leads one way: the better.
 */

import { hypot, square, squaredHypot } from '../../base/math.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Area } from '../layout/areas/area.js'
import type { RegionAtlas } from '../regions/region.js'
import type { AreaGroup } from '../regions/region-layout.js'
import { WORK, work } from '../work.js'
import type { AreaLinks } from './area-links.js'
import { Exit, type PassageGraph, type SearchArea } from './passage-graph.js'
import type { Task, Weighing } from './task.js'

/** A crossing whose length takes lines of sight to find. It waits in the queue, as if it were straight, until it matters. */
interface PendingCrossing {
  /** `undefined` for the start. */
  readonly entry: Exit | undefined
  readonly exit: Exit
}

/** The search back from the goals takes this many steps for each area that is flooded from the start. */
const EXPANSIONS_PER_FLOODED = 64

export class WaySearch {
  /** The most that a way may cost and still be considered. */
  limit = Infinity
  /** The length of the crossing from the start, for each exit of its area that may lie within the limit. */
  readonly firstLengths = new Map<Exit, number>()
  readonly startRoom: SearchArea
  private readonly number: number
  /** The queue holds indices into the first of these, and complements of indices into the second. */
  private readonly reached: Exit[] = []
  private readonly crossings: PendingCrossing[] = []
  private readonly byLinks: ReturnType<AreaLinks['boundsFrom']>
  private readonly longestSwim: number
  /** What has been taken from the queue, until it is dealt with. */
  private item: number | undefined = undefined
  /** The areas that the start leads to, as far as they have been flooded, and the next of them while that matters. */
  private readonly ahead: Set<Area>
  private readonly flood: Iterator<Area, undefined>
  private frontier: Area | undefined
  private expansions = 0
  /** The start's region, if only the best ways matter outside it. */
  private readonly home: AreaGroup | undefined
  /** In world units: ways within this of the start count as inside its region. */
  private readonly homeReach: number

  constructor(
    private readonly graph: PassageGraph,
    readonly task: Task,
    private readonly weighing: Weighing,
  ) {
    this.number = ++graph.searches
    this.startRoom = graph.roomOf(task.start.area)
    this.longestSwim = task.swim?.distance ?? Infinity
    this.byLinks = task.links.boundsFrom(task.start.point, weighing.leastRate)
    this.home = weighing.turnsAt === 'each fork' ? undefined : task.regions?.groupOf(task.start.area)
    this.homeReach = weighing.slackFor(Infinity) / 2
    this.ahead = new Set([task.start.area])
    this.flood = this.ahead.values()
    this.frontier = this.flood.next().value
    graph.open.size = 0
    task.goals.forEach((spot, goal) => {
      if (spot !== undefined) this.improve(new Exit(graph.roomOf(spot.area), spot.point, { goal }), 0, undefined, 0)
    })
  }

  /** Returns whether there is more to do. */
  step(): boolean {
    const { open } = this.graph
    if (this.item === undefined && (open.size === 0 || open.topKey > this.limit)) return false
    if (this.home === undefined && this.expansions > EXPANSIONS_PER_FLOODED * this.ahead.size && this.isShutIn())
      return false
    const item = this.item ?? open.pop()
    this.item = item
    if (item < 0) this.measure(this.crossings[~item])
    else if (this.reached[item].doneIn !== this.number) this.expand(this.reached[item])
    this.item = undefined
    return true
  }

  /** The exits of an area from which the best way on is known. */
  exitsOf(room: SearchArea): readonly Exit[] {
    const exits: Exit[] = []
    for (let exit = room.seenIn === this.number ? room.lastDone : undefined; exit !== undefined; exit = exit.doneBefore)
      exits.push(exit)
    return exits.reverse()
  }

  /** For a trip by regions. */
  regionOf(room: SearchArea): AreaGroup {
    room.region ??= (this.task.regions as RegionAtlas).groupOf(room.area)
    return room.region
  }

  /** What it costs to go so far through an exit's area, and from the exit to the goal. */
  costVia({ room, swum, cost }: Exit, length: number): number {
    return room.isWater && swum + length > this.longestSwim ? Infinity : cost + room.toll + room.rate * length
  }

  /** Floods one more area from the start. Without that, a start in a closed yard would have the whole world built. */
  private isShutIn(): boolean {
    const { frontier, ahead, task } = this
    if (frontier === undefined) return false
    const mayLeadOn = task.goals.some((goal) => goal?.area === frontier) || task.links.leadOutOf(frontier)
    for (const { sides } of frontier.passages) ahead.add(sides[0]).add(sides[1])
    this.frontier = mayLeadOn ? undefined : this.flood.next().value
    return !mayLeadOn && this.frontier === undefined
  }

  private expand(exit: Exit): void {
    const { room, area, index } = exit
    const { number, task } = this
    const entries = this.graph.entriesOf(room)
    const isDeadEnd = index >= 0 && entries.length === 1
    if (isDeadEnd && area !== task.start.area && task.links.isEmpty) return
    if (room.seenIn !== number) this.enter(room)
    if (this.isNeedless(exit)) return
    const lengths = index < 0 || isDeadEnd || room.oneWay ? undefined : room.lengths
    exit.doneIn = number
    exit.doneBefore = room.lastDone
    room.lastDone = exit
    this.expansions++
    work.done += WORK.node * (entries.length + 4)
    const row = index * entries.length
    const { passageCost, start } = task
    const base = exit.cost + passageCost + room.toll
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at]
      if (at === index || entry.doneIn === number || this.isNeedless(entry)) continue
      if (lengths === undefined) this.putOff(entry, exit)
      else {
        const cost = base + room.rate * lengths[row + at]
        if (entry.reachedIn !== number || cost < entry.cost) this.improve(entry, cost, exit, lengths[row + at])
      }
    }
    for (const entry of room.leaps) this.putOff(entry, exit)
    if (area === start.area) this.putOff(undefined, exit)
  }

  /** Whether its passage leads sooner to the goal in the other direction, far from where ways are weighed. */
  private isNeedless({ reverse, room, x, y }: Exit): boolean {
    if (this.home === undefined || reverse?.doneIn !== this.number) return false
    const { point } = this.task.start
    return (
      this.regionOf(room) !== this.home &&
      squaredHypot(x - point.x, y - point.y) > square(this.homeReach) &&
      !(room.oneWay || reverse.room.oneWay || reverse.room.isWater || room.isWater)
    )
  }

  private enter(room: SearchArea): void {
    const { isPlain, rateOf, tollOf } = this.weighing
    if (isPlain) room.plainRate ||= rateOf(room.area)
    room.rate = isPlain ? room.plainRate : rateOf(room.area)
    room.toll = isPlain ? 0 : tollOf(room.area)
    room.isWater = this.task.swim?.isWater(room.area) ?? false
    room.lastDone = undefined
    if (!this.task.links.isEmpty || room.leaps.length > 0)
      room.leaps = this.task.links
        .into(room.area)
        .map((leap) => new Exit(this.graph.roomOf(leap.from.area), leap.from.point, { leap }))
    room.seenIn = this.number
  }

  private putOff(entry: Exit | undefined, exit: Exit): void {
    const least = exit.cost + exit.room.rate * distanceBetween(this.pointAfter(entry), exit.point)
    this.graph.open.push(-this.crossings.push({ entry, exit }), least + (entry ? this.estimateTo(entry) : 0))
  }

  private measure({ entry, exit }: PendingCrossing): void {
    if (entry?.doneIn === this.number) return
    const { length } = exit.room.cross(this.pointAfter(entry), exit.point)
    const cost = this.costVia(exit, length)
    work.done += WORK.probe
    if (entry !== undefined) this.improve(entry, cost + (entry.leap?.link.cost ?? this.task.passageCost), exit, length)
    else {
      this.firstLengths.set(exit, length)
      this.limit = Math.min(this.limit, cost + this.weighing.slackFor(cost))
    }
  }

  private pointAfter(entry: Exit | undefined): Point {
    return entry === undefined ? this.task.start.point : (entry.leap?.to.point ?? entry.point)
  }

  private estimateTo({ x, y }: Exit): number {
    const { point } = this.task.start
    const { leastCost, leastRate } = this.byLinks
    const distance = hypot(x - point.x, y - point.y)
    return Math.max(leastRate * distance, Math.min(this.weighing.leastRate * distance, leastCost))
  }

  private improve(exit: Exit, cost: number, next: Exit | undefined, onward: number): void {
    const swum = next?.room.isWater ? next.swum + onward : 0
    const isNew = exit.reachedIn !== this.number
    if (!(cost < (isNew ? Infinity : exit.cost)) || swum > this.longestSwim) return
    if (isNew) exit.id = this.reached.push(exit) - 1
    exit.reachedIn = this.number
    exit.cost = cost
    exit.next = next
    exit.onward = onward
    exit.swum = swum
    this.graph.open.push(exit.id, cost + this.estimateTo(exit))
  }
}
