import { haveSameItems } from '../../../base/arrays.js'
import { hypot } from '../../../base/math.js'
import type { Point } from '../../../geometry/point.js'
import { WORK, work } from '../../work.js'
import { Memo, reusing } from '../memo.js'
import { RADAR_RANGE } from '../radar/lattice.js'
import type { Cut } from '../radar/mouths.js'
import type { Radar } from '../radar/radar.js'
import { ClutteredWays } from './cluttered-ways.js'
import type { Crossing } from './ends.js'
import { endOfPassage } from './ends.js'
import type { FocalPoint } from './focal-point.js'
import { isSameLine, lineOfCut, PointBetween } from './focal-point.js'
import { AreaGround } from './ground.js'
import { Grouping } from './grouping.js'
import { InnerWays } from './inner-ways.js'
import { type Border, type Opening, openingsOf } from './openings.js'
import type { AreaPiece, Seam } from './pieces.js'
import { ringsRound } from './rings.js'

/** An area is a corridor if it could be cut into this many squares as wide as it is on average along its middle. */
const CORRIDOR_SQUARES = 2.5
/** What a spot's distance from the centroid takes from its clearance, when the center is chosen. */
const PULL_TO_CENTROID = 0.5
/** Passages and gaps. The time to find an area's bends grows with the cube of their number. */
const MOST_UNCLUTTERED = 32
/** In body radii. A wider gap between objects in one area is just floor to a walker, and gets no focal point. */
const WIDEST_INNER_GAP = 10

/** Where a walker goes from one area to another. */
export interface Passage extends Omit<Opening, 'line'> {
  readonly point: FocalPoint
  readonly sides: readonly [Area, Area]
}

interface Holder {
  readonly area: Area
  readonly grouping: Memo<Area>
}

const holderOf = ({ holder }: AreaPiece): Holder | undefined => holder as Holder | undefined

/** While it has the same pieces, an area stays the same object. */
export function areaOf(piece: AreaPiece): Area {
  // All pieces of an area share one memo, which follows the piece that was first asked about.
  const known = holderOf(piece)?.grouping.get()
  if (known !== undefined && known === piece.holder?.area && !known.isGone) return known
  const grouping: Memo<Area> = new Memo(piece.radar, () => {
    const pieces = new Grouping().piecesWith(piece).sort((a, b) => a.nodes[0] - b.nodes[0])
    const old = holderOf(piece)?.area
    const area = old !== undefined && !old.isGone && haveSameItems(old.pieces, pieces) ? old : new Area(pieces)
    for (const member of pieces) {
      if (member.holder?.area !== area) member.holder?.area.retire()
      member.holder = { area, grouping }
    }
    return area
  })
  return grouping.get()
}

/**
 * A room, a corridor or a stretch of open ground: connected for the body, of one terrain and in one drawn district. All but
 * its pieces is worked out on first use.
 */
export class Area {
  /** Unique in its layout, and the same whatever edits led to this world. */
  readonly id: number
  /** In square world units. */
  readonly size: number
  readonly terrain: string
  /** Of each world unit, for this body. */
  readonly cost: number
  /** The name of the drawn district whose ring holds it. */
  readonly drawn: string | undefined
  /** Whether edits have made other areas of its ground. It then has no passages. */
  isGone = false
  // Truly private, so that a focal point can be cloned.
  readonly #radar: Radar
  readonly #pieces: readonly AreaPiece[]
  readonly #passages: Memo<readonly Passage[]>
  readonly #ways: Memo<InnerWays | ClutteredWays>
  readonly #shape: Memo<Pick<Area, 'center' | 'kind'>>
  #wasTortuous = false

  /** The pieces are in the order of their first nodes. */
  constructor(pieces: readonly AreaPiece[]) {
    const { radar } = pieces[0]
    const { terrain, drawn } = radar.zones.read(pieces[0].zone)
    this.id = radar.firstId + pieces[0].nodes[0]
    this.size = pieces.reduce((sum, { nodes }) => sum + nodes.length, 0) * radar.lattice.share
    this.terrain = radar.lattice.floor.terrains.names[terrain]
    this.cost = radar.filter.costs[terrain]
    this.drawn = drawn
    this.#radar = radar
    this.#pieces = pieces
    this.#passages = new Memo(radar, (old) => reusing(old, this.findPassages(), Object.is))
    this.#ways = new Memo(radar, () => this.findWays())
    this.#shape = new Memo(radar, () => shapeOf(radar, pieces, this.size))
  }

  get pieces(): readonly AreaPiece[] {
    return this.#pieces
  }

  /** In an order that depends on the world alone. */
  get passages(): readonly Passage[] {
    return this.isGone ? [] : this.#passages.get()
  }

  /** A point of it at which the body fits, near its middle. */
  get center(): Readonly<Point> {
    return this.#shape.get().center
  }

