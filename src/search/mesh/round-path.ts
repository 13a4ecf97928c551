import { type Arc, pointOnArc } from '../../geometry/rim.js'
import type { DiscMesh } from '../../nav/mesh/disc-mesh.js'
import type { Path } from '../core/search.js'
import { PathBuilder } from './path-builder.js'
import type { FreeSite } from './site.js'
import type { Stop } from './stops.js'

/** In radians: the sharpest bend of the segments that stand for an arc. They are then 0.26% longer than it. */
const LARGEST_BEND = Math.PI / 18
/** A bend this slight sticks out from its arc by less than rounding. */
const LEAST_BEND = 1e-6

/** The path to a stop. Each arc becomes segments that touch it from outside, so that they keep the radius too. */
export function courseTo(end: Stop, rate: number): Path {
  const stops: Stop[] = []
  for (let stop: Stop | undefined = end; stop !== undefined; stop = stop.parent) stops.push(stop)
  stops.reverse()
  const builder = new PathBuilder((stops[0].site as FreeSite).point, stops[0].level, rate)
  stops.forEach((stop, at) => {
    const { destination, zone, level } = stop
    if (stop.corner >= 0) goRound(builder, level.room, stop, stops[at + 1].exitAngle)
    else if (zone !== undefined) builder.walkTo(stop.x, stop.y)
    else if (destination !== undefined) builder.walkTo(destination.site.point.x, destination.site.point.y)
    if (destination?.offMeshLink !== undefined) builder.take(destination.offMeshLink)
  })
  return builder.finish()
}

function goRound(builder: PathBuilder, room: DiscMesh, stop: Stop, exitAngle: number): void {
  const turn = stop.side * (exitAngle - stop.angle)
  if (room.radius === 0 || turn < LEAST_BEND) {
    builder.walkTo(stop.x, stop.y)
    return
  }
  const bends = Math.ceil(turn / LARGEST_BEND - LEAST_BEND)
  const step = (stop.side * turn) / bends
  for (let at = 0; at < bends; at++) bend(builder, room, room.arcOf(stop.corner), stop.angle + at * step, step)
}

/** Where a wall opposite leaves no room for the bend's tip, two slighter ones take its place. */
function bend(builder: PathBuilder, room: DiscMesh, arc: Arc, from: number, turn: number): void {
  const { radius } = room
  const tip = pointOnArc(arc, from + turn / 2, radius / Math.cos(turn / 2))
  const isClear = [from, from + turn].every((angle) => room.canSweep(pointOnArc(arc, angle, radius), tip))
  if (isClear || Math.abs(turn) < LEAST_BEND) {
    builder.walkTo(tip.x, tip.y)
    return
  }
  bend(builder, room, arc, from, turn / 2)
  bend(builder, room, arc, from + turn / 2, turn / 2)
}
