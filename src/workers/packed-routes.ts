import type { Route } from '../route/route.js'
import type { Leg } from '../search/core/search.js'
import type { NodeId } from '../world/node-table.js'
import type { Packer, Unpacker } from './packing.js'

export function packRoute(packer: Packer, route: Route): void {
  packer.value(route.status)
  packer.points(route.points)
  packer.number(route.legs.length)
  for (const { start, end, mode, link } of route.legs) {
    packer.number(start)
    packer.number(end)
    packer.value(mode)
    packer.number(link)
  }
  packer.number(route.length)
  packer.number(route.cost)
  packer.number(route.goalIndex)
  packer.number(Number(route.startMoved))
  packer.number(route.expanded)
  packer.number(route.nodes?.length)
  for (const id of route.nodes ?? []) {
    packer.number(typeof id === 'number' ? id : null)
    if (typeof id === 'string') packer.value(id)
  }
  if (route.status === 'found') return
  packer.value(route.reason)
  packer.value(route.message)
}

export function unpackRoute(unpacker: Unpacker): Route {
  const route: { -readonly [Field in keyof Route]: unknown } = {
    status: unpacker.value(),
    points: unpacker.points(),
    legs: unpackLegs(unpacker),
    length: unpacker.optionalNumber(),
    cost: unpacker.optionalNumber(),
    goalIndex: unpacker.optionalNumber(),
    startMoved: unpacker.number() === 1,
    expanded: unpacker.number(),
  }
  const nodeCount = unpacker.optionalNumber()
  if (nodeCount !== null) route.nodes = unpackNodes(unpacker, nodeCount)
  if (route.status !== 'found') {
    route.reason = unpacker.value()
    route.message = unpacker.value()
  }
  return route as Route
}

function unpackLegs(unpacker: Unpacker): Leg[] {
  const legs = new Array<Leg>(unpacker.number())
  for (let at = 0; at < legs.length; at++) {
    legs[at] = { start: unpacker.number(), end: unpacker.number(), mode: unpacker.value() }
    const link = unpacker.optionalNumber()
    if (link !== null) legs[at].link = link
  }
  return legs
}

function unpackNodes(unpacker: Unpacker, count: number): NodeId[] {
  const ids = new Array<NodeId>(count)
  for (let at = 0; at < count; at++) ids[at] = unpacker.optionalNumber() ?? unpacker.value<string>()
  return ids
}
