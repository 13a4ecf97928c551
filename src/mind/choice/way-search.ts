/**
 * Finds ways through a layout's areas. One A* runs backward from the goals over the passages, and on for a while after it
 * has met the start. That gives the best way on from every passage nearby, and so one way for each choice at the first fork.
 * A way never turns back through the passage that it came in by, so dead ends drop out by themselves.
 */
import { MinHeap } from '../../base/min-heap.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Link } from '../../world/links.js'
import { otherSide } from '../districts.js'
import type { Area, Layout, Passage } from '../layout/layout.js'

/** A point in an area. */
export interface Spot {
  readonly point: Point
  readonly area: Area
}

/** A link in one direction. */
export interface Leap {
  readonly link: Link
  readonly from: Spot
  readonly to: Spot
}

/** The crossing of an area to a point: a passage, the start of a leap, or a goal. */
export interface Stage extends Spot {
  readonly length: number
  readonly passage?: Passage
  readonly leap?: Leap
  readonly goal?: number
}

export interface Task {
  readonly layout: Layout
  readonly start: Spot
  /** `undefined` for a goal that lies in no area. */
  readonly goals: readonly (Spot | undefined)[]
  readonly leaps: readonly Leap[]
  /** In world units: what each passage adds to a way's sensed length. */
  readonly passageCost: number
  /** The longest stretch that can be swum, and where. */
  readonly swim: { readonly distance: number; isWater(area: Area): boolean } | undefined
}

/** How one search weighs the ways. */
export interface Weighing {
  rateOf(area: Area): number
  /** No rate is below this. */
  readonly leastRate: number
  /** How much longer than the best a way may seem and still be considered. */
  slackFor(best: number): number
}

/** A place on a way, with the best way on from it. */
interface Node extends Omit<Stage, 'length'> {
  readonly id: number
  cost: number
  next: Node | undefined
  /** Of the crossing to `next`, and of the swim that starts with it. */
  onward: number
  swum: number
  isDone: boolean
}

/** The ways in order of their first fork's passages. Each is a list of stages that ends at a goal. */
export function findWays(task: Task, weighing: Weighing): Stage[][] {
  const search = new WaySearch(task, weighing)
  search.run()
  return search.waysAtFirstFork()
}

class WaySearch {
  /** By id: each passage for both directions, then the leaps, then the goals. A node's `area` is the one before it. */
  private readonly nodes: (Node | undefined)[]
  private readonly firstLeap: number
  private readonly open = new MinHeap()
  private readonly done: Node[] = []
  private readonly leapsInto = new Map<Area, number[]>()
  private readonly aim: number
  private limit = Infinity

  constructor(
    private readonly task: Task,
    private readonly weighing: Weighing,
  ) {
    const { layout, leaps, goals } = task
    this.firstLeap = 2 * layout.passageCapacity
    this.nodes = new Array(this.firstLeap + leaps.length + goals.length)
    // A link may be shorter than the straight line.
    this.aim = leaps.length > 0 ? 0 : weighing.leastRate
    leaps.forEach(({ to }, at) => {
      this.leapsInto.set(to.area, [...(this.leapsInto.get(to.area) ?? []), at])
    })
    goals.forEach((spot, goal) => {
      if (spot !== undefined)
        this.improve(this.add(this.firstLeap + leaps.length + goal, spot, { goal }), 0, undefined, 0, 0)
    })
  }

  run(): void {
    const { open, task, weighing } = this
    while (open.size > 0 && open.topKey <= this.limit) {
      const node = this.nodes[open.pop()] as Node
      if (node.isDone) continue
      node.isDone = true
      this.done.push(node)
      if (node.area === task.start.area) {
        const cost = node.cost + this.costOfCrossing(node, node.area.cross(task.start.point, node.point).length)
        this.limit = Math.min(this.limit, cost + weighing.slackFor(cost))
      }
      this.expand(node)
    }
  }

