/**
 * The shortest route of a point or a disc, across floors and links: A* over the tangent graph. It goes on from a corner only
 * along the lines that leave the route taut, which is exact, since any other route could be shortened there.
 *
 * A goal or a link is looked at only once the straight way to it would be worth taking. Of routes that cost the same, the
 * geometry alone chooses, so the answer does not depend on estimates, or on what was built or asked before.
 */
import { IntList } from '../../base/arrays.js'
import { boundsHold } from '../../geometry/bounds.js'
import { ARC_SIZE, SPAN } from '../../geometry/mesh/corners.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { LONGEST_ARC } from '../../nav/mesh/disc-mesh.js'
import { sideOf, WORK_PER_LINE } from '../../nav/mesh/tangent-graph.js'
import { HEAD_RIGHT, SWEPT } from '../../nav/mesh/tangent-lines.js'
import type { Path, SearchState } from '../core/search.js'
import { BEATEN, EXITS, EXPANDED, LATEST, LIVE, labelPool, MARK_SIZE, storePool, UNTRIED } from './labels.js'
import { MeshTarget, MeshTargets, preparedFor } from './mesh-targets.js'
import type { Neighborhood } from './neighborhood.js'
import { pathAlong } from './round-path.js'
import type { FreeSite, MeshSearchOptions, OffMeshLink, PathSearch } from './site.js'
import { type SearchLevel, Ways } from './ways.js'

/** After so many corners, and whenever their number has doubled, it asks whether the goals are shut in. */
const FIRST_DOUBT = 256
const TRIANGLES_PER_CORNER = 0.25

export class TangentSearch extends Ways implements PathSearch {
  expanded = 0
  readonly #targets: MeshTargets
  /** The best label at a goal so far, its cost, and the goal's place in the list. */
  #end = -1
  #best = Infinity
  #endRank = 0
  #nextDoubt = FIRST_DOUBT

  constructor(
    private readonly starts: readonly FreeSite[],
    private readonly goals: readonly FreeSite[],
    private readonly zones: readonly Neighborhood[],
    readonly options: MeshSearchOptions,
  ) {
    super()
    this.labels.count = this.labels.open.size = 0
    this.#targets = new MeshTargets(goals, zones, options)
    for (const site of starts) this.#startAt(new MeshTarget(options, site.point, site), -1, 0)
  }

  advance(limit: number): SearchState {
    const { labels } = this
    const { open } = labels
    while (open.size > 0 && open.topKey <= this.#best + this.tie) {
      const state = labels.states[open.top]
      if (state === LIVE && this.expanded >= limit) return 'running'
      if (this.expanded >= this.#nextDoubt && this.#end < 0) {
        this.#nextDoubt *= 2
        if (this.options.isHopeless?.(TRIANGLES_PER_CORNER * this.expanded)) return 'exhausted'
      }
      const label = open.pop()
      if (state === UNTRIED) this.#tryTangent(label)
      else if (state === BEATEN) continue
      else if (labels.nodes[label] >= 0) this.#expand(label)
      else this.#takeLink(label)
    }
    return this.#end < 0 ? 'exhausted' : 'found'
  }

