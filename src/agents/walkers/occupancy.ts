import { distanceBetween, type Point } from '../../geometry/point.js'
import { touchedSince } from '../../nav/bookmark.js'
import { FormerGround } from './former-ground.js'
import { UNDECIDED, type Walker } from './walker.js'
import type { WalkerGraph } from './walker-graph.js'
import type { WalkerGraphs } from './walker-graphs.js'

/** The cells that a walker could walk to before a wall was built on it. */
type CellSet = ReadonlySet<number>

/** What decides where a walker has room. */
export type Tenant = Pick<Walker, 'cellGraph' | 'layers'>

const isAlike = (a: Tenant, b: Tenant): boolean => a.cellGraph === b.cellGraph && a.layers === b.layers

/** Who stands where, and where there is room. A cell is vacant for a walker if nobody on it shares a layer with that one. */
export class Occupancy {
  readonly formerGround: FormerGround
  /** Those in a wall, for want of a vacant cell. */
  readonly buried = new Map<Walker, CellSet>()
  /** For restored walkers: whether edits from before the save are still to be taken. */
  hasCarriedEdits = false
  /** Of those on a cell, the one of the highest id. The others follow by `cellmate`. */
  private byNode = new Map<number, Walker>()
  /** The search for room is kept while nobody leaves a cell, so that adding many on one spot takes linear time. */
  private search: (Tenant & { origin: number; cells: Iterator<number, undefined> }) | undefined = undefined

  /** `onPut` hears of each walker that is put on a cell, or that a wall closes over. */
  constructor(
    private readonly graphs: WalkerGraphs,
    private readonly onPut: (walker: Walker) => void,
  ) {
    this.formerGround = new FormerGround(graphs)
  }

  /** One on a cell who is on any of some layers. `nextTo` gives the others. */
  at(node: number, layers: number): Walker | undefined {
    return firstOn(layers, this.byNode.get(node))
  }

  nextTo(occupant: Walker, layers: number): Walker | undefined {
    return firstOn(layers, occupant.cellmate)
  }

  /** Whether a test holds for any on a cell who is on any of some layers. */
  someAt(node: number, layers: number, test: (occupant: Walker) => boolean): boolean {
    let occupant = this.at(node, layers)
    while (occupant !== undefined && !test(occupant)) occupant = this.nextTo(occupant, layers)
    return occupant !== undefined
  }

  enter(walker: Walker, node: number): void {
    walker.node = node
    walker.cellmate = undefined
    if (this.byNode.has(node)) this.list(node, [...this.allAt(node), walker])
    else this.byNode.set(node, walker)
  }

  /** Takes the moves of a tick. It starts afresh, because a `Map` that loses and gains so many entries litters. */
  advance(walkers: readonly Walker[]): void {
    this.byNode = new Map()
    this.search = undefined
    for (const walker of walkers) {
      const node = walker.next === UNDECIDED ? walker.node : walker.next
      walker.cellmate = this.byNode.get(node)
      this.byNode.set(node, walker)
    }
  }

  /** Puts a walker on the vacant cell nearest to a point. */
  put(walker: Walker, point: Point): void {
    this.leave(walker)
    this.enter(walker, this.roomNear(point, walker) ?? walker.node)
    this.onPut(walker)
    this.digOut([])
  }

  remove(walker: Walker): void {
    this.leave(walker)
    this.buried.delete(walker)
    this.digOut([])
  }

  /**
   * Where a walker would stand as another tenant: on its own cell, or on the nearest vacant one to that or to a point.
   * Without any it stays, if need be in a wall. `undefined` if it would then share a layer with another on its cell.
   */
  roomAs(walker: Walker, tenant: Tenant, point: Point | undefined): number | undefined {
    const { node, cellGraph } = walker
    this.leave(walker)
    const wasOpen = (cell: number): boolean => cellGraph.graph.fits(cell) || this.buried.get(walker)?.has(cell) === true
    const found = point === undefined ? this.wayOut(node, tenant, wasOpen) : this.roomNear(point, tenant)
    const room = typeof found === 'number' ? found : this.at(node, tenant.layers) === undefined ? node : undefined
    this.enter(walker, node)
    return room
  }

  /** For a walker whose rules or layers have changed, with the cell that `roomAs` found and the graph that it had. */
  resettle(walker: Walker, node: number, before: WalkerGraph): void {
    const [isMoved, shutIn] = [node !== walker.node, this.buried.get(walker)]
    this.leave(walker)
    this.buried.delete(walker)
    if (!walker.cellGraph.graph.fits(node)) {
      const side = this.wayOut(node, walker, (cell) => before.graph.fits(cell) || shutIn?.has(cell) === true)
      this.buried.set(walker, typeof side === 'number' ? new Set([side]) : side)
    }
    this.enter(walker, node)
    if (isMoved || walker.cellGraph !== before) this.onPut(walker)
    this.digOut([])
  }

