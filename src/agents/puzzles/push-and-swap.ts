/**
 * Brings pebbles to their targets, after Luna and Bekris 2011, "Push and swap". Each walks to its target, and pushes aside whoever is in
 * its way, or else changes places with that one. The cells are settled from the far ends inward, so a finished pebble shuts no other in.
 *
 * Its work grows with a power of the number of pebbles, where that of a search over their joint positions grows exponentially. It needs
 * two vacant cells to swap, and its plans are not the shortest.
 */
import type { CellTest } from '../../nav/grid/nearest.js'
import { NONE, Pebbles, type Slide } from './pebbles.js'
import { swap } from './swap.js'

export interface Puzzle {
  /** By cell. Every step can be taken both ways. */
  readonly neighbors: readonly (readonly number[])[]
  /** By pebble. A target is `NONE` for one that may end anywhere. */
  readonly starts: readonly number[]
  readonly targets: readonly number[]
}

/** It has found no solution, or has given up before it could tell. */
export type Unsolved = 'unsolved' | 'too-large'

/** In cells visited and slides tried, which is a few milliseconds. */
const MOST_WORK = 100_000
/** A pebble that had to be moved off its target comes back in the next round. */
const MOST_ROUNDS = 3
/** Where it fails, it settles the cells in another order, toward each of so many. */
const MOST_ROOTS = 8

const anywhere: CellTest = () => true

export function solvePuzzle(puzzle: Puzzle): Slide[] | Unsolved {
  const { neighbors, starts, targets } = puzzle
  const pebbles = new Pebbles(neighbors, starts)
  const roots = Math.min(MOST_ROOTS, neighbors.length)
  for (let root = 0; root < roots; root++) {
    const order = new Set([Math.floor((root * neighbors.length) / roots)])
    for (const cell of order) for (const next of neighbors[cell]) order.add(next)
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const isWalked = settleInward(pebbles, targets, [...order].reverse())
      if (targets.every((target, pebble) => target === NONE || target === pebbles.cells[pebble]))
        return withoutReturns(pebbles.slides)
      if (pebbles.work > MOST_WORK) return 'too-large'
      if (!isWalked) break
    }
    pebbles.rewind(0)
  }
  return 'unsolved'
}

function settleInward(pebbles: Pebbles, targets: readonly number[], order: readonly number[]): boolean {
  const settled = new Set<number>()
  const isUnsettled: CellTest = (cell) => !settled.has(cell)
  for (const cell of order) {
    const [owner, occupant] = [targets.indexOf(cell), pebbles.occupants[cell]]
    if (owner !== NONE && !walk(pebbles, owner, targets, isUnsettled)) return false
    if (owner === NONE && occupant !== NONE && targets[occupant] !== NONE) pebbles.clear(cell, anywhere, isUnsettled)
    settled.add(cell)
  }
  return true
}

function walk(pebbles: Pebbles, pebble: number, targets: readonly number[], isUnsettled: CellTest): boolean {
  const { cells, occupants } = pebbles
  const wayOver = (isOpen: CellTest): number[] | undefined =>
    pebbles.wayBack(cells[pebble], (cell) => cell === targets[pebble], isOpen)
  const way = wayOver(isUnsettled) ?? wayOver(anywhere)
  if (way === undefined) return false
  const ahead = new Set(way)
  const isAside: CellTest = (cell) => !ahead.has(cell)
  const isOpen: CellTest = (cell) => cell !== cells[pebble]
  const isLoose: CellTest = (cell) => isOpen(cell) && (isUnsettled(cell) || targets[occupants[cell]] !== cell)
  for (let at = way.length - 1; at > 0; at--) {
    const [from, to] = [way[at], way[at - 1]]
    ahead.delete(from)
    if (pebbles.work > MOST_WORK) return false
    const isPushed = pebbles.clear(to, isAside, (cell) => isOpen(cell) && isUnsettled(cell))
    if (!isPushed && swap(pebbles, from, to, MOST_WORK)) continue
    if (
      !pebbles.clear(to, isAside, isLoose) &&
      !pebbles.clear(to, isAside, isOpen) &&
      !pebbles.clear(to, anywhere, isOpen)
    )
      return false
    pebbles.slide(from, to)
  }
  return true
}

/** Drops each slide that is taken back before another has touched its cells. One swap mostly takes back what the next needs. */
function withoutReturns(slides: readonly Slide[]): Slide[] {
  const kept = new Set<Slide>()
  const byCell: Slide[][] = []
  for (const slide of slides) {
    const [here, there] = [slide.from, slide.to].map((cell) => (byCell[cell] ??= []))
    const last = here.at(-1)
    if (last !== undefined && last === there.at(-1)) {
      kept.delete(last)
      here.pop()
      there.pop()
    } else {
      kept.add(slide)
      here.push(slide)
      there.push(slide)
    }
  }
  return [...kept]
}