  nodePath(): IntList {
    const { point, site } = this.stopOf(this.#end)
    const zone = this.zones[this.#endRank - this.goals.length]
    return IntList.of(this.starts[0].node, (zone?.siteAt(point) ?? (site as FreeSite)).node)
  }

  path(): Path {
    return pathAlong(this.waypointsTo(this.#end).reverse(), this.options)
  }

  release(): void {
    labelPool.give(this.labels)
    for (const { store } of this.levels) storePool.give(store)
  }

  /** Whether any way to a site is known so far. */
  hasWayTo(site: FreeSite): boolean {
    const level = this.levels.find(({ floor }) => floor === site.floor)
    if (level === undefined) return false
    let hasWay = level.origins.some((label) => this.leadsTo(label, site.location, false))
    this.forEachExit(level, new MeshTarget(this.options, site.point, site), (at, node, progress) => {
      for (let label = level.store.marks[at + LATEST]; label >= 0; label = this.labels.nexts[label])
        hasWay ||= this.costOnward(label, node, progress) < Infinity && this.leadsTo(label, site.location, true)
    })
    return hasWay
  }

  #levelOf({ floor, graph, point }: FreeSite): SearchLevel {
    let level = this.levels.find((known) => known.floor === floor)
    if (level === undefined) {
      const [targets, store] = [this.#targets.on(point), storePool.take().renew()]
      level = { index: this.levels.length, floor, graph, store, targets, origins: [], firstStop: this.stops.length }
      this.levels.push(level)
      graph.navMesh.lastSearch = this
      this.#targets.findEnds(point, this.starts)
      for (const target of targets.targets) this.stops.push(target)
      this.tie = Math.max(this.tie, graph.tolerance)
    }
    return level
  }

  /** Begins a walk: at the start, or at the far end of the link of a label. */
  #startAt(origin: MeshTarget, parent: number, cost: number): void {
    const { labels, options } = this
    const site = origin.site as FreeSite
    const level = this.#levelOf(site)
    const { graph, targets: here } = level
    labels.draft(level.index, ~(this.stops.push(origin) - 1), 0, cost, parent)
    const label = this.commit()
    const isFirst = level.origins.push(label) === 1
    this.options.reporter?.report('opened', label, this)
    // Where the straight way is open and nothing could be shorter, there is no need to look round.
    const least = cost + here.heuristic.estimate(site.location.x, site.location.y, 0)
    const tryDirectly = parent < 0 && this.starts.length === 1
    const headFor = (target: MeshTarget, at: number): void => {
      const arrival = cost + distanceBetween(site.location, target.point)
      if (tryDirectly && target.link === undefined && arrival <= least + this.tie) {
        if (this.leadsTo(label, (target.site as FreeSite).location, false))
          this.#arrive(level.firstStop + at, arrival, label)
      }
      this.#defer(labels.draft(level.index, ~(level.firstStop + at), 0, arrival, label), arrival + target.rest)
    }
    const headsForAll = parent < 0 || this.#targets.isShortcut(origin.link as OffMeshLink)
    if (headsForAll) here.targets.forEach(headFor)
    this.#enterZones(level, label)
    if (tryDirectly && this.#end >= 0 && this.#best <= least + this.tie) {
      labels.open.size = 0
      return
    }
    const lines = origin.fan(here)
    if (!headsForAll) {
      // After a link that saves nothing, the straight way to a target was tried for less before.
      const { bounds } = graph.keptFanFrom(site.location, origin.point)
      for (const [at, target] of here.targets.entries())
        if (boundsHold(bounds, target.point.x, target.point.y)) headFor(target, at)
    }
    if (isFirst && options.isAimed && lines.length > 0)
      here.estimator = preparedFor(graph)?.estimatorFor(here, lines[lines.length - 3] >> 1)
    this.options.reporter?.report('expanded', label, this)
    level.store.reserve(graph.navMesh.corners.limit)
    for (let at = 0; at < lines.length; at += 3) {
      const corner = lines[at] >> 1
      this.#meet(level, corner)
      const draft = labels.draft(level.index, lines[at], lines[at + 2], cost + lines[at + 1], label)
      if (graph.radius === 0) this.#admit(level, -1)
      else this.#defer(draft, labels.costs[draft] + level.store.values[2 * corner + 1])
    }
  }

  #takeLink(label: number): void {
    const link = this.stopOf(label).link as OffMeshLink
    const exit = new MeshTarget(this.options, link.to, null, link)
    if (exit.site === undefined) return
    this.expanded++
    this.options.reporter?.report('expanded', label, this)
    this.#startAt(exit, label, this.labels.costs[label] + link.cost / this.options.rate)
  }

  /** Queues a drafted label whose last tangent is tried only if its turn comes. */
  #defer(label: number, key: number): void {
    if (key > this.#best + this.tie || key === Infinity) return
    this.labels.states[this.commit()] = UNTRIED
    this.labels.open.push(label, key)
  }

  #tryTangent(label: number): void {
    const { nodes, costs, parents, progresses, levels } = this.labels
    const [node, cost, parent, level] = [nodes[label], costs[label], parents[label], this.levels[levels[label]]]
    if (node >= 0) {
      const [{ x, y }, corner] = [this.centerOf(parent), this.centerOf(label)]
      level.graph.aim(corner.x - x, corner.y - y, 0, sideOf(node))
      this.labels.draft(level.index, node, progresses[label], cost, parent)
      if (level.graph.canSweepTangent(x, y, 0)) this.#admit(level, -1)
      return
    }
    const target = this.stops[~node]
    if (target.site === undefined) return
    if (!target.isAnnounced) this.#announce(level, ~node)
    if (this.isBetterAt(target, ~node, cost, parent) && this.leadsTo(parent, target.site.location, false))
      this.#arrive(~node, cost, parent)
  }

  /** Notes at the corners that lead to a target how they do, as labels whose parent is that stop. */
  #announce(level: SearchLevel, stop: number): void {
    const { labels } = this
    const { store } = level
    this.stops[stop].isAnnounced = true
    this.forEachExit(level, this.stops[stop], (at, node, progress, length) => {
      labels.draft(level.index, node, progress, length, stop)
      const exit = this.commit()
      labels.nexts[exit] = store.marks[at + EXITS]
      store.marks[at + EXITS] = exit
      for (let label = store.marks[at + LATEST]; label >= 0; label = labels.nexts[label]) this.#takeExit(label, exit)
    })
  }

