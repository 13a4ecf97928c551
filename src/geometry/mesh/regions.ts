/**
 * Which triangles hang together. Two floods race, and the smaller goes first, until they meet or one has filled its region.
 * So a question costs about as much as the way between the two is long, or as the smaller region is large. The floods are kept
 * until the mesh changes.
 */
import { grown } from '../../base/arrays.js'
import { square, squaredHypot } from '../../base/math.js'
import { GrowingBounds } from '../bounds.js'
import { nextEdge, type Triangulation, triangleOf } from './triangulation.js'

interface RegionFlood {
  /** The flood that it became part of. */
  joined: RegionFlood | undefined
  /** The triangles that it has come to, of which the first `spread` have passed it on. */
  readonly triangles: number[]
  spread: number
}

export class Regions {
  /** They hold all triangles that were flooded. */
  readonly bounds = new GrowingBounds()
  /** How many triangles all floods have passed. */
  steps = 0
  #floods: RegionFlood[] = []
  /** For each triangle: the number of its flood, counted from `firstFlood`. Lower numbers are of an earlier mesh. */
  #owners = new Float64Array(16)
  #firstFlood = 1
  private version = -1

  /** No flood passes an edge that is shorter than `width`. */
  constructor(
    private readonly mesh: Triangulation,
    private readonly width: number,
  ) {}

  /** Whether flooding at most so many triangles proves that nothing joins two of them. */
  areApart(one: number, other: number, most: number): boolean {
    this.#catchUp()
    let [a, b] = [this.#floodAt(one), this.#floodAt(other)]
    for (let left = most; a !== b; left--) {
      if (a.spread === a.triangles.length || b.spread === b.triangles.length) return true
      if (left <= 0) break
      this.#spread(a.triangles.length <= b.triangles.length ? a : b)
      a = rootOf(a)
      b = rootOf(b)
    }
    return false
  }

  #catchUp(): void {
    const { version, triangleLimit } = this.mesh
    if (this.version === version) return
    this.version = version
    this.#firstFlood += this.#floods.length
    this.#floods = []
    this.bounds.clear()
    if (this.#owners.length < triangleLimit) this.#owners = grown(this.#owners, triangleLimit)
  }

  #floodAt(triangle: number): RegionFlood {
    if (this.#owners[triangle] < this.#firstFlood) {
      this.#owners[triangle] = this.#firstFlood + this.#floods.length
      this.#floods.push({ joined: undefined, triangles: [triangle], spread: 0 })
    }
    return rootOf(this.#floods[this.#owners[triangle] - this.#firstFlood])
  }

  #spread(flood: RegionFlood): void {
    const { coords, origins, across } = this.mesh
    const owners = this.#owners
    const triangle = flood.triangles[flood.spread++]
    this.steps++
    for (let edge = 4 * triangle; edge < 4 * triangle + 3; edge++) {
      const [from, to] = [2 * origins[edge], 2 * origins[nextEdge(edge)]]
      this.bounds.add(coords[from], coords[from + 1])
      const next = triangleOf(across[edge])
      if (next < 0 || owners[next] === owners[triangle]) continue
      if (squaredHypot(coords[to] - coords[from], coords[to + 1] - coords[from + 1]) < square(this.width)) continue
      const own = rootOf(flood)
      if (owners[next] >= this.#firstFlood) join(own, this.#floodAt(next))
      else {
        owners[next] = owners[triangle]
        own.triangles.push(next)
      }
    }
  }
}

function rootOf(flood: RegionFlood): RegionFlood {
  return flood.joined === undefined ? flood : rootOf(flood.joined)
}

function join(one: RegionFlood, other: RegionFlood): void {
  if (one === other) return
  const [small, large] = one.triangles.length < other.triangles.length ? [one, other] : [other, one]
  for (const triangle of small.triangles.splice(0).slice(small.spread)) large.triangles.push(triangle)
  small.joined = large
}
