import type { Point } from '../../../geometry/point.js'
import type { Area, Crossing, FocalPoint } from '../layout.js'
import type { Cut } from '../radar/cuts.js'
import { RADAR_RANGE } from '../radar/lattice.js'
import { ClutteredWays } from './cluttered-ways.js'
import type { AreaGround } from './ground.js'
import { InnerWays } from './inner-ways.js'
import type { FloorPassage, MarkedArea } from './openings.js'
import { ringsRound } from './rings.js'

/** An area is a corridor if it could be cut into this many squares as wide as it is on average along its middle. */
const CORRIDOR_SQUARES = 2.5
/** What a spot's distance from the centroid takes from its clearance, when the center is chosen. */
const PULL_TO_CENTROID = 0.5
/** Passages and gaps. The time to find an area's bends grows with the cube of their number. */
const MOST_UNCLUTTERED = 32

/** Nodes of one tile and one zone that are linked without crossing a cut. Areas are made of these. */
export class AreaPiece {
  area: FloorArea | undefined = undefined
  /** Its place in the floor's list of pieces. */
  index = 0

  constructor(
    readonly zone: number,
    /** In rising order. */
    readonly nodes: Int32Array,
  ) {}
}

/** An area as its floor keeps it. What takes a search is worked out on first use. */
export class FloorArea implements MarkedArea {
  readonly id: number
  readonly mark: number
  readonly size: number
  readonly terrain: string
  readonly cost: number
  readonly drawn: string | undefined
  passages: readonly FloorPassage<FloorArea>[] = []
  gaps: readonly Cut[] = []
  readonly #ground: AreaGround
  readonly #pieces: readonly AreaPiece[]
  #ways: InnerWays | ClutteredWays | undefined = undefined
  #shape: Pick<Area, 'center' | 'kind'> | undefined = undefined

  /** Claims the pieces, which are in the order of the floor's list. */
  constructor(ground: AreaGround, pieces: readonly AreaPiece[], firstId: number) {
    const { terrain, cost, drawn } = ground.radar.zones.get(pieces[0].zone)
    this.mark = pieces[0].nodes[0]
    this.id = firstId + this.mark
    this.size = pieces.reduce((sum, { nodes }) => sum + nodes.length, 0) * ground.lattice.share
    this.terrain = terrain
    this.cost = cost
    this.drawn = drawn
    this.#ground = ground
    this.#pieces = pieces
    for (const piece of pieces) {
      piece.area = this
      for (let at = 0; at < piece.nodes.length; at++) ground.marks[piece.nodes[at]] = this.mark
    }
  }

  get pieces(): readonly AreaPiece[] {
    return this.#pieces
  }

  get center(): Readonly<Point> {
    return this.shape.center
  }

  get kind(): Area['kind'] {
    return this.shape.kind
  }

  get isTortuous(): boolean {
    return this.ways.isTortuous
  }

  get bends(): readonly FocalPoint[] {
    return this.ways.points
  }

  get lengths(): Float64Array {
    return this.ways.lengths
  }

  cross(from: Point, to: Point): Crossing {
    return this.ways.cross(from, to)
  }

  outline(): Point[][] {
    return ringsRound(
      this.#ground.lattice,
      this.#pieces.flatMap(({ nodes }) => [...nodes]),
    )
  }

  /** Drops what was worked out, when walls nearby or its passages have changed. */
  forget(): void {
    this.#ways = undefined
    this.#shape = undefined
  }

  private get ways(): InnerWays | ClutteredWays {
    const Ways = this.passages.length + this.gaps.length > MOST_UNCLUTTERED ? ClutteredWays : InnerWays
    this.#ways ??= new Ways(this.#ground, this)
    return this.#ways
  }

  private get shape(): Pick<Area, 'center' | 'kind'> {
    this.#shape ??= shapeOf(this.#ground, this.#pieces, this.size)
    return this.#shape
  }
}

function shapeOf({ lattice }: AreaGround, pieces: readonly AreaPiece[], size: number): Pick<Area, 'center' | 'kind'> {
  const { xs, ys, clearances, spacing } = lattice
  let [count, sumX, sumY, sumOfRoom, mostRoom] = [0, 0, 0, 0, 0]
  for (const { nodes } of pieces) {
    for (const node of nodes) {
      count++
      sumX += xs[node]
      sumY += ys[node]
      sumOfRoom += clearances[node]
      mostRoom = Math.max(mostRoom, clearances[node])
    }
  }
  let [center, best] = [0, -Infinity]
  for (const { nodes } of pieces) {
    for (const node of nodes) {
      const offCenter = Math.sqrt((xs[node] - sumX / count) ** 2 + (ys[node] - sumY / count) ** 2)
      const score = clearances[node] - PULL_TO_CENTROID * offCenter
      if (score <= best) continue
      best = score
      center = node
    }
  }
  // Across a corridor the mean clearance is a quarter of the width. The largest one is swelled by junctions.
  const width = Math.min(2 * mostRoom, (4 * sumOfRoom) / count)
  const isCorridor = mostRoom < 0.99 * RADAR_RANGE * spacing && size >= CORRIDOR_SQUARES * width * width
  return { center: lattice.pointOf(center), kind: isCorridor ? 'corridor' : 'room' }
}
