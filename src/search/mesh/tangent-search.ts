/**
 * The shortest route of a disc, across floors and links: A* over the tangents between circles round the corners, joined by
 * arcs of those circles (the tangent graph of Liu and Arimoto, 1992). Nothing is built for the radius beforehand: the
 * candidates are the corners that a point sees, and a tangent is swept for walls only when its turn comes.
 */
import { IntList } from '../../base/arrays.js'
import { MinHeap } from '../../base/min-heap.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Path, SearchEventType, SearchState } from '../core/search.js'
import type { MeshTargets } from './mesh-targets.js'
import { courseTo } from './round-path.js'
import type { FreeSite, MeshSearchOptions, PathSearch } from './site.js'
import {
  dominates,
  type Heading,
  headingRound,
  headingTo,
  type MeshTarget,
  pieceAt,
  type Stop,
  type Target,
  turnToward,
} from './stops.js'

const SIDES = [1, -1] as const

type Departure = Pick<Heading, 'departure' | 'exitAngle'>
type StopBasis = Pick<Stop, 'parent' | 'level' | 'cost'>

export class TangentSearch implements PathSearch {
  expanded = 0
  private readonly stops: Stop[] = []
  private readonly open = new MinHeap()
  private readonly visited = new Set<MeshTarget>()
  private end: Stop | undefined = undefined

  constructor(
    private readonly start: FreeSite,
    private readonly destinations: MeshTargets,
    private readonly options: MeshSearchOptions,
  ) {
    this.startAt(start, undefined, 0)
  }

  advance(limit: number): SearchState {
    const { open } = this
    while (this.end === undefined && open.size > 0) {
      const stop = this.stops[open.top]
      const isWanted = this.isWanted(stop) && this.isReachedFreely(stop)
      const isEnd =
        stop.zone !== undefined || (stop.destination !== undefined && stop.destination.offMeshLink === undefined)
      if (isWanted && !isEnd && this.expanded >= limit) return 'running'
      open.pop()
      if (!isWanted) continue
      this.report('opened', stop)
      if (isEnd) this.end = stop
      else this.expand(stop)
    }
    return this.end === undefined ? 'exhausted' : 'found'
  }

  nodePath(): IntList {
    const { destination, zone, x, y } = this.end as Stop
    return IntList.of(this.start.node, destination?.site.node ?? (zone as Target).siteAt({ x, y }).node)
  }

  path(): Path {
    return courseTo(this.end as Stop, this.options.rate)
  }

  release(): void {
    this.stops.length = 0
  }

  private isWanted(stop: Stop): boolean {
    if (stop.destination !== undefined) return !this.visited.has(stop.destination)
    if (stop.corner < 0) return true
    const earlier = this.destinations.on(stop.level).expandedAt.get(stop.corner)
    return earlier === undefined || !earlier.some((other) => dominates(other, stop))
  }

  /** The costly checks, which most stops never come to. */
  private isReachedFreely(stop: Stop): boolean {
    const { parent, level, zone, destination } = stop
    if (parent === undefined || stop.site !== undefined) return true
    const location = zone === undefined ? destination?.site.location : zone.locationAt(stop)
    if (zone !== undefined && location === undefined) return false
    if (level.room.radius > 0) return level.room.canSweep(stop.departure, stop)
    // Between a corner and a corner or a site, the view has already shown the way to be free.
    if (location === undefined || (zone === undefined && parent.corner >= 0)) return true
    const from = parent.site?.location ?? level.navMesh.corners.locationOf(parent.corner)
    return level.navMesh.view.isOpenBetween(from, location)
  }

  private expand(stop: Stop): void {
    const { level, site, corner, destination } = stop
    this.expanded++
    this.report('expanded', stop)
    if (destination?.offMeshLink !== undefined) {
      const { offMeshLink } = destination
      this.visited.add(destination)
      this.startAt(offMeshLink.to, stop, stop.cost + offMeshLink.cost / this.options.rate)
      return
    }
    const here = this.destinations.on(level)
    if (site === undefined) here.expandedAt.set(corner, [...(here.expandedAt.get(corner) ?? []), stop])
    const sights =
      site === undefined
        ? level.room.candidatesFrom(corner)
        : level.navMesh.view.from(site.location, false).view().slice()
    for (const next of sights) this.headForCorner(stop, next)
    for (const next of site === undefined ? here.seenFrom(corner) : here.all) {
      if (this.visited.has(next)) continue
      const { location } = next.site
      const heading = headingTo(stop, location)
      if (heading !== undefined) this.follow(stop, heading, location, { destination: next })
    }
    for (const zone of here.zones) {
      for (const { heading, end } of zone.approachesFrom(stop)) this.follow(stop, heading, end, { zone })
    }
  }

  private headForCorner(stop: Stop, corner: number): void {
    const { room } = stop.level
    const arc = room.arcOf(corner)
    for (const side of SIDES) {
      const heading = headingRound(stop, arc, side)
      if (heading === undefined) continue
      const angle = turnToward(arc, side, heading)
      const piece = pieceAt(arc, angle, room.angleTolerance)
      if (piece < 0) continue
      const end = { x: arc.x + side * room.radius * heading.dy, y: arc.y - side * room.radius * heading.dx }
      this.follow(stop, heading, end, { corner, side, center: arc, angle, piece })
    }
  }

  private follow(parent: Stop, heading: Heading, end: Point, fields: Partial<Stop>): void {
    const round = parent.level.room.radius * Math.max(0, parent.side * (heading.exitAngle - parent.angle))
    const cost = parent.cost + round + distanceBetween(heading.departure, end)
    this.offer({ parent, level: parent.level, cost }, heading, end, fields)
  }

  private startAt(site: FreeSite, parent: Stop | undefined, cost: number): void {
    this.offer({ parent, level: site.level, cost }, { departure: site.location, exitAngle: 0 }, site.location, { site })
  }

  private offer(way: StopBasis, exit: Departure, end: Point, fields: Partial<Stop>): void {
    const stop: Stop = {
      key: this.stops.length,
      parent: way.parent,
      level: way.level,
      x: end.x,
      y: end.y,
      cost: way.cost,
      departure: exit.departure,
      exitAngle: exit.exitAngle,
      site: fields.site,
      destination: fields.destination,
      zone: fields.zone,
      corner: fields.corner ?? -1,
      center: fields.center ?? end,
      side: fields.side ?? 0,
      angle: fields.angle ?? 0,
      piece: fields.piece ?? 0,
    }
    if (!this.isWanted(stop)) return
    const estimate = this.options.isAimed ? this.destinations.on(stop.level).heuristic.estimate(stop.x, stop.y, 0) : 0
    if (estimate === Infinity) return
    this.stops.push(stop)
    this.open.push(stop.key, stop.cost + estimate)
  }

  /** A stop is reported only once its tangent is known to be free, so that no line is drawn through a wall. */
  private report(type: SearchEventType, { key, parent, level, x, y, cost }: Stop): void {
    this.options.report?.(type, key, parent?.key ?? -1, level.floor.labeled<Point>({ x, y }), cost * this.options.rate)
  }
}
