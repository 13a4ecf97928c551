import { IntList } from '../../base/arrays.js'
import type { Outline } from '../outline.js'

/** Edges with each pair of vertices once. */
export interface WeightedEdges extends Outline {
  /** The winding number on the left of each edge, less the one on its right. */
  readonly weights: Int32Array
  /** 1 for each edge that has not been tried against the others yet. */
  readonly untried: Int32Array
}

/** The numbers of one edge: its lower vertex, its higher vertex, its weight, and whether it is untried. */
const STRIDE = 4

/** Gathers edges between numbered vertices. */
export class EdgeList {
  readonly #numbers = new IntList()

  add(from: number, to: number, weight: number, isUntried: boolean): void {
    if (from === to) return
    this.#numbers.push(Math.min(from, to))
    this.#numbers.push(Math.max(from, to))
    this.#numbers.push(from < to ? weight : -weight)
    this.#numbers.push(isUntried ? 1 : 0)
  }

  /** Edges between the same vertices become one, with the sum of their weights. */
  distinct(coords: Float64Array): WeightedEdges {
    const { items, length } = this.#numbers
    const [starts, ends, weights, untried, earlier] = Array.from({ length: 5 }, () => new Int32Array(length / STRIDE))
    const latest = new Int32Array(coords.length / 2).fill(-1)
    let count = 0
    for (let at = 0; at < length; at += STRIDE) {
      const start = items[at]
      let edge = latest[start]
      while (edge >= 0 && ends[edge] !== items[at + 1]) edge = earlier[edge]
      if (edge < 0) {
        edge = count++
        starts[edge] = start
        ends[edge] = items[at + 1]
        earlier[edge] = latest[start]
        latest[start] = edge
      }
      weights[edge] += items[at + 2]
      untried[edge] |= items[at + 3]
    }
    const used = (numbers: Int32Array): Int32Array => numbers.subarray(0, count)
    return { coords, starts: used(starts), ends: used(ends), weights: used(weights), untried: used(untried) }
  }
}
