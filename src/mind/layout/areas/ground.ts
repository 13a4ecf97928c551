import { boundsOfBoth } from '../../../geometry/bounds.js'
import type { Point } from '../../../geometry/point.js'
import { cross, offset } from '../../../geometry/vectors.js'
import { type CellBox, GridShape } from '../../../world/cell-grid.js'
import { WORK, work } from '../../work.js'
import { WAYS, wayOffsets } from '../radar/lattice.js'
import type { Radar } from '../radar/radar.js'
import type { FocalSide } from './focal-point.js'
import type { AreaPiece } from './pieces.js'
import { NODE_SEARCH, sees } from './sight.js'

/** A node's bit for being part of the area, above those of its links. */
const INSIDE = 1 << WAYS

/** Sight and steps within one area. A place is the index of a node in the box round the area. */
export class AreaGround {
  private readonly box: CellBox
  private readonly shape: GridShape
  private readonly offsets: readonly number[]
  /** By place. */
  private readonly links: Uint8Array
  /** From the last start: by place one more than its steps, the places reached, and how many it has spread from. */
  private flood: { start: number; steps: Int32Array; queue: number[]; done: number } | undefined = undefined

  constructor(
    readonly radar: Radar,
    readonly area: FocalSide & { readonly pieces: readonly AreaPiece[] },
  ) {
    const box = area.pieces.map(({ nodes }) => radar.lattice.boxOf(nodes, 0)).reduce(boundsOfBoth)
    this.box = box
    this.shape = new GridShape(box.right - box.left + 1, box.bottom - box.top + 1)
    this.offsets = wayOffsets(this.shape.stride)
    this.links = new Uint8Array(this.shape.length)
    for (const { tile, nodes } of area.pieces) {
      const links = tile.links.get()
      for (let at = 0; at < nodes.length; at++)
        this.links[this.placeOf(nodes[at])] = INSIDE | links[radar.lattice.slotOf(nodes[at])]
      work.done += WORK.node * nodes.length
    }
    // Crossings that are found later may look at any of these nodes, so the area's ways depend on them all.
    for (const { nodes } of radar.tilesOver(radar.lattice.shape.widen(box, 2 * NODE_SEARCH))) nodes.get()
  }

  has(node: number): boolean {
    return this.links[this.placeOf(node)] >= INSIDE
  }

  /** Whether a straight line between two free points passes no wall and stays in the area. */
  sees(from: Point, to: Point): boolean {
    return sees(this.radar, from, to, this)
  }

  /** The fewest steps between two of its nodes, or -1. The flood goes no farther than it must, and is kept for its start. */
  stepsBetween(start: number, end: number): number {
    const { links, offsets } = this
    if (this.flood?.start !== start) {
      const steps = this.flood?.steps.fill(0) ?? new Int32Array(links.length)
      this.flood = { start, steps, queue: [this.placeOf(start)], done: 0 }
      steps[this.placeOf(start)] = 1
    }
    const { flood } = this
    const { steps, queue } = flood
    const last = this.placeOf(end)
    for (; steps[last] === 0 && flood.done < queue.length; work.done += WORK.node) {
      const place = queue[flood.done++]
      for (let way = 0; way < WAYS; way++) {
        const ahead = place + offsets[way]
        const behind = place - offsets[way]
        if ((links[place] >> way) & 1 && steps[ahead] === 0 && links[ahead] >= INSIDE) {
          steps[ahead] = steps[place] + 1
          queue.push(ahead)
        }
        if ((links[behind] >> way) & 1 && steps[behind] === 0) {
          steps[behind] = steps[place] + 1
          queue.push(behind)
        }
      }
    }
    return steps[last] - 1
  }

  /** A path of fewest steps, which keeps as near to the straight line as it can. */
  pathBetween(start: number, end: number): number[] {
    const { radar } = this
    const from = radar.pointOf(start)
    const line = offset(from, radar.pointOf(end))
    const asideOf = (node: number): number => Math.abs(cross(offset(from, radar.pointOf(node)), line))
    const path = [end]
    // What is one step nearer than the node at hand holds the number of that node's steps.
    for (let left = this.stepsBetween(start, end); left > 0; left--) {
      const isNearer = (next: number): boolean => this.flood?.steps[this.placeOf(next)] === left
      path.push(this.bestNeighbor(path[path.length - 1], (next) => (isNearer(next) ? -asideOf(next) : -Infinity)))
    }
    return path.reverse()
  }

  /** Whether the body can step from a node of the area to the next one in a way, or against it. */
  isLinked(node: number, way: number, isBack: boolean): boolean {
    const place = this.placeOf(node)
    const next = isBack ? place - this.offsets[way] : place + this.offsets[way]
    return this.links[next] >= INSIDE && ((this.links[isBack ? next : place] >> way) & 1) === 1
  }

  /** The linked node of the area with the highest score, or -1 if all score `-Infinity`. */
  bestNeighbor(node: number, scoreOf: (next: number) => number): number {
    const { offsets } = this.radar.lattice
    let best = -1
    let highest = -Infinity
    for (let turn = 0; turn < 2 * WAYS; turn++) {
      const way = turn >> 1
      const next = turn & 1 ? node - offsets[way] : node + offsets[way]
      const isLinked = (this.links[this.placeOf(Math.min(node, next))] >> way) & 1 && this.has(next)
      const score = isLinked ? scoreOf(next) : -Infinity
      if (score <= highest) continue
      highest = score
      best = next
    }
    work.done += WORK.probe
    return best
  }

  /** Outside the box it is 0, a place on the border. */
  private placeOf(node: number): number {
    const { lattice } = this.radar
    const column = lattice.columnOf(node) - this.box.left
    const row = lattice.rowOf(node) - this.box.top
    return this.shape.contains(column, row) ? this.shape.indexOf(column, row) : 0
  }
}
