import Flatbush from 'flatbush'
import { R2_STEP } from '../../base/even-spread.js'
import { hypot } from '../../base/math.js'
import { orientVertices } from '../../geometry/orient.js'
import type { MeshLocation, NavMesh } from '../../nav/mesh/nav-mesh.js'
import type { Look } from './arena.js'
import { regionRound } from './default-build.js'

/** Points tried. The share is then right to about a percent. */
const SAMPLE_COUNT = 4000

/** Measures how much of the free space that hangs together with the start has been seen. */
export class Coverage {
  private readonly points: number[] = []
  private readonly index = new Flatbush(SAMPLE_COUNT)
  private readonly seen = new Set<number>()
  private looksCounted = 0

  constructor(
    private readonly navMesh: NavMesh,
    start: MeshLocation,
  ) {
    const { coords, origins } = navMesh.mesh
    const own = regionRound(navMesh, start)
    const areas = own.map((at) => orientVertices(coords, origins[4 * at], origins[4 * at + 1], origins[4 * at + 2]))
    const total = areas.reduce((sum, area) => sum + area)
    for (let sample = 0, at = 0, covered = areas[0]; sample < SAMPLE_COUNT; sample++) {
      while (covered < ((sample + 0.5) * total) / SAMPLE_COUNT) covered += areas[++at]
      const [u, v] = [R2_STEP.x, R2_STEP.y].map((step) => (0.5 + sample * step) % 1).sort((a, b) => a - b)
      const [a, b, c] = origins.subarray(4 * own[at], 4 * own[at] + 3)
      const [x, y] = [0, 1].map(
        (axis) => u * coords[2 * a + axis] + (v - u) * coords[2 * b + axis] + (1 - v) * coords[2 * c + axis],
      )
      this.points.push(x, y)
      this.index.add(x, y)
    }
    this.index.finish()
  }

  /** The list of looks may only grow from call to call. */
  shareSeenBy(looks: readonly Look[]): number {
    const { points, seen } = this
    for (; this.looksCounted < looks.length; this.looksCounted++) {
      const { x, y, range } = looks[this.looksCounted]
      for (const at of this.index.search(x - range, y - range, x + range, y + range, (at) => !seen.has(at))) {
        const [toX, toY] = [points[2 * at], points[2 * at + 1]]
        if (hypot(toX - x, toY - y) <= range && this.navMesh.walls.sees(x, y, toX, toY)) seen.add(at)
      }
    }
    return seen.size / SAMPLE_COUNT
  }
}
