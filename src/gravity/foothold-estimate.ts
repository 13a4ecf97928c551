import { measure } from '../nav/search-graph.js'
import { FootholdLandmarks, type LandmarkBound } from './foothold-landmarks.js'
import type { GravityGraph } from './gravity-graph.js'
import { rateWithLinks } from './straight-bounds.js'

/** In cells. A shorter trip is not worth mending the landmarks for. */
const LONG_TRIP = 48
/** In nodes. A search this small takes about a millisecond, and is no reason to build landmarks. */
const SMALL_SEARCH = 2500

/** A lower bound on the cost from a foothold to the nearest goal. */
export class FootholdEstimate {
  readonly #landmarks: FootholdLandmarks | undefined
  #bounds: readonly LandmarkBound[] = []
  /** The index distance between two rows of one height, and between two heights. A side view has one such row. */
  readonly #row: number
  readonly #layer: number
  /** The column, row and height of each goal. */
  readonly #goals: Int32Array
  /** The least cost of a cell along, and of one up or down. Only a step goes both ways at once for less, and saves some. */
  readonly #along: number
  readonly #up: number
  readonly #saving: number

  constructor(
    private readonly graph: GravityGraph,
    start: number,
    goals: readonly number[],
    mayLearn: boolean,
  ) {
    const rate = rateWithLinks(graph)
    const { width, height } = graph.finderAt(0)
    const { stride, layerStride, layers } = graph.gridAt(0).grid
    const layer = layers > 0 ? layerStride : stride
    this.#row = stride
    this.#layer = layer
    this.#goals = Int32Array.from(goals.flatMap((goal) => [goal % stride, (goal % layer) / stride, goal / layer]))
    this.#along = rate * width
    this.#up = rate * height
    this.#saving = graph.mobility.steps ? rate * (width + height - measure('euclidean', width, height, 0)) : 0
    if (!mayLearn || this.at(graph.slotOf(start)) < LONG_TRIP * this.#along) return
    this.#landmarks = graph.derived(FootholdLandmarks)
    this.#bounds = this.#landmarks.boundsFor(start, goals)
  }

  at(slot: number): number {
    const bounds = this.#bounds
    let highest = this.#overGround(this.graph.nodesBySlot.items[slot])
    for (let at = 0; at < bounds.length; at++) {
      const { costs, sign, offset } = bounds[at]
      const bound = offset + sign * costs[slot]
      if (bound > highest) highest = bound
    }
    return highest
  }

  /** Takes note of the work of the search that it guided. */
  note(expanded: number): void {
    if (expanded > SMALL_SEARCH) this.#landmarks?.earn(expanded)
  }

  #overGround(node: number): number {
    const goals = this.#goals
    const z = (node / this.#layer) | 0
    const inLayer = node - z * this.#layer
    const y = (inLayer / this.#row) | 0
    const x = inLayer - y * this.#row
    let least = Infinity
    for (let at = 0; at < goals.length; at += 3) {
      const dx = Math.abs(x - goals[at])
      const dy = Math.abs(y - goals[at + 1])
      const dz = Math.abs(z - goals[at + 2])
      const along = dx + dy - (2 - Math.SQRT2) * Math.min(dx, dy)
      const cost = along * this.#along + dz * this.#up - this.#saving * Math.min(dz, dx + dy)
      if (cost < least) least = cost
    }
    return least
  }
}
