import { hypot, square, squaredHypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import { gapBetween, JUNCTION_SHARE, type Marker, type MarkerDraft } from './agent/marker.js'
import type { Build, SonarRing } from './agent/senses.js'
import { SteeringSensors } from './sensors.js'
import { Sonar } from './sonar.js'
import type { SwarmWalls } from './swarm-walls.js'

/** In radii: the side of the buckets that hold the markers, about two corridors. */
const BUCKET_SIDE = 14
/** Buckets this many apart share a key. They are far out of each other's range. */
const KEY_SPAN = 1 << 15
const NO_MARKERS: readonly Marker[] = []

/** A look that an agent has taken. */
export interface Look {
  readonly x: number
  readonly y: number
  readonly range: number
  readonly count: number
}

/** What the agents of one run move in: the walls, the goal and the markers. Agents know it only through their bodies. */
export class Arena {
  readonly markers: Marker[] = []
  readonly looks: Look[] = []
  clock = 0
  sensors: SteeringSensors
  private readonly sonar = new Sonar()
  private readonly buckets = new Map<number, Marker[]>()
  private readonly side: number

  constructor(
    public walls: SwarmWalls,
    readonly goal: Point,
    readonly build: Build,
  ) {
    this.side = BUCKET_SIDE * build.radius
    this.sensors = new SteeringSensors(walls.sensed, build.radius)
  }

  takeWalls(walls: SwarmWalls): void {
    this.walls = walls
    this.sensors = new SteeringSensors(walls.sensed, this.build.radius)
  }

  look(x: number, y: number, range: number, count: number): SonarRing {
    this.looks.push({ x, y, range, count })
    return this.sonar.look(this.walls.sensed, x, y, range, count)
  }

  showsGoal(x: number, y: number, range: number, { exact } = this.walls): boolean {
    const { goal } = this
    return hypot(goal.x - x, goal.y - y) <= range && exact.sees(x, y, goal.x, goal.y)
  }

  /** Whether other walls would have shown the agents all that these did. It asks the outlines, as an edit shifts far lines. */
  looksTheSameIn(other: SwarmWalls): boolean {
    return this.looks.every(({ x, y, range, count }) => {
      const [before, after] = [this.walls, other].map((walls) => {
        const { distances } = this.sonar.look(walls.exact, x, y, range, count)
        return `${distances.subarray(0, count)} ${this.showsGoal(x, y, range, walls)}`
      })
      return before === after
    })
  }

  /** Takes all markers away. */
  wipe(): void {
    this.markers.length = 0
    this.buckets.clear()
  }

  markerAt(eye: Point, point: Point, test: (marker: Marker) => boolean): Marker | undefined {
    const { x, y } = point
    for (const marker of this.buckets.get(keyOf(this.bucketAt(x), this.bucketAt(y))) ?? NO_MARKERS) {
      if (squaredHypot(marker.x - x, marker.y - y) > square(JUNCTION_SHARE * marker.clearance) || !test(marker))
        continue
      if (gapBetween(marker, eye) <= this.build.reach && this.walls.exact.sees(eye.x, eye.y, marker.x, marker.y))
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