  /** Goes on from the start for as long as there is only one way. */
  waysAtFirstFork(): Stage[][] {
    const { start } = this.task
    const byArea = new Map<Area, Node[]>()
    for (const node of this.done) {
      const known = byArea.get(node.area)
      if (known === undefined) byArea.set(node.area, [node])
      else known.push(node)
    }
    const forced: Stage[] = []
    const passed = new Set([start.area])
    for (let here = start, cost = 0, came: Passage | undefined; ; ) {
      const options = (byArea.get(here.area) ?? []).flatMap((node) => {
        if (node.passage !== undefined && node.passage === came) return []
        const length = lengthWithin(here.area, came, here.point, node)
        const total = cost + this.costOfCrossing(node, length) + node.cost
        return total <= this.limit * (1 + 1e-9) && total < Infinity ? [{ node, length, total }] : []
      })
      const least = Math.min(...options.map(({ total }) => total))
      const ways = options.filter(({ node, total }) => total === least || !comesBack(node, passed))
      if (ways.length !== 1 || ways[0].node.next === undefined)
        return ways.map(({ node, length }) => [...forced, ...stagesFrom(node, length)])
      const [{ node, length, total }] = ways
      forced.push(stageOf(node, length))
      came = node.passage
      here = node.leap?.to ?? { point: node.point, area: (node.next as Node).area }
      cost = total - node.cost + (node.leap?.link.cost ?? this.task.passageCost)
      passed.add(here.area)
    }
  }

  private expand(node: Node): void {
    const { area, passage: exit } = node
    const { passages } = area
    const { passageCost, leaps } = this.task
    const rate = this.weighing.rateOf(area)
    const row = exit === undefined ? -1 : passages.indexOf(exit) * passages.length
    const lengths = exit === undefined || passages.length === 1 ? undefined : area.lengths
    const isWater = this.task.swim?.isWater(area) ?? false
    for (let at = 0; at < passages.length; at++) {
      const passage = passages[at]
      const id = 2 * passage.slot + (passage.sides[0] === area ? 0 : 1)
      if (passage === exit || this.nodes[id]?.isDone) continue
      const before = otherSide(passage, area)
      if (before.passages.length === 1 && before !== this.task.start.area && !this.leapsInto.has(before)) continue
      const length = lengths?.[row + at] ?? area.cross(passage.point.position, node.point).length
      const entry = this.nodes[id] ?? this.add(id, { point: passage.point.position, area: before }, { passage })
      this.improve(entry, node.cost + rate * length + passageCost, node, length, isWater ? node.swum + length : 0)
    }
    for (const at of this.leapsInto.get(area) ?? []) {
      const leap = leaps[at]
      const { length } = area.cross(leap.to.point, node.point)
      const entry = this.nodes[this.firstLeap + at] ?? this.add(this.firstLeap + at, leap.from, { leap })
      this.improve(entry, node.cost + rate * length + leap.link.cost, node, length, isWater ? node.swum + length : 0)
    }
  }

  private costOfCrossing({ area, swum }: Node, length: number): number {
    const { swim } = this.task
    return swim?.isWater(area) && swum + length > swim.distance ? Infinity : length * this.weighing.rateOf(area)
  }

  private add(id: number, { point, area }: Spot, { passage, leap, goal }: Partial<Stage>): Node {
    const node = {
      id,
      point,
      area,
      passage,
      leap,
      goal,
      cost: Infinity,
      next: undefined,
      onward: 0,
      swum: 0,
      isDone: false,
    }
    this.nodes[id] = node
    return node
  }

  private improve(node: Node, cost: number, next: Node | undefined, onward: number, swum: number): void {
    if (!(cost < node.cost) || node.isDone || swum > (this.task.swim?.distance ?? Infinity)) return
    node.cost = cost
    node.next = next
    node.onward = onward
    node.swum = swum
    this.open.push(node.id, cost + this.aim * distanceBetween(node.point, this.task.start.point))
  }
}

function lengthWithin(area: Area, came: Passage | undefined, from: Point, { passage, point }: Node): number {
  if (came === undefined || passage === undefined) return area.cross(from, point).length
  return area.lengths[area.passages.indexOf(passage) * area.passages.length + area.passages.indexOf(came)]
}

function comesBack(from: Node, passed: ReadonlySet<Area>): boolean {
  for (let node = from.next; node !== undefined; node = node.next) if (passed.has(node.area)) return true
  return false
}

function stageOf({ point, area, passage, leap, goal }: Node, length: number): Stage {
  return { point, area, length, passage, leap, goal }
}

function stagesFrom(first: Node, length: number): Stage[] {
  const stages = [stageOf(first, length)]
  for (let node = first; node.next !== undefined; node = node.next) stages.push(stageOf(node.next, node.onward))
  return stages
}
