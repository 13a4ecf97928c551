import type { Point } from '../../../geometry/point.js'
import type { QueryFilter } from '../../../nav/query-filter.js'
import type { Cut } from '../radar/cuts.js'
import type { Radar } from '../radar/radar.js'
import type { RadarTile } from '../radar/tiles.js'
import { type AreaPiece, FloorArea } from './floor-area.js'
import { isSameLine, PointBetween } from './focal-point.js'
import { AreaGround } from './ground.js'
import { groupPieces } from './grouping.js'
import { type Border, type FloorPassage, type Opening, openingsOf } from './openings.js'
import { Pieces, type Seam } from './pieces.js'

/** In body radii. A wider gap between objects in one area is just floor to a walker, and gets no focal point. */
const WIDEST_INNER_GAP = 10

/** The areas of one floor, and the passages between them. */
export class FloorLayout {
  areas: readonly FloorArea[] = []
  private readonly pieces: Pieces
  private readonly ground: AreaGround

  constructor(
    readonly radar: Radar,
    private readonly firstId: number,
  ) {
    this.pieces = new Pieces(radar)
    this.ground = new AreaGround(radar)
  }

  areaAt(point: Point): FloorArea | undefined {
    const node = this.ground.nodeNear(point)
    return node < 0 ? undefined : this.pieces.at(node)?.area
  }

  /** Catches up with the floor's edits. Returns whether they may have changed an area. */
  update(filter: QueryFilter): boolean {
    const { measured, changed } = this.radar.update(filter)
    const { parts } = this.pieces
    const areasOn = (tiles: Iterable<RadarTile>): FloorArea[] =>
      [...tiles].flatMap(({ index }) => parts[index].pieces.map(({ area }) => area as FloorArea))
    if (changed.size > 0) {
      if (this.areas.length > 0) for (const { box } of changed) this.ground.forget(box)
      this.pieces.update(changed)
      const pieces: AreaPiece[] = []
      const seams: Seam[] = []
      for (const part of parts) {
        for (const piece of part.pieces) piece.index = pieces.push(piece) - 1
        for (const seam of part.seams) seams.push(seam)
      }
      const before = this.areas
      const fresh = this.regroup(pieces, seams)
      const gone = before.filter(
        (area) => area.pieces[0].area !== area || pieces[area.pieces[0].index] !== area.pieces[0],
      )
      this.connect(new Set([...fresh, ...areasOn(changed)]), new Set(gone), seams)
    }
    for (const area of areasOn(measured)) area.forget()
    return changed.size + measured.size > 0
  }

  /** Keeps each area that has the same pieces as before, and returns the new ones. */
  private regroup(pieces: readonly AreaPiece[], seams: readonly Seam[]): FloorArea[] {
    const firsts = groupPieces(pieces, seams, this.radar.lattice.spacing)
    const counts = new Int32Array(pieces.length)
    const groups = new Map<number, AreaPiece[]>()
    for (const { index, area } of pieces) {
      const first = firsts[index]
      counts[first]++
      if ((area === undefined || area !== pieces[first].area) && !groups.has(first)) groups.set(first, [])
    }
    for (const { index, area } of pieces) {
      if (firsts[index] === index && counts[index] !== area?.pieces.length) groups.set(index, [])
    }
    for (const piece of pieces) groups.get(firsts[piece.index])?.push(piece)
    const fresh = [...groups.values()].map((group) => new FloorArea(this.ground, group, this.firstId))
    const areas: FloorArea[] = []
    for (const { index, area } of pieces) if (firsts[index] === index) areas.push(area as FloorArea)
    this.areas = areas
    return fresh
  }

  /** Finds the passages of some areas anew. One that is as it was stays the same object. */
  private connect(touched: ReadonlySet<FloorArea>, gone: ReadonlySet<FloorArea>, seams: readonly Seam[]): void {
    const { lattice } = this.radar
    const old = new Set([...touched, ...gone].flatMap(({ passages }) => passages))
    const lists = new Map<FloorArea, FloorPassage<FloorArea>[]>()
    const listOf = (area: FloorArea): FloorPassage<FloorArea>[] =>
      lists.get(area) ??
      (lists
        .set(
          area,
          area.passages.filter((passage) => !old.has(passage)),
        )
        .get(area) as FloorPassage<FloorArea>[])
    for (const area of touched) listOf(area)
    for (const { sides } of old) for (const area of sides) if (!gone.has(area)) listOf(area)
    const gaps = new Map<FloorArea, Cut[]>()
    for (const [first, borders] of bordersOf(touched, seams)) {
      for (const [second, border] of borders) {
        if (first === second) {
          const cuts = [...border.keys()] as Cut[]
          gaps.set(
            first,
            cuts.filter((cut) => cut.kind === 'doorway' && 2 * cut.half <= WIDEST_INNER_GAP * lattice.radius),
          )
          continue
        }
        for (const opening of openingsOf(this.ground, border)) {
          const passage = this.passageFor(first, second, opening)
          listOf(first).push(passage)
          listOf(second).push(passage)
        }
      }
    }
    for (const area of touched) area.gaps = (gaps.get(area) ?? []).sort((a, b) => a.y - b.y || a.x - b.x)
    for (const [area, passages] of lists) {
      area.passages = passages.sort((a, b) => a.link - b.link)
      area.forget()
    }
  }

  private passageFor(first: FloorArea, second: FloorArea, { line, link, depth }: Opening): FloorPassage<FloorArea> {
    const old = first.passages.find((passage) => passage.link === link)
    if (old?.sides[1] === second && old.depth === depth && isSameLine(old.line, line)) return old
    const sides = [first, second] as const
    return { point: new PointBetween(line, sides), sides, line, link, depth }
  }
}

/** The borders of some areas, by the area of lower id and then the other. Cuts within an area make a border with itself. */
function bordersOf(areas: ReadonlySet<FloorArea>, seams: readonly Seam[]): Map<FloorArea, Map<FloorArea, Border>> {
  const borders = new Map<FloorArea, Map<FloorArea, Border>>()
  for (const { from, to, cut, links } of seams) {
    const a = from.area as FloorArea
    const b = to.area as FloorArea
    if ((a === b && cut === undefined) || !(areas.has(a) || areas.has(b))) continue
    const [first, second] = a.id < b.id ? [a, b] : [b, a]
    const ofFirst = borders.get(first) ?? new Map<FloorArea, Border>()
    const border: Border = ofFirst.get(second) ?? new Map()
    borders.set(first, ofFirst.set(second, border.set(cut, links.concat(border.get(cut) ?? []))))
  }
  return borders
}