  get kind(): 'room' | 'corridor' {
    return this.#shape.get().kind
  }

  get isTortuous(): boolean {
    return this.isGone ? this.#wasTortuous : this.#ways.get().isTortuous
  }

  get bends(): readonly FocalPoint[] {
    return this.#ways.get().points
  }

  /** The length of the crossing between passages i and j, at `i * passages.length + j`. */
  get lengths(): Float64Array {
    return this.#ways.get().lengths
  }

  /** For points of this area and points of its passages. */
  cross(from: Point, to: Point): Crossing {
    return this.#ways.get().cross(from, to)
  }

  /** Rings that enclose it by the even-odd rule, for drawing. */
  outline(): Point[][] {
    return ringsRound(
      this.#radar.lattice,
      this.#pieces.flatMap(({ nodes }) => [...nodes]),
    )
  }

  /** Lets go of its neighbors. A route may keep it for long. */
  retire(): void {
    if (this.isGone) return
    this.isGone = true
    this.#wasTortuous = this.#ways.last?.isTortuous ?? false
    this.#passages.clear()
    this.#ways.clear()
  }

  /** Both sides of a passage find the same line, and whichever comes second takes the other's object. */
  private findPassages(): Passage[] {
    const borders = new Map<Area, Border>()
    for (const { to, cut, links } of this.#pieces.flatMap(({ seams }) => seams.get())) {
      const other = areaOf(to)
      const border: Border = borders.get(other) ?? new Map()
      if (other !== this) borders.set(other, border.set(cut, links.concat(border.get(cut) ?? [])))
    }
    const passages = [...borders].flatMap(([other, border]) => {
      const sides = this.id < other.id ? ([this, other] as const) : ([other, this] as const)
      const known = [...(other.#passages.last ?? []), ...(this.#passages.last ?? [])]
      return openingsOf(this.#radar, border).map(({ line, link, depth, isScrap }) => {
        const isSame = (old: Passage): boolean =>
          old.link === link &&
          old.depth === depth &&
          old.isScrap === isScrap &&
          haveSameItems(old.sides, sides) &&
          isSameLine(old.point, line)
        return known.find(isSame) ?? { point: new PointBetween(line, sides), sides, link, depth, isScrap }
      })
    })
    return passages.sort((a, b) => a.link - b.link)
  }

  private findWays(): InnerWays | ClutteredWays {
    const { passages } = this
    const widest = WIDEST_INNER_GAP * this.#radar.lattice.radius
    const isGap = ({ to, cut }: Seam): boolean =>
      cut?.kind === 'doorway' && 2 * cut.half <= widest && areaOf(to) === this
    const cuts = this.#pieces.flatMap(({ seams }) => seams.get().filter(isGap)).map(({ cut }) => cut as Cut)
    const gaps = [...new Set(cuts)].sort((a, b) => a.y - b.y || a.x - b.x)
    const ground = new AreaGround(this.#radar, this)
    const doors = passages.map((passage) => endOfPassage(ground, passage))
    const points = gaps.map((cut) => new PointBetween(lineOfCut(cut, this.#radar.lattice.floor), [this, this]))
    return new (doors.length + points.length > MOST_UNCLUTTERED ? ClutteredWays : InnerWays)(ground, doors, points)
  }
}

function shapeOf({ lattice }: Radar, pieces: readonly AreaPiece[], size: number): Pick<Area, 'center' | 'kind'> {
  const visit = (hear: (x: number, y: number, clearance: number) => void): void => {
    for (const { tile, nodes } of pieces) {
      const { xs, ys, clearances } = tile.nodes.get()
      work.done += WORK.node * nodes.length
      for (let at = 0; at < nodes.length; at++) {
        const slot = lattice.slotOf(nodes[at])
        hear(xs[slot], ys[slot], clearances[slot])
      }
    }
  }
  const sums = { count: 0, x: 0, y: 0, room: 0, mostRoom: 0 }
  visit((x, y, clearance) => {
    sums.count++
    sums.x += x
    sums.y += y
    sums.room += clearance
    sums.mostRoom = Math.max(sums.mostRoom, clearance)
  })
  const { count, mostRoom } = sums
  const best = { x: 0, y: 0, score: -Infinity }
  visit((x, y, clearance) => {
    const score = clearance - PULL_TO_CENTROID * hypot(x - sums.x / count, y - sums.y / count)
    if (score > best.score) Object.assign(best, { x, y, score })
  })
  // Across a corridor the mean clearance is a quarter of the width. The largest one is swelled by junctions.
  const width = Math.min(2 * mostRoom, (4 * sums.room) / count)
  const isCorridor = mostRoom < 0.99 * RADAR_RANGE * lattice.spacing && size >= CORRIDOR_SQUARES * width * width
  return { center: lattice.floor.labeled<Point>({ x: best.x, y: best.y }), kind: isCorridor ? 'corridor' : 'room' }
}
