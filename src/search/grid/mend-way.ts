/**
 * Leads a shortest way past cells that have been closed on it, at no extra length.
 *
 * A stretch that is as short as over open ground has steps in only two directions, and any order of those is as short.
 * So a depth-first search for another order mends it, unless the stretch is straight or squeezed.
 */

import { IntList } from '../../base/arrays.js'
import type { SquareGrid } from '../../nav/grid/square-grid.js'
import { diagonalSaving, directionBetween, openDistance } from '../../nav/grid/steps.js'
import { bendOfOpenWay, firstShutLeg, type TerrainTest } from './open-way.js'

/** The search gives up after this many tries for each step of the stretch. By then a full search is about as quick. */
const TRIES_PER_STEP = 12

/** The waypoints of an equally long way that can be taken now, on terrains that pass a test, or `undefined`. */
export function mendWay(walkable: SquareGrid, way: IntList, passes: TerrainTest): IntList | undefined {
  const { items, length } = way
  const mended = new IntList()
  /** The first waypoint that is not in `mended` yet. */
  let next = 0
  for (let leg = firstShutLeg(walkable, way, passes); leg < length; leg = firstShutLeg(walkable, way, passes, next)) {
    const [first, last] = stretchAround(walkable, way, leg, next)
    while (next <= first) mended.push(items[next++])
    if (!reorder(walkable, items[first], items[last], passes, mended)) return undefined
    next = last
  }
  if (mended.length === 0) return way
  while (next < length) mended.push(items[next++])
  return mended
}

/** The first and the last waypoint of a longest stretch round the leg that ends at one, from `earliest` on. */
function stretchAround({ grid, rule }: SquareGrid, way: IntList, leg: number, earliest: number): [number, number] {
  const between = (one: number, other: number): number => {
    const [from, to] = [way.items[one], way.items[other]]
    const columns = Math.abs(grid.columnOf(to) - grid.columnOf(from))
    return openDistance(columns, Math.abs(grid.rowOf(to) - grid.rowOf(from)), diagonalSaving(rule))
  }
  const isOnTheWay = (from: number, via: number, to: number): boolean =>
    between(from, via) + between(via, to) === between(from, to)
  let [first, last] = [leg - 1, leg]
  while (first > earliest && isOnTheWay(first - 1, first, last)) first--
  while (last + 1 < way.length && isOnTheWay(first, last, last + 1)) last++
  return [first, last]
}

/** Appends the cells at which a way of the open way's steps turns, if some order of those steps is clear. */
function reorder(walkable: SquareGrid, from: number, to: number, passes: TerrainTest, turns: IntList): boolean {
  const { grid, rule, offsets } = walkable
  const bend = bendOfOpenWay(grid.stride, rule, from, to)
  if (bend === from || bend === to) return false
  // The open way goes aside first, and then along. Each step aside leads to the next lane.
  const [aside, along] = [directionBetween(grid.stride, from, bend), directionBetween(grid.stride, bend, to)]
  const [lanes, length] = [(bend - from) / offsets[aside], (to - bend) / offsets[along]]
  const cellAt = (lane: number, steps: number): number => from + lane * offsets[aside] + steps * offsets[along]
  const mayStep = (cell: number, direction: number): boolean =>
    (walkable.movesFrom(cell) & (1 << direction)) !== 0 && passes(grid.terrain[cell + offsets[direction]])
  /** By lane: the most steps along that were reached in it. A lane is only ever entered again farther on. */
  const reached = new Array<number>(lanes + 1).fill(-1)
  reached[0] = 0
  for (let lane = 0, tries = TRIES_PER_STEP * (lanes + length); reached[lanes] < length; tries--) {
    if (lane < 0 || tries === 0) return false
    const steps = reached[lane]
    if (lane < lanes && reached[lane + 1] < steps && mayStep(cellAt(lane, steps), aside)) reached[++lane] = steps
    else if (steps < length && mayStep(cellAt(lane, steps), along)) reached[lane]++
    else lane--
  }
  for (let lane = 0, entered = 0; lane <= lanes; entered = reached[lane++]) {
    if (reached[lane] === entered) continue
    turns.push(cellAt(lane, entered))
    turns.push(cellAt(lane, reached[lane]))
  }
  return true
}
