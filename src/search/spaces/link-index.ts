import type { Point } from '../../geometry/point.js'
import type { Link } from '../../world/links.js'
import type { WorldState } from '../../world/world-state.js'

/** A link as a step in one direction. */
export interface GridLink {
  readonly link: Link
  readonly from: number
  readonly to: number
  readonly isBack: boolean
}

/** Numbers the cells of all floors in one series, and lists the open links by the nodes at their ends. */
export class LinkIndex {
  /** The first node of each floor, and after them the node count. */
  readonly firstNodes = [0]
  readonly steps: GridLink[] = []
  readonly leaving = new Map<number, GridLink[]>()
  readonly entering = new Map<number, GridLink[]>()
  readonly version: number

  constructor(private readonly state: WorldState) {
    this.version = state.links.version
    for (const [at, { grid }] of state.floors.entries()) this.firstNodes.push(this.firstNodes[at] + grid.length)
    for (const link of state.links.byId.values()) {
      const [from, to] = [this.nodeAt(link.from), this.nodeAt(link.to)]
      if (!link.open || from === to) continue
      this.add({ link, from, to, isBack: false })
      if (!link.oneWay) this.add({ link, from: to, to: from, isBack: true })
    }
  }

  /** The node that holds a checked point, or -1 off the map. */
  nodeAt(point: Point): number {
    const floor = this.state.floorOf(point)
    const cell = floor.indexAt(point)
    return cell < 0 ? -1 : this.firstNodes[this.state.floors.indexOf(floor)] + cell
  }

  /** The place of a node's floor among the floors. */
  levelOf(node: number): number {
    let level = 0
    while (this.firstNodes[level + 1] <= node) level++
    return level
  }

  private add(step: GridLink): void {
    this.steps.push(step)
    for (const [byNode, node] of [
      [this.leaving, step.from],
      [this.entering, step.to],
    ] as const) {
      const steps = byNode.get(node) ?? []
      byNode.set(node, steps)
      steps.push(step)
    }
  }
}
