/** Judges routes and tracks by the sketch alone. */
import assert from 'node:assert/strict'
import type { Cell, Point, Route, TravelOptions } from '../../src/index.js'
import { assertClose } from '../support/check-route.js'
import { distance } from '../support/lattice-model.js'
import { keyOf } from './sketch.js'
import type { Specimen } from './specimens.js'

/** In cells: how far apart a segment is sampled, and how deep a point may lie in a wall that it only touches. */
const SAMPLING = 0.3
const TOUCH = 1e-4
const COMPASS = Array.from({ length: 8 }, (_, at) => [Math.cos((at * Math.PI) / 4), Math.sin((at * Math.PI) / 4)])

export function leastCost({ sketch, start, goal }: Specimen, options: TravelOptions = {}, end: Cell = goal): number {
  return sketch.reachFrom(start, options).get(keyOf(end))?.cost ?? Infinity
}

export function assertAt(point: Point, expected: Point, reach = 1e-6): void {
  assert.ok(
    point.floor === expected.floor && distance(point, expected) <= reach + 1e-9,
    `${JSON.stringify(point)} is not within ${reach} of ${JSON.stringify(expected)}`,
  )
}

/** No part of a line on one floor is in a wall, nearer to one than the radius, or across a side that is shut. */
export function assertClear({ sketch, unit }: Specimen, line: Point[], options: TravelOptions = {}): void {
  const cellsRound = (point: Point, reach: number): Cell[] =>
    COMPASS.map(([x, y]) => sketch.rules.world.cellAt({ ...point, x: point.x + reach * x, y: point.y + reach * y }))
  const isOpen = (cell: Cell): boolean => sketch.priceOf(cell, options) < Infinity
  let before: Cell[] | undefined
  for (const point of samplesOf(line, SAMPLING * unit)) {
    const own = sketch.rules.world.cellAt(point)
    const isDoubtful = !isOpen(own) || sketch.rules.boundary !== undefined
    const cells = isDoubtful ? cellsRound(point, TOUCH * unit).filter(isOpen) : [own]
    const fail = (what: string) => assert.fail(`${JSON.stringify(point)} is ${what}`)
    if (cells.length === 0) fail('in a wall')
    if (before?.every((a) => cells.every((b) => sketch.isShut(a, b)))) fail('across a side that is shut')
    if (options.radius && !cellsRound(point, 0.99 * options.radius).every(isOpen)) fail('too near to a wall')
    before = cells
  }
}

function* samplesOf(line: Point[], gap: number): Generator<Point> {
  yield line[0]
  for (let at = 1; at < line.length; at++) {
    const [a, b] = [line[at - 1], line[at]]
    const count = Math.ceil(distance(a, b) / gap)
    for (let part = 1; part <= count; part++) {
      const mix = (axis: string): number => a[axis] + ((b[axis] - a[axis]) * part) / count
      yield { ...a, x: mix('x'), y: mix('y'), ...(a.z !== undefined && { z: mix('z') }) }
    }
  }
}

/** A route that starts at the start, keeps clear, takes only real links, and is as long as it says. */
export function assertWalkable(specimen: Specimen, route: Route, options: TravelOptions = {}): void {
  assert.ok(route.length !== null, route.message)
  assertAt(route.points[0], specimen.from)
  let length = 0
  for (const { start, end, link, mode } of route.legs) {
    const line = route.points.slice(start, end + 1)
    if (link !== undefined) {
      assert.ok(isLink(specimen, line[0], line[1], options), `there is no such ${mode} to take`)
      continue
    }
    assertClear(specimen, line, options)
    for (let at = 1; at < line.length; at++) length += distance(line[at - 1], line[at])
  }
  assertClose(route.length, length, 'the length')
}

export function assertArrives(specimen: Specimen, route: Route, options: TravelOptions = {}): void {
  assert.equal(route.status, 'found', route.message)
  assertWalkable(specimen, route, options)
  assertAt(route.points.at(-1), specimen.to)
}

export function assertCheapest(specimen: Specimen, route: Route, options: TravelOptions = {}): void {
  assertArrives(specimen, route, options)
  assertClose(route.cost, leastCost(specimen, options), 'the cost')
}

/** Where an agent was after each step. It may jump only from one end of a link to the other. */
export function assertTrack(specimen: Specimen, track: Point[], options: TravelOptions = {}): void {
  for (let at = 1; at < track.length; at++) {
    const [a, b] = [track[at - 1], track[at]]
    if (isLink(specimen, a, b, options, specimen.unit)) continue
    assert.ok(a.floor === b.floor && distance(a, b) < 3 * specimen.unit, `it jumps to ${JSON.stringify(b)}`)
    // Between two steps a body may go round a corner, so only its center keeps to the straight line.
    assertClear(specimen, [a, b], { ...options, radius: 0 })
    assertClear(specimen, [b], options)
  }
}

function isLink({ sketch }: Specimen, a: Point, b: Point, { forbid }: TravelOptions, slack = 1e-6): boolean {
  const isAt = (point: Point, cell: Cell) =>
    point.floor === cell.floor && distance(point, sketch.centerOf(cell)) < slack
  return (sketch.rules.links ?? []).some(
    ({ kind, from, to }) =>
      !forbid?.includes(kind) && ((isAt(a, from) && isAt(b, to)) || (isAt(a, to) && isAt(b, from))),
  )
}

/** By their names in the first column of docs/support.md. Each throws if its result is wrong. */
export type Features = Record<string, (specimen: Specimen) => unknown>