  /** A tangent from a target, taken backward, has its corner on the other side. */
  protected forEachExit(
    { store, graph, targets }: SearchLevel,
    target: MeshTarget,
    visit: (marksAt: number, node: number, progress: number, length: number) => void,
  ): void {
    const lines = target.fan(targets)
    store.reserve(graph.navMesh.corners.limit)
    for (let at = 0; at < lines.length; at += 3)
      visit(store.touch(lines[at] >> 1), lines[at] ^ 1, -lines[at + 2], lines[at + 1])
  }

  #takeExit(label: number, exit: number): void {
    const { nodes, progresses, costs, parents } = this.labels
    const [stop, target] = [parents[exit], this.stops[parents[exit]]]
    const cost = this.costOnward(label, nodes[exit], progresses[exit]) + costs[exit]
    if (this.isBetterAt(target, stop, cost, label) && this.leadsTo(label, (target.site as FreeSite).location, true))
      this.#arrive(stop, cost, label)
  }

  /** Drafts a label at a target, and says whether that would be its best and could lead to the best route. */
  protected isBetterAt(target: MeshTarget, stop: number, cost: number, parent: number): boolean {
    if (cost === Infinity || cost + target.rest > this.#best + this.tie) return false
    const draft = this.labels.draft(this.labels.levels[parent], ~stop, 0, cost, parent)
    return target.label < 0 || this.isBetter(draft, target.label)
  }

  #arrive(stop: number, cost: number, parent: number, rank?: number): void {
    const { labels } = this
    const target = this.stops[stop]
    labels.draft(labels.levels[parent], ~stop, 0, cost, parent)
    const label = this.commit()
    if (target.label >= 0) labels.states[target.label] = BEATEN
    target.label = label
    this.options.reporter?.report('opened', label, this)
    if (target.link !== undefined) labels.open.push(label, cost + target.rest)
    else {
      const ownRank = rank ?? this.goals.indexOf(target.site as FreeSite)
      const isTie = Math.abs(cost - this.#best) <= this.tie && ownRank !== this.#endRank
      if (this.#end >= 0 && !(isTie ? ownRank < this.#endRank : this.isBetter(label, this.#end))) return
      this.#end = label
      this.#endRank = ownRank
      this.#best = Math.min(this.#best, cost)
    }
  }

  #expand(label: number): void {
    const { labels } = this
    const level = this.levels[labels.levels[label]]
    const { graph, store } = level
    const node = labels.nodes[label]
    const corner = node >> 1
    const at = MARK_SIZE * corner
    if (store.marks[at + EXPANDED] === 0) {
      store.marks[at + EXPANDED] = 1
      this.expanded++
      this.options.reporter?.report('expanded', label, this)
    }
    for (let exit = store.marks[at + EXITS]; exit >= 0; exit = labels.nexts[exit]) this.#takeExit(label, exit)
    graph.update(corner)
    if (level.targets.zones.length > 0) this.#enterZones(level, label)
    store.reserve(graph.navMesh.corners.limit)
    const { radius } = graph
    const { bounds, middles, heads, lengths, flags, turns } = graph.lines
    const { marks, values, stamp } = store
    const shut = radius === 0 ? level.targets.pocketsOf(graph) : undefined
    const progress = labels.progresses[label]
    const least = progress - graph.angleTolerance
    const most = radius > 0 ? progress + LONGEST_ARC : Infinity
    const cost = labels.costs[label]
    const end = node & 1 ? bounds[2 * corner + 1] : middles[corner]
    const first = node & 1 ? middles[corner] : bounds[2 * corner]
    graph.navMesh.otherWork += WORK_PER_LINE * (end - first)
    for (let line = first; line < end; line++) {
      const exit = turns[2 * line]
      if (exit < least) break
      const head = heads[line]
      if (exit > most || shut?.holds(head)) continue
      if (marks[MARK_SIZE * head] !== stamp || values[2 * head + 1] < 0) this.#meet(level, head)
      const arrival = cost + (exit > progress ? radius * (exit - progress) : 0) + lengths[line]
      if (arrival > values[2 * head]) continue
      labels.draft(level.index, 2 * head + (flags[line] & HEAD_RIGHT), turns[2 * line + 1], arrival, label)
      this.#admit(level, flags[line] & SWEPT ? -1 : line)
    }
  }

  /** Takes in the drafted label at a corner that was met. `line` is its parent's line if that is still to be swept, else -1. */
  #admit({ graph, store }: SearchLevel, line: number): void {
    const { labels } = this
    const { count: label, nodes, costs, nexts, states } = labels
    const { marks, values } = store
    const corner = nodes[label] >> 1
    const key = costs[label] + values[2 * corner + 1]
    if (key > this.#best + this.tie || key === Infinity) return
    const latest = MARK_SIZE * corner + LATEST
    for (let other = marks[latest]; other >= 0; other = nexts[other])
      if (states[other] === LIVE && this.beats(other, label, graph)) return
    if (line >= 0 && !graph.isFree(nodes[labels.parents[label]] >> 1, line)) return
    for (let other = marks[latest]; other >= 0; other = nexts[other])
      if (states[other] === LIVE && this.beats(label, other, graph)) states[other] = BEATEN
    nexts[label] = marks[latest]
    marks[latest] = this.commit()
    // Only on an arc of one piece can the disc go from anywhere to anywhere.
    if (graph.radius === 0 || Math.abs(labels.progresses[label]) < LONGEST_ARC) {
      const round = graph.radius && graph.radius * graph.navMesh.corners.arcs[ARC_SIZE * corner + SPAN]
      const beaten = costs[label] + round + this.marginOf(graph)
      if (beaten < values[2 * corner]) values[2 * corner] = beaten
    }
    labels.open.push(label, key)
    this.options.reporter?.report(nexts[label] < 0 ? 'opened' : 'improved', label, this)
  }

  /** Gives a corner its estimate, unless it has one. */
  #meet({ store, graph, targets }: SearchLevel, corner: number): void {
    store.touch(corner)
    const { values } = store
    if (values[2 * corner + 1] >= 0) return
    if (targets.pocketsOf(graph)?.isShutIn(corner, graph.radius)) {
      values[2 * corner] = -Infinity
      values[2 * corner + 1] = Infinity
    } else values[2 * corner + 1] = this.options.isAimed ? targets.estimate(corner, graph) : 0
  }

  /** Tries the straight ways from a label into each zone that it may see. */
  #enterZones({ graph, targets }: SearchLevel, label: number): void {
    const node = this.labels.nodes[label]
    const side = node < 0 ? 0 : sideOf(node)
    const center = this.centerOf(label)
    for (const zone of targets.zones) {
      const { x, y } = zone.goal.point
      if (node >= 0 && !boundsHold(graph.lookOf(node >> 1), x, y, zone.distance)) continue
      const nearest = zone.nearestFrom(center, side)
      if (nearest === undefined || !this.#enter(zone, label, nearest))
        for (const end of zone.approachesFrom(center, side)) this.#enter(zone, label, end)
    }
  }

  #enter(zone: Neighborhood, label: number, end: Point): boolean {
    const { nodes, costs } = this.labels
    const [node, center, { graph }] = [nodes[label], this.centerOf(label), zone.goal]
    let cost = costs[label] + distanceBetween(center, end)
    if (node >= 0) {
      if (!graph.aim(end.x - center.x, end.y - center.y, sideOf(node), 0)) return false
      cost = graph.length + this.costOnward(label, node, graph.progressAt(node >> 1, sideOf(node), 1))
    }
    const location = cost <= this.#best + this.tie && cost < Infinity ? zone.locationAt(end) : undefined
    if (location === undefined || !this.leadsTo(label, location, false)) return false
    const stop = this.stops.push(new MeshTarget(this.options, end, { ...zone.goal, point: end, location })) - 1
    this.#arrive(stop, cost, label, this.goals.length + this.zones.indexOf(zone))
    return true
  }

  protected commit(): number {
    return this.labels.count++
  }
}
