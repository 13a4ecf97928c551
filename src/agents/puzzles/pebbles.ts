/** Agents as pebbles on a small graph, each on a cell of its own. One at a time slides to a vacant neighbor. */

import type { Archive, Transfer } from '../../base/archive.js'
import type { CellTest } from '../../nav/grid/nearest.js'

/** In place of a pebble or a cell. */
export const NONE = -1

export interface Slide<Pebble = number> {
  readonly pebble: Pebble
  readonly from: number
  readonly to: number
}

export function transferSlides<Pebble>(
  archive: Archive,
  slides: readonly Slide<Pebble>[] | undefined,
  transferPebble: Transfer<Pebble>,
): Slide<Pebble>[] {
  return archive.list(slides, (_, slide) => ({
    pebble: transferPebble(archive, slide?.pebble),
    from: archive.integer(slide?.from),
    to: archive.integer(slide?.to),
  }))
}

export class Pebbles {
  /** By pebble, and by cell. */
  readonly cells: number[]
  readonly occupants: number[]
  readonly slides: Slide[] = []
  /** The cells that its searches have visited, and the slides that it has made. */
  work = 0
  private readonly parents: Int32Array

  constructor(
    readonly neighbors: readonly (readonly number[])[],
    starts: readonly number[],
  ) {
    this.cells = [...starts]
    this.occupants = neighbors.map(() => NONE)
    this.parents = new Int32Array(neighbors.length).fill(NONE)
    for (const [pebble, cell] of starts.entries()) this.occupants[cell] = pebble
  }

  slide(from: number, to: number): void {
    this.slides.push({ pebble: this.occupants[from], from, to })
    this.carry(from, to)
  }

  /** Takes back all slides but the first so many, and returns them. */
  rewind(count: number): Slide[] {
    const undone = this.slides.splice(count)
    for (let at = undone.length - 1; at >= 0; at--) this.carry(undone[at].to, undone[at].from)
    return undone
  }

  /** The cells of a shortest way, from its end back to its start. */
  wayBack(start: number, isEnd: CellTest, isOpen: CellTest): number[] | undefined {
    const { parents, neighbors } = this
    const reached = [start]
    let way: number[] | undefined
    parents[start] = start
    for (const cell of reached) {
      if (isEnd(cell)) {
        way = [cell]
        for (let last = cell; last !== start; way.push(last)) last = parents[last]
        break
      }
      for (const next of neighbors[cell]) {
        if (parents[next] !== NONE || !isOpen(next)) continue
        parents[next] = cell
        reached.push(next)
      }
    }
    for (const cell of reached) parents[cell] = NONE
    this.work += reached.length
    return way
  }

  /** Empties a cell by pushing a row of pebbles toward the nearest vacant cell that may be filled. No other cell is filled or emptied. */
  clear(cell: number, mayFill: CellTest, isOpen: CellTest): boolean {
    const { occupants } = this
    if (occupants[cell] === NONE) return true
    const way = this.wayBack(cell, (end) => occupants[end] === NONE && mayFill(end), isOpen)
    if (way === undefined) return false
    for (let at = 1, hole = 0; at < way.length; at++) {
      if (occupants[way[at]] === NONE) continue
      for (let from = at; from > hole; from--) this.slide(way[from], way[from - 1])
      hole = at
    }
    return true
  }

  private carry(from: number, to: number): void {
    const pebble = this.occupants[from]
    this.occupants[from] = NONE
    this.occupants[to] = pebble
    this.cells[pebble] = to
    this.work++
  }
}
