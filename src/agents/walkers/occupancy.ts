import { distanceBetween, type Point } from '../../geometry/point.js'
import { touchedSince } from '../../nav/bookmark.js'
import type { CellGraph } from '../cell-graph.js'
import { FormerGround } from './former-ground.js'
import { UNDECIDED, type Walker } from './walker.js'

/** The cells that a walker could walk to before a wall was built on it. */
type CellSet = ReadonlySet<number>

/** Who stands where, and where there is room. */
export class Occupancy {
  private byNode = new Map<number, Walker>()
  private readonly formerGround: FormerGround
  /** Those in a wall, for want of a vacant cell. */
  private readonly buried = new Map<Walker, CellSet>()
  /** The search for room is kept while nobody leaves a cell, so that adding many on one spot takes linear time. */
  private search: { origin: number; cells: Iterator<number, undefined> } | undefined = undefined

  /** `onPut` hears of each walker that is put on a cell, or that a wall closes over. */
  constructor(
    private readonly cellGraph: CellGraph,
    private readonly onPut: (walker: Walker) => void,
  ) {
    this.formerGround = new FormerGround(cellGraph.graph)
  }

  at(node: number): Walker | undefined {
    return this.byNode.get(node)
  }

  enter(walker: Walker, node: number): void {
    walker.node = node
    this.byNode.set(node, walker)
  }

  /** Takes the moves of a tick. It starts afresh, because a `Map` that loses and gains so many entries litters. */
  advance(walkers: readonly Walker[]): void {
    this.byNode = new Map()
    this.search = undefined
    for (const walker of walkers) this.byNode.set(walker.next === UNDECIDED ? walker.node : walker.next, walker)
  }

  /** Puts a walker on the vacant cell nearest to a point. */
  put(walker: Walker, point: Point): void {
    this.leave(walker)
    this.enter(walker, this.roomNear(point) ?? walker.node)
    this.onPut(walker)
    this.digOut([])
  }

  remove(walker: Walker): void {
    this.leave(walker)
    this.buried.delete(walker)
    this.digOut([])
  }

  takeEdits(): void {
    const bookmark = this.cellGraph.catchUp()
    if (bookmark === undefined) return
    this.search = undefined
    const touched = touchedSince(this.cellGraph.graph, bookmark, this.byNode.size) ?? this.byNode.keys()
    this.digOut([...touched].flatMap((node) => this.at(node) ?? []))
    this.formerGround.catchUp()
  }

  /** The vacant cell at a point or the fewest steps from it. `undefined` if all are taken. */
  roomNear(point: Point): number | undefined {
    const origins = this.cellGraph.openNodesNear(point)
    if (origins.length === 0) return undefined
    const vacant = origins.find((node) => !this.byNode.has(node))
    if (vacant !== undefined) return vacant
    if (this.search?.origin !== origins[0])
      this.search = { origin: origins[0], cells: this.vacanciesAround(origins[0]) }
    return this.search.cells.next().value
  }

  private leave(walker: Walker): void {
    this.byNode.delete(walker.node)
    this.search = undefined
  }

  /** Gives room to those who stand in a wall: the buried, and any of some others. */
  private digOut(others: readonly Walker[]): void {
    const { buried } = this
    let inVain: { before: CellSet | undefined; room: CellSet } | undefined
    for (const walker of [...new Set([...buried.keys(), ...others])].sort((a, b) => a.id - b.id)) {
      const before = buried.get(walker)
      buried.delete(walker)
      if (this.cellGraph.graph.fits(walker.node)) continue
      // Many who are buried in one room need only one search.
      const found =
        inVain?.room.has(walker.node) && inVain.before === before ? inVain.room : this.wayOut(walker.node, before)
      if (typeof found === 'number') {
        this.leave(walker)
        this.enter(walker, found)
      } else {
        inVain = { before, room: found }
        buried.set(walker, found)
      }
      this.onPut(walker)
    }
  }

  /** The nearest vacant cell that no older wall shuts off from a cell. If there is none, all the cells on that side. */
  private wayOut(origin: number, before: CellSet | undefined): number | CellSet {
    const { cellGraph, formerGround } = this
    const room = new Set([origin])
    for (const node of room) {
      if (cellGraph.graph.fits(node) && !this.byNode.has(node)) return node
      for (const next of cellGraph.besideOf(node))
        if (cellGraph.graph.fits(next) || formerGround.wasOpen(next) || before?.has(next)) room.add(next)
    }
    return room
  }

  /** Vacant cells by the number of steps, and then those that no steps lead to, by their distance. */
  private *vacanciesAround(origin: number): Generator<number, undefined> {
    const seen = new Set([origin])
    for (const node of seen) {
      while (!this.byNode.has(node)) yield node
      for (const neighbor of this.cellGraph.neighborsOf(node)) seen.add(neighbor)
    }
    const { graph } = this.cellGraph
    const center = graph.positionOf(origin)
    for (;;) {
      let nearest: number | undefined
      let least = Infinity
      for (let node = 0; node < graph.nodeCount; node++) {
        if (!graph.fits(node) || this.byNode.has(node)) continue
        const distance = distanceBetween(center, graph.positionOf(node))
        if (distance < least) [nearest, least] = [node, distance]
      }
      if (nearest === undefined) return undefined
      yield nearest
    }
  }
}
