/**
 * One A* runs backward from the goals over the passages, and on for a while after it has met the start. That gives the best
 * way on from every passage that lies on a way not much longer than the best.
 * A way never turns back through the passage that it came in by, so dead ends drop out by themselves.
 */
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Area } from '../layout/layout.js'
import { Exit, type PassageGraph, type Room } from './passage-graph.js'
import type { Task, Weighing } from './task.js'

/** A crossing whose length takes lines of sight to find. It waits in the queue, as if it were straight, until it matters. */
interface PendingCrossing {
  /** `undefined` for the start. */
  readonly entry: Exit | undefined
  readonly exit: Exit
}

export class WaySearch {
  /** The most that a way may cost and still be considered. */
  limit = Infinity
  /** The length of the crossing from the start, for each exit of its area that may lie within the limit. */
  readonly firstLengths = new Map<Exit, number>()
  private readonly number: number
  /** The queue holds indices into the first of these, and complements of indices into the second. */
  private readonly reached: Exit[] = []
  private readonly crossings: PendingCrossing[] = []
  private readonly leapsInto = new Map<Area, Exit[]>()
  private readonly aim: number
  private readonly longestSwim: number

  constructor(
    private readonly graph: PassageGraph,
    readonly task: Task,
    private readonly weighing: Weighing,
  ) {
    this.number = ++graph.searches
    this.longestSwim = task.swim?.distance ?? Infinity
    // A link may be shorter than the straight line.
    this.aim = task.leaps.length > 0 ? 0 : weighing.leastRate
    graph.open.size = 0
    for (const leap of task.leaps) {
      const others = this.leapsInto.get(leap.to.area) ?? []
      others.push(new Exit(graph.roomOf(leap.from.area), leap.from.point, { leap }))
      this.leapsInto.set(leap.to.area, others)
    }
    task.goals.forEach((spot, goal) => {
      if (spot !== undefined) this.improve(new Exit(graph.roomOf(spot.area), spot.point, { goal }), 0, undefined, 0)
    })
  }

  run(): this {
    const { open } = this.graph
    while (open.size > 0 && open.topKey <= this.limit) {
      const item = open.pop()
      if (item < 0) this.measure(this.crossings[~item])
      else if (this.reached[item].doneIn !== this.number) this.expand(this.reached[item])
    }
    return this
  }

  /** The exits of an area from which the best way on is known. */
  exitsOf(area: Area): readonly Exit[] {
    const room = this.graph.roomOf(area)
    return room.seenIn === this.number ? room.done : []
  }

  /** What it costs to go so far through an exit's area, and from the exit to the goal. */
  costVia({ room, swum, cost }: Exit, length: number): number {
    return room.isWater && swum + length > this.longestSwim ? Infinity : cost + room.rate * length
  }

  private expand(exit: Exit): void {
    const { room, area, index } = exit
    const { number, task, leapsInto } = this
    if (room.seenIn !== number) this.enter(room)
    exit.doneIn = number
    room.done.push(exit)
    const entries = this.graph.entriesOf(room)
    const lengths = index < 0 || room.isDeadEnd ? undefined : area.lengths
    const row = index * entries.length
    const { passageCost, start } = task
    const base = exit.cost + passageCost
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at]
      if (at === index || entry.doneIn === number) continue
      if (entry.room.isDeadEnd && entry.area !== start.area && !leapsInto.has(entry.area)) continue
      if (lengths === undefined) this.putOff(entry, exit)
      else {
        const cost = base + room.rate * lengths[row + at]
        if (entry.reachedIn !== number || cost < entry.cost) this.improve(entry, cost, exit, lengths[row + at])
      }
    }
    if (leapsInto.size > 0) for (const entry of leapsInto.get(area) ?? []) this.putOff(entry, exit)
    if (area === start.area) this.putOff(undefined, exit)
  }

  private enter(room: Room): void {
    room.seenIn = this.number
    room.rate = this.weighing.rateOf(room.area)
    room.isWater = this.task.swim?.isWater(room.area) ?? false
    room.done = []
  }

  private putOff(entry: Exit | undefined, exit: Exit): void {
    const least = exit.cost + exit.room.rate * distanceBetween(this.pointAfter(entry), exit.point)
    this.graph.open.push(-this.crossings.push({ entry, exit }), least + (entry ? this.estimateTo(entry) : 0))
  }

  private measure({ entry, exit }: PendingCrossing): void {
    if (entry?.doneIn === this.number) return
    const { length } = exit.area.cross(this.pointAfter(entry), exit.point)
    const cost = this.costVia(exit, length)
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
    return this.aim * Math.sqrt((x - point.x) ** 2 + (y - point.y) ** 2)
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
