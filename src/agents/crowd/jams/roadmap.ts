/**
 * A lattice of spots round one body, made as far as a search goes. A spot that touches a wall or an obstacle is moved off it,
 * so the lattice finds every gap that the body fits through, though it is nearly as coarse as the body is wide.
 */
import type { Archive } from '../../../base/archive.js'
import { grown } from '../../../base/arrays.js'
import { hypot } from '../../../base/math.js'
import { PAGE_SIZE, Pages } from '../../../base/pages.js'
import { WORK_PER_MICROSECOND } from '../../../base/work.js'
import { distanceBetween, type Point, transferPoint } from '../../../geometry/point.js'
import type { SearchGraph, Steps } from '../../../nav/search-graph.js'
import { BestFirstSearch } from '../../../search/core/best-first.js'
import { NodeStores } from '../../../search/core/node-store.js'
import type { JamSurroundings } from './surroundings.js'

/** What a search on the roadmap looks for. */
export interface RoadmapGoal {
  /** In world units: a lower bound of the way left from a spot. */
  estimate(spot: Point): number
  /** Where a way may end from a spot, if it may. That is the spot itself, or one that the body gets to from there. */
  endFrom(spot: Point): Point | undefined
  /** The search gives up beyond these. */
  readonly mostCost: number
  readonly mostNodes: number
}

/** In radii. Below 2, so that a row of spots falls into each gap. */
export const SPACING = 1.8
/** In spots: the side of the lattice, whose middle is the start. */
const SIDE = 1 << 15
/** The node that every end leads to. `Pages` never hands it out. */
const END = 0
const NODES_PER_SLICE = 24
const WORK_PER_NODE = 0.5 * WORK_PER_MICROSECOND
/** In spots: the longest piece of a way that is straightened at once. */
const LONGEST_SHORTCUT = 16
/** A straight piece may cost this many times as much as the steps that it replaces. */
const SHORTCUT_SLACK = 1.02

/** Numbers for each node: its spot, its room, and its slowness, which is `Infinity` where the body does not fit. */
const WIDTH = 4
const ROOM = 2
const SLOWNESS = 3

export class Roadmap implements SearchGraph {
  readonly metric = 'euclidean'
  readonly yAxis = 'down'
  nodeCount = 0
  /** After a search: whether it stopped at `mostNodes`, so that there may yet be a way. */
  wasCutShort = false
  private readonly stores = new NodeStores()
  private readonly pages = new Pages()
  /** By node: its place on the lattice, or 0 until it is made. */
  private places = new Int32Array(0)
  private spots = new Float64Array(0)
  /** No step leads back to these, as most of the work is in testing steps. */
  private expandedNodes = new Uint8Array(0)
  private surroundings!: JamSurroundings
  private goal!: RoadmapGoal
  private start!: Point
  private search: BestFirstSearch | undefined = undefined
  private work = 0

  /** The quickest way, as its turning points from the start on. */
  find(surroundings: JamSurroundings, start: Point, goal: RoadmapGoal): Point[] | undefined {
    this.begin(surroundings, start, goal)
    return this.advance(Infinity) as Point[] | undefined
  }

  /** The same in parts. It ends the search before. */
  begin(surroundings: JamSurroundings, start: Point, goal: RoadmapGoal): void {
    this.resume(surroundings, goal)
    this.start = start
    this.places.fill(0, 0, this.pages.slotCount)
    this.pages.clear()
    // Each expansion can begin six pages.
    this.nodeCount = goal.mostNodes + 6 * PAGE_SIZE * (NODES_PER_SLICE + 1)
    const first = this.nodeAt((SIDE / 2) * (SIDE + 1))
    this.spots.set([start.x, start.y, 0, Math.min(this.spots[WIDTH * first + SLOWNESS], 1)], WIDTH * first)
    this.searchFrom([first])
  }

  /** To be called before it advances in a later step. */
  resume(surroundings: JamSurroundings, goal: RoadmapGoal): void {
    this.surroundings = surroundings
    this.goal = goal
  }

  /** Goes on until it has ended, or `takeWork` would give at least `limit`. */
  advance(limit: number): Point[] | 'running' | undefined {
    const { goal, surroundings } = this
    const search = this.search as BestFirstSearch
    for (;;) {
      const state = search.advance(search.expanded + NODES_PER_SLICE)
      const isFound = state === 'found' && search.store.costs[search.store.find(END)] <= goal.mostCost
      const points = isFound ? this.straighten([...search.nodePath().view()].slice(0, -1)) : undefined
      this.wasCutShort = state === 'running' && this.pages.slotCount > goal.mostNodes
      this.work += NODES_PER_SLICE * WORK_PER_NODE + surroundings.takeWork()
      if (state !== 'running' || this.wasCutShort || search.nextKey > goal.mostCost) return points
      if (this.work >= limit) return 'running'
    }
  }

  /** The work that it has done since the last call. */
  takeWork(): number {
    const { work } = this
    this.work = 0
    return work
  }

