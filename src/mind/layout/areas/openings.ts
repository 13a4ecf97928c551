// Divides the border between two areas into openings: one for each unbroken stretch that is nearly straight.
import { mostBy } from '../../../base/arrays.js'
import { hypot, squaredHypot } from '../../../base/math.js'
import { distanceBetween, type Point } from '../../../geometry/point.js'
import { squaredDistanceToSegment } from '../../../geometry/segment.js'
import { farEndsOf, nearestTo } from '../../../geometry/vectors.js'
import { WORK, work } from '../../work.js'
import type { Cut } from '../radar/mouths.js'
import type { Radar } from '../radar/radar.js'
import { type CrossLine, lineOfCut } from './focal-point.js'

/** One unbroken stretch of the border between two areas. */
export interface Opening {
  readonly line: CrossLine
  /** The link nearest to its middle. */
  readonly link: number
  /** How deep the doorway is, if it is one. */
  readonly depth: number
  /** Whether it is the mere end of a cut, whose middle joins other areas. Its line is then a border. */
  readonly isScrap: boolean
}

/** The links between two areas, by the cut that they cross. */
export type Border = Map<Cut | undefined, number[]>

/** In spacings: the farthest that the middles of two links lie apart in one stretch of a border. */
const NEXT_LINK = 1.6
/** In spacings. A border that strays farther from a straight line, as round a tile's corner, makes several openings. */
const MOST_BULGE = 4

export function openingsOf(radar: Radar, border: Border): Opening[] {
  const openings: Opening[] = []
  const scraps: Opening[] = []
  for (const [cut, links] of border) {
    for (const opening of openingsAcross(radar, cut, links)) (opening.isScrap ? scraps : openings).push(opening)
  }
  // The mere end of a cut counts only if nothing else joins the two areas.
  return openings.length > 0 ? openings : scraps
}

function openingsAcross(radar: Radar, cut: Cut | undefined, links: number[]): Opening[] {
  const { lattice } = radar
  const { floor, spacing } = lattice
  links.sort((a, b) => a - b)
  work.done += WORK.passage + WORK.probe * links.length
  const middles = links.map((link) => {
    const [from, to] = lattice.endsOf(link).map((node) => radar.pointOf(node))
    return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, link, from, to }
  })
  if (cut !== undefined) {
    const nearest = nearestTo(cut, middles)
    // A tile's side or a zone's border can leave these two areas only an end of the cut.
    if (distanceBetween(nearest, cut) <= spacing) {
      return [{ line: lineOfCut(cut, floor), link: nearest.link, depth: cut.depth, isScrap: false }]
    }
  }
  return stretchesOf(middles, NEXT_LINK * spacing)
    .flatMap((stretch) => straightParts(stretch, MOST_BULGE * spacing))
    .map((stretch) => {
      const [first, last] = farEndsOf(stretch)
      const middle = nearestTo({ x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 }, stretch)
      const { link, from, to } = middle
      const fits = radar.roomAt(middle, 2 * lattice.radius) >= lattice.radius
      const { x, y } = fits ? middle : from
      const length = distanceBetween(first, last)
      const [dx, dy] = length > 0 ? [last.x - first.x, last.y - first.y] : acrossLink(from, to)
      const scale = (length / 2 + Math.max(lattice.radius, spacing / 2)) / hypot(dx, dy)
      const at = (side: number): Point => floor.labeled<Point>({ x: x + side * scale * dx, y: y + side * scale * dy })
      return {
        line: { position: at(0), kind: 'border', jambs: [at(-1), at(1)] },
        link,
        depth: 0,
        isScrap: cut !== undefined,
      }
    })
}

function acrossLink(from: Point, to: Point): [number, number] {
  const [dx, dy] = [to.y - from.y, from.x - to.x]
  return dx === 0 && dy === 0 ? [1, 0] : [dx, dy]
}

function stretchesOf<Spot extends Point>(spots: readonly Spot[], reach: number): Spot[][] {
  const rest = [...spots].reverse()
  const stretches: Spot[][] = []
  while (rest.length > 0) {
    const stretch = [rest.pop() as Spot]
    for (const { x, y } of stretch) {
      for (let at = rest.length - 1; at >= 0; at--) {
        if (squaredHypot(rest[at].x - x, rest[at].y - y) <= reach * reach) stretch.push(rest.splice(at, 1)[0])
      }
    }
    stretches.push(stretch)
  }
  return stretches
}

function straightParts<Spot extends Point>(stretch: Spot[], mostBulge: number): Spot[][] {
  const [first, last] = farEndsOf(stretch)
  const bulgeOf = ({ x, y }: Point): number => squaredDistanceToSegment(x, y, first, last)
  const corner = mostBy(stretch, bulgeOf)
  if (bulgeOf(corner) <= mostBulge * mostBulge) return [stretch]
  const isBefore = ({ x, y }: Point): boolean =>
    squaredDistanceToSegment(x, y, first, corner) <= squaredDistanceToSegment(x, y, corner, last)
  const parts = [stretch.filter(isBefore), stretch.filter((spot) => !isBefore(spot))]
  return parts.flatMap((part) => straightParts(part, mostBulge))
}
