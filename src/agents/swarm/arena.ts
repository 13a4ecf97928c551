import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import { gapBetween, JUNCTION_SHARE, type Marker, type MarkerDraft } from './agent/marker.js'
import type { Build, SonarRing } from './agent/senses.js'
import { Sonar } from './sonar.js'

/** In radii: the side of the buckets that hold the markers, about two corridors. */
const BUCKET_SIDE = 14
/** Buckets this many apart share a key. They are far out of each other's range. */
const KEY_SPAN = 1 << 15
const NO_MARKERS: readonly Marker[] = []

/** A look that an agent has taken, and a digest of what it showed. */
export interface Look {
  readonly x: number
  readonly y: number
  readonly range: number
  readonly count: number
  readonly digest: number
}

/** What the agents of one run move in: the walls, the goal and the markers. Agents know it only through their bodies. */
export class Arena {
  readonly markers: Marker[] = []
  /** Each look once, though many agents take it. */
  readonly looks: Look[] = []
  clock = 0
  private readonly sonar = new Sonar()
  /** A number for each spot that has been looked from. */
  private readonly lookedFrom = new Set<number>()
  private readonly buckets = new Map<number, Marker[]>()
  private readonly side: number

  constructor(
    public walls: WallIndex,
    readonly goal: Point,
    readonly build: Build,
  ) {
    this.side = BUCKET_SIDE * build.radius
  }

  look(x: number, y: number, range: number, count: number): SonarRing {
    const ring = this.sonar.look(this.walls, x, y, range, count)
    const key = x + Math.PI * y
    if (!this.lookedFrom.has(key)) this.looks.push({ x, y, range, count, digest: digestOf(ring) })
    this.lookedFrom.add(key)
    return ring
  }

  /** Whether other walls would have shown the agents all that these did. */
  looksTheSameIn(walls: WallIndex): boolean {
    return this.looks.every(
      ({ x, y, range, count, digest }) => digestOf(this.sonar.look(walls, x, y, range, count)) === digest,
    )
  }

  markerAt(eye: Point, point: Point, test: (marker: Marker) => boolean): Marker | undefined {
    for (const marker of this.buckets.get(keyOf(this.bucketAt(point.x), this.bucketAt(point.y))) ?? NO_MARKERS) {
      if (gapBetween(marker, point) > JUNCTION_SHARE * marker.clearance || !test(marker)) continue
      if (gapBetween(marker, eye) <= this.build.reach && this.walls.sees(eye.x, eye.y, marker.x, marker.y))
        return marker
    }
    return undefined
  }

  putMarker({ x, y, clearance, arrows, parent, walks }: MarkerDraft): Marker {
    const marker = { x, y, clearance, arrows, parent, walks, id: this.markers.length, placedAt: ++this.clock }
    this.markers.push(marker)
    for (let row = this.bucketAt(y - clearance); row <= this.bucketAt(y + clearance); row++) {
      for (let column = this.bucketAt(x - clearance); column <= this.bucketAt(x + clearance); column++)
        this.buckets.set(keyOf(column, row), [...(this.buckets.get(keyOf(column, row)) ?? []), marker])
    }
    return marker
  }

  private bucketAt(coordinate: number): number {
    return Math.floor(coordinate / this.side)
  }
}

function keyOf(column: number, row: number): number {
  return (row & (KEY_SPAN - 1)) * KEY_SPAN + (column & (KEY_SPAN - 1))
}

function digestOf({ count, distances }: SonarRing): number {
  let digest = 0
  for (let sector = 0; sector < count; sector++) digest += distances[sector] * (count + sector)
  return digest
}