  /** Of a search that is running. It has read bodies that have since moved, so it cannot be done again. */
  transfer(archive: Archive): void {
    this.start = transferPoint(archive, this.start)
    this.nodeCount = archive.integer(this.nodeCount)
    const count = archive.integer(this.pages.slotCount)
    this.places = archive.array(this.places, count)
    this.spots = archive.array(this.spots, WIDTH * count)
    this.expandedNodes = archive.array(this.expandedNodes, count)
    if (archive.isReading) {
      for (const place of this.places) if (place !== 0) this.pages.claim(place)
      this.searchFrom([])
    }
    transferSearch(archive, this.search as BestFirstSearch)
  }

  fits(node: number): boolean {
    return this.spots[WIDTH * node + SLOWNESS] < Infinity
  }

  positionOf(node: number): Point {
    return { x: this.spots[WIDTH * node], y: this.spots[WIDTH * node + 1] }
  }

  stepsFrom(node: number, steps: Steps): void {
    const { surroundings } = this
    const from = this.positionOf(node)
    const end = this.goal.endFrom(from)
    this.expandedNodes[node] = 1
    if (end !== undefined) {
      // To stand among others is worth avoiding, however short the last step is.
      const slowness = surroundings.slownessAt(end.x, end.y)
      steps.add(END, distanceBetween(from, end) + (slowness - 1) * SPACING * surroundings.radius)
    }
    for (let row = -1; row <= 1; row++)
      for (let column = -1; column <= 1; column++) {
        const next = this.nodeAt(this.places[node] + row * SIDE + column)
        if (this.expandedNodes[next] === 1 || !this.fits(next)) continue
        const { spots } = this
        const to = this.positionOf(next)
        const length = hypot(to.x - from.x, to.y - from.y)
        const isOpen = spots[WIDTH * node + ROOM] + spots[WIDTH * next + ROOM] >= length
        if (
          (isOpen || (row * column === 0 ? surroundings.passes(from, to) : surroundings.isClear(from, to))) &&
          surroundings.obeysOneWaySteps(from, to)
        )
          steps.add(next, (length * (spots[WIDTH * node + SLOWNESS] + spots[WIDTH * next + SLOWNESS])) / 2)
      }
  }

  stepsInto(): void {
    throw new Error('A roadmap is searched from its start.')
  }

  private searchFrom(starts: number[]): void {
    this.search?.release()
    this.search = new BestFirstSearch(
      { graph: this, stores: this.stores, starts, isGoal: (node) => node === END },
      (node) => (node === END ? 0 : this.goal.estimate(this.positionOf(node))),
    )
  }

  private nodeAt(place: number): number {
    const node = this.pages.claim(place)
    if (node >= this.places.length) {
      this.places = grown(this.places, this.pages.slotCount)
      this.spots = grown(this.spots, WIDTH * this.places.length)
      this.expandedNodes = grown(this.expandedNodes, this.places.length)
    }
    if (this.places[node] !== 0) return node
    const { surroundings, start, spots } = this
    const [column, row] = [place % SIDE, Math.floor(place / SIDE)]
    const spacing = SPACING * surroundings.radius
    const fits =
      Math.min(column, row) > 0 &&
      Math.max(column, row) < SIDE - 1 &&
      surroundings.settle(start.x + (column - SIDE / 2) * spacing, start.y + (row - SIDE / 2) * spacing)
    this.places[node] = place
    this.expandedNodes[node] = 0
    spots[WIDTH * node] = surroundings.x
    spots[WIDTH * node + 1] = surroundings.y
    spots[WIDTH * node + ROOM] = surroundings.room
    spots[WIDTH * node + SLOWNESS] = fits ? surroundings.slowness : Infinity
    return node
  }

  private straighten(nodes: readonly number[]): Point[] {
    const { surroundings } = this
    const points = nodes.map((node) => this.positionOf(node))
    points.push(this.goal.endFrom(points[points.length - 1]) ?? points[points.length - 1])
    const costs = [0]
    for (let at = 1; at < points.length; at++)
      costs.push(costs[at - 1] + surroundings.costOf(points[at - 1], points[at]))
    const turns = [points[0]]
    for (let from = 0; from < points.length - 1; ) {
      let to = Math.min(points.length - 1, from + LONGEST_SHORTCUT)
      const isShortcut = (a: Point, b: Point): boolean =>
        surroundings.isClear(a, b) &&
        surroundings.obeysOneWaySteps(a, b) &&
        surroundings.costOf(a, b) <= SHORTCUT_SLACK * (costs[to] - costs[from])
      while (to > from + 1 && !isShortcut(points[from], points[to])) to = (from + to) >> 1
      // Left to slide by itself, the body might take the wrong side of a post.
      const via: Point[] = []
      const isRoundPost = to === from + 1 && surroundings.costOf(points[from], points[to]) === Infinity
      if (isRoundPost && surroundings.passes(points[from], points[to], via)) turns.push(...via)
      turns.push(points[to])
      from = to
    }
    return turns
  }
}

function transferSearch(archive: Archive, { store, heap }: BestFirstSearch): void {
  const count = archive.integer(store.count)
  const nodes = archive.array(store.nodes, count)
  for (let entry = store.count; entry < count; entry++) store.add(nodes[entry], -1, 0)
  for (const column of [store.parents, store.costs, store.marks, store.estimates]) archive.array(column, count)
  heap.size = archive.integer(heap.size)
  heap.keys = archive.array(heap.keys, heap.size)
  heap.items = archive.array(heap.items, heap.size)
}
