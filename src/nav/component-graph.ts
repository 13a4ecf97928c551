import { lowestBit } from '../base/bits.js'
import type { WalkableGrid } from './grid/walkable-grid.js'
import type { NavGraph } from './nav-graph.js'

/** Which cells can be reached from which: the components of all floors, and the links and one-way steps between them. */
export class ComponentGraph {
  #version = ''
  #successors = new Map<number, Set<number>>()
  /** The components that the last start asked about can reach, that start's first. */
  #reach = { from: -1, components: new Set<number>() }

  constructor(private readonly graph: NavGraph) {}

  /** For nodes that fit. `false` proves that no route leads from one to the other. After `settle`, `true` proves the opposite. */
  mayReach(start: number, node: number): boolean {
    const from = this.#componentOf(start)
    const to = this.#componentOf(node)
    if (from === to || from < 0 || to < 0) return true
    const grids = this.graph.allGrids()
    if (grids.some(({ components }) => components.state === 'unlabeled')) return true
    const version = `${this.graph.version} ${grids.map(({ components }) => components.version)}`
    if (version !== this.#version) this.#connect(grids)
    if (version !== this.#version || from !== this.#reach.from) {
      const components = new Set([from])
      for (const component of components) for (const next of this.#successors.get(component) ?? []) components.add(next)
      this.#reach = { from, components }
    }
    this.#version = version
    return this.#reach.components.has(to)
  }

  /** The test of `mayReach` for one start, after `settle`, for asking of many nodes. */
  reachFrom(start: number): (node: number) => boolean {
    this.settle()
    const known = new Map<number, boolean>()
    return (node) => {
      const component = this.#componentOf(node)
      if (!known.has(component)) known.set(component, this.mayReach(start, node))
      return known.get(component) as boolean
    }
  }

  settle(): void {
    for (const { components } of this.graph.allGrids()) components.settle()
  }

  /** -1 on a floor that is not labeled. */
  #componentOf(node: number): number {
    const { graph } = this
    const level = graph.levelOf(node)
    const { components } = graph.gridAt(level)
    if (components.state === 'unlabeled') return -1
    return components.of(node - graph.firstNodes[level]) * graph.floorCount + level
  }

  #connect(grids: readonly WalkableGrid[]): void {
    const { graph } = this
    this.#successors = new Map()
    const add = (tail: number, head: number): void => {
      const from = this.#componentOf(tail)
      this.#successors.set(from, (this.#successors.get(from) ?? new Set<number>()).add(this.#componentOf(head)))
    }
    for (const { from, to } of graph.links.all) if (graph.fits(from) && graph.fits(to)) add(from, to)
    grids.forEach((walkable, level) => {
      const { grid, margin } = walkable
      const first = graph.firstNodes[level]
      for (const side of walkable.floor.boundaries.oneWaySides) {
        grid.forEachRow(grid.boxAround(side >> 3, margin), (start, end) => {
          for (let cell = start; cell < end; cell++) {
            let moves = walkable.fits(cell) ? walkable.movesFrom(cell) & ~walkable.movesInto(cell) : 0
            for (; moves !== 0; moves &= moves - 1)
              add(first + cell, first + cell + walkable.offsetsFrom(cell)[lowestBit(moves)])
          }
        })
      }
    })
  }
}
