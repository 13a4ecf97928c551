/** A ring of cones, each of which reports the nearest wall inside it. Unlike rays, they miss no wall that is seen edge on. */
import { IntList } from '../../base/arrays.js'
import { getOrAdd } from '../../base/maps.js'
import { cos, sin } from '../../base/math.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { type SonarRing, sectorOf } from './agent/senses.js'

/** Sensors have this precision, as a share of their range. It also hides rounding that depends on a wall's far end. */
const PRECISION = 1 / (1 << 20)

function toPrecision(value: number, range: number): number {
  const unit = PRECISION * range
  return Math.round(value / unit) * unit
}

export class Sonar implements SonarRing {
  x = 0.5
  y = 0.5
  range = 0.5
  count = 0
  distances = new Float64Array(0)
  echoes = new Float64Array(0)
  private readonly nearby = new IntList()

  look(walls: WallIndex, x: number, y: number, range: number, count: number): SonarRing {
    if (this.distances.length < count) {
      this.distances = new Float64Array(count)
      this.echoes = new Float64Array(2 * count)
    }
    const { distances, echoes, nearby } = this
    const fan = fanOf(count)
    this.x = x
    this.y = y
    this.range = range
    this.count = count
    // Until the end, distances are squared and echoes are relative.
    distances.fill(range * range, 0, count)
    walls.edgesNear(x, y, x, y, range, nearby)
    for (let at = 0; at < nearby.length; at++) this.hear(walls, nearby.items[at], fan)
    for (let sector = 0; sector < count; sector++) {
      const isHit = distances[sector] < range * range
      const dx = isHit ? toPrecision(echoes[2 * sector], range) : range * fan[4 * sector + 2]
      const dy = isHit ? toPrecision(echoes[2 * sector + 1], range) : range * fan[4 * sector + 3]
      distances[sector] = isHit ? Math.sqrt(dx * dx + dy * dy) : range
      echoes[2 * sector] = x + dx
      echoes[2 * sector + 1] = y + dy
    }
    return this
  }

  private hear({ lines }: WallIndex, wall: number, fan: Float64Array): void {
    const { distances, echoes, count, range } = this
    const start = 4 * wall
    const end = start + 2
    const startX = lines[start] - this.x
    const startY = lines[start + 1] - this.y
    const wallX = lines[end] - lines[start]
    const wallY = lines[end + 1] - lines[start + 1]
    if (startX * wallY - startY * wallX <= 0) return
    const length = Math.sqrt(wallX * wallX + wallY * wallY)
    const alongX = wallX / length
    const alongY = wallY / length
    const height = startX * alongY - startY * alongX
    if (height >= range) return
    // Places on the wall are measured from the foot of the perpendicular.
    const inRange = Math.sqrt(range * range - height * height)
    const last = Math.min(inRange, (lines[end] - this.x) * alongX + (lines[end + 1] - this.y) * alongY)
    let from = Math.max(-inRange, startX * alongX + startY * alongY)
    if (from > last) return
    const first = sectorOf(from * alongX + height * alongY, from * alongY - height * alongX, count)
    for (let sector = first; ; sector = sector + 1 < count ? sector + 1 : 0) {
      const edgeX = fan[4 * sector + 4]
      const edgeY = fan[4 * sector + 5]
      const facing = edgeX * alongY - edgeY * alongX
      const to = facing > 0 ? Math.min(last, (height * (edgeX * alongX + edgeY * alongY)) / facing) : last
      const nearest = from > 0 ? from : to < 0 ? Math.max(from, to) : 0
      const squared = height * height + nearest * nearest
      const x = nearest * alongX + height * alongY
      // Of two echoes from one distance, the same wins in whatever order the walls come.
      if (squared < distances[sector] || (squared === distances[sector] && x < echoes[2 * sector])) {
        distances[sector] = squared
        echoes[2 * sector] = x
        echoes[2 * sector + 1] = nearest * alongY - height * alongX
      }
      if (to >= last) return
      from = Math.max(from, to)
    }
  }
}

/** For each count of sectors up to this, the fan is kept. Finer ones are rare, and large. */
const FINEST_KEPT = 512
const FANS = new Map<number, Float64Array>()

/** The unit directions of the sectors' edges and middles in turn, once round and one more. */
function fanOf(count: number): Float64Array {
  const angleOf = (at: number): number => (Math.PI * (at >> 1)) / count
  const make = (): Float64Array =>
    Float64Array.from({ length: 4 * count + 2 }, (_, at) => (at % 2 ? sin : cos)(angleOf(at)))
  return count > FINEST_KEPT ? make() : getOrAdd(FANS, count, make)
}