  takeEdits(): void {
    const bookmark = this.graphs.catchUp()
    if (bookmark === undefined && !this.hasCarriedEdits) return
    const isLogged = bookmark !== undefined && !this.hasCarriedEdits
    const touched = isLogged ? touchedSince(this.graphs.plain.graph, bookmark, this.byNode.size) : undefined
    this.search = undefined
    this.hasCarriedEdits = false
    this.digOut([...(touched ?? this.byNode.keys())].flatMap((node) => this.allAt(node)))
    this.formerGround.catchUp()
  }

  /** The vacant cell at a point or the fewest steps from it. `undefined` if all are taken. */
  roomNear(point: Point, tenant: Tenant): number | undefined {
    const { cellGraph, layers } = tenant
    const origins = cellGraph.openNodesNear(point)
    if (origins.length === 0) return undefined
    const vacant = origins.find((node) => this.at(node, layers) === undefined)
    if (vacant !== undefined) return vacant
    if (this.search?.origin !== origins[0] || !isAlike(this.search, tenant))
      this.search = { cellGraph, layers, origin: origins[0], cells: this.vacanciesAround(origins[0], tenant) }
    return this.search.cells.next().value
  }

  private allAt(node: number): Walker[] {
    const all: Walker[] = []
    for (let walker = this.byNode.get(node); walker !== undefined; walker = walker.cellmate) all.push(walker)
    return all
  }

  /** In the order that `advance` gives them, whoever came first. */
  private list(node: number, walkers: Walker[]): void {
    walkers.sort((a, b) => b.id - a.id)
    for (const [at, walker] of walkers.entries()) walker.cellmate = walkers.at(at + 1)
    if (walkers.length > 0) this.byNode.set(node, walkers[0])
    else this.byNode.delete(node)
  }

  private leave(walker: Walker): void {
    const others = this.allAt(walker.node).filter((other) => other !== walker)
    this.list(walker.node, others)
    this.search = undefined
  }

  /** Gives room to those who stand in a wall: the buried, and any of some others. */
  private digOut(others: readonly Walker[]): void {
    const { buried, formerGround } = this
    let inVain: { walker: Walker; before: CellSet | undefined; room: CellSet } | undefined
    for (const walker of [...new Set([...buried.keys(), ...others])].sort((a, b) => a.id - b.id)) {
      const before = buried.get(walker)
      buried.delete(walker)
      if (walker.cellGraph.graph.fits(walker.node)) continue
      const wasOpen = (cell: number): boolean =>
        formerGround.wasOpen(walker.cellGraph, cell) || before?.has(cell) === true
      // Many who are buried in one room need only one search.
      const found =
        inVain?.room.has(walker.node) && inVain.before === before && isAlike(inVain.walker, walker)
          ? inVain.room
          : this.wayOut(walker.node, walker, wasOpen)
      if (typeof found === 'number') {
        this.leave(walker)
        this.enter(walker, found)
      } else {
        inVain = { walker, before, room: found }
        buried.set(walker, found)
      }
      this.onPut(walker)
    }
  }

  /** The nearest vacant cell that no older wall shuts off from a cell. If there is none, all the cells on that side. */
  private wayOut(origin: number, { cellGraph, layers }: Tenant, wasOpen: (cell: number) => boolean): number | CellSet {
    const room = new Set([origin])
    for (const node of room) {
      if (cellGraph.graph.fits(node) && this.at(node, layers) === undefined) return node
      for (const next of cellGraph.besideOf(node)) if (cellGraph.graph.fits(next) || wasOpen(next)) room.add(next)
    }
    return room
  }

  /** Vacant cells by the number of steps, and then those that no steps lead to, by their distance. */
  private *vacanciesAround(origin: number, { cellGraph, layers }: Tenant): Generator<number, undefined> {
    const seen = new Set([origin])
    for (const node of seen) {
      while (this.at(node, layers) === undefined) yield node
      for (const neighbor of cellGraph.neighborsOf(node)) seen.add(neighbor)
    }
    const { graph } = cellGraph
    const center = graph.positionOf(origin)
    for (;;) {
      let nearest: number | undefined
      let least = Infinity
      for (let node = 0; node < graph.nodeCount; node++) {
        if (!graph.fits(node) || this.at(node, layers) !== undefined) continue
        const distance = distanceBetween(center, graph.positionOf(node))
        if (distance < least) [nearest, least] = [node, distance]
      }
      if (nearest === undefined) return undefined
      yield nearest
    }
  }
}

function firstOn(layers: number, first: Walker | undefined): Walker | undefined {
  let walker = first
  while (walker !== undefined && (walker.layers & layers) === 0) walker = walker.cellmate
  return walker
}
