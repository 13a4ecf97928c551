/**
 * Joins neighboring stretches of ground, the most openly joined first, so that what is left apart meets at narrows.
 * It is agglomerative clustering by a normalized cut (Shi and Malik, 2000): the width between two, against their sizes.
 */
import { pow, squaredHypot } from '../../base/math.js'
import { MinHeap } from '../../base/min-heap.js'
import type { Point } from '../../geometry/point.js'
import { WORK, work } from '../work.js'

/** At 0.5 only shape counts, and one cluster swallows a map of equal rooms. At 1, even sizes count for more than narrows. */
const EVENNESS = 0.75

/** Some ground. Its `x` and `y` are a point of it. */
export interface GroundPatch extends Point {
  /** In square world units. */
  readonly size: number
  /** Patches in one drawn district stay together. */
  readonly drawn: readonly string[]
}

/** The patches that have been joined so far, by their indices. */
export class Clusters {
  /** By cluster, which has the index of one of its patches. Empty once it has been joined to another. */
  readonly members: number[][]
  count: number
  private readonly sizes: number[]
  /** By cluster: the width of all openings to each neighbor, and of the widest one to ground that is no patch. */
  private readonly widths: Map<number, number>[]
  private readonly outward: number[]

  constructor(private readonly patches: readonly GroundPatch[]) {
    this.members = patches.map((_, at) => [at])
    this.count = patches.length
    this.sizes = patches.map(({ size }) => size)
    this.widths = patches.map(() => new Map())
    this.outward = patches.map(() => 0)
    work.done += WORK.passage * patches.length
  }

  /** Call it from both sides, before any joining. `to` is `undefined` for other ground. */
  open(from: number, to: number | undefined, width: number): void {
    if (to === undefined) this.outward[from] = Math.max(this.outward[from], width)
    else this.widths[from].set(to, (this.widths[from].get(to) ?? 0) + width)
  }

  /** Until `wanted` are left, beside islands. None joins while it lies more open to other ground. */
  joinNeighbors(wanted: number): void {
    const { members, sizes, widths, outward } = this
    this.joinDrawn()
    const pairs: [number, number][] = []
    const queue = new MinHeap()
    const keyOf = (a: number, b: number): number =>
      -(widths[a].get(b) ?? 0) * pow(1 / sizes[a] + 1 / sizes[b], EVENNESS)
    const offer = (a: number, b: number): void => queue.push(pairs.push([a, b]) - 1, keyOf(a, b))
    const isIsland = (at: number): boolean => widths[at].size === 0 && outward[at] === 0
    let islands = members.filter((own, at) => own.length > 0 && isIsland(at)).length
    for (const [a, own] of widths.entries()) for (const b of own.keys()) if (a < b) offer(a, b)
    while (queue.size > 0 && this.count - islands > wanted) {
      const [key, [a, b]] = [queue.topKey, pairs[queue.pop()]]
      const width = widths[a].get(b)
      work.done += WORK.probe
      if (width === undefined || key !== keyOf(a, b) || width < outward[sizes[a] < sizes[b] ? a : b]) continue
      this.join(a, b)
      if (isIsland(a)) islands++
      for (const other of widths[a].keys()) offer(a, other)
    }
  }

  /** Each cluster of less than `leastSize` joins its widest neighbor, or else the nearest, while over `fewest` are left. */
  joinScraps(fewest: number, leastSize: number, onlyIslands: boolean): void {
    const { members, sizes, widths, outward } = this
    const queue = new MinHeap()
    for (const [at, own] of members.entries()) if (own.length > 0) queue.push(at, sizes[at])
    while (this.count > fewest && queue.topKey < leastSize) {
      const [size, scrap] = [queue.topKey, queue.pop()]
      if (size !== sizes[scrap] || members[scrap].length === 0) continue
      if (onlyIslands && widths[scrap].size + outward[scrap] > 0) continue
      const host = [...widths[scrap]].sort((a, b) => b[1] - a[1])[0]?.[0] ?? this.nearestTo(scrap)
      this.join(host, scrap)
      queue.push(host, sizes[host])
    }
  }

  private nearestTo(cluster: number): number {
    const { members, patches } = this
    const { x, y } = patches[cluster]
    let [nearest, least] = [-1, Infinity]
    for (let other = 0; other < members.length; other++) {
      for (const at of other === cluster ? [] : members[other]) {
        const gap = squaredHypot(patches[at].x - x, patches[at].y - y)
        if (gap < least) [nearest, least] = [other, gap]
      }
    }
    work.done += patches.length
    return nearest
  }

  private joinDrawn(): void {
    const firsts = new Map<string, number>()
    const clusterOf = (patch: number): number => this.members.findIndex((own) => own.includes(patch))
    for (const [at, { drawn }] of this.patches.entries()) {
      for (const name of drawn) {
        if (!firsts.has(name)) firsts.set(name, at)
        const [first, own] = [clusterOf(firsts.get(name) as number), clusterOf(at)]
        if (first !== own) this.join(first, own)
      }
    }
  }

  private join(host: number, guest: number): void {
    const { members, sizes, widths, outward } = this
    for (const [other, width] of widths[guest]) {
      widths[other].delete(guest)
      if (other === host) continue
      const sum = width + (widths[host].get(other) ?? 0)
      widths[host].set(other, sum)
      widths[other].set(host, sum)
    }
    widths[guest].clear()
    for (const patch of members[guest]) members[host].push(patch)
    members[guest] = []
    sizes[host] += sizes[guest]
    outward[host] = Math.max(outward[host], outward[guest])
    this.count--
    work.done += WORK.passage
  }
}
