import { type Bounds, boundsMeet, boundsOfPoints, widened } from '../../../geometry/bounds.js'
import { bestMouths, type Cut, cutsOf, isSameGap } from './cuts.js'
import type { Gap, Mouth, MouthFinder } from './mouths.js'
import type { RadarTile } from './tiles.js'

/** In half widths: a little more than the distance at which two gaps still bear on each other. */
const NEIGHBORHOOD = 1.1

/** Brings the cuts of tiles up to date with their mouths, and returns the tiles across which a cut has come or gone. */
export function updateCuts(
  withNewMouths: ReadonlySet<RadarTile>,
  measured: ReadonlySet<RadarTile>,
  finder: MouthFinder,
): Set<RadarTile> {
  const toCut = new Set(measured)
  for (const tile of new Set([...withNewMouths].flatMap(({ around }) => around))) {
    const best = bestMouths(
      tile.mouths,
      gatherRound(tile, tile.mouths, (other) => other.mouths),
    )
    if (areSameMouths(best, tile.bestMouths)) continue
    tile.bestMouths = best
    for (const other of tile.around) toCut.add(other)
  }
  const crossed = new Set<RadarTile>()
  for (const tile of toCut) {
    const nearby = gatherRound(tile, tile.bestMouths, (other) => other.bestMouths)
    const before = tile.cuts
    // A cut that is as it was stays the same object.
    tile.cuts = cutsOf(tile.bestMouths, nearby, finder, tile.probe).map(
      (cut) => before.find((old) => isSameCut(old, cut)) ?? cut,
    )
    for (const cut of [...before, ...tile.cuts]) {
      if (before.includes(cut) && tile.cuts.includes(cut)) continue
      const bounds = widened(boundsOfPoints([cut]), cut.half + finder.spacing)
      for (const other of tile.around) if (boundsMeet(bounds, other.bounds)) crossed.add(other)
    }
  }
  return crossed
}

/** The cuts that may cross a tile's links. */
export function cutsOver(tile: RadarTile, spacing: number): Cut[] {
  return gather(tile, (other) => other.cuts, widened(tile.bounds, spacing), 1)
}

/** The gaps of a tile and its neighbors that come within `halves` half widths of some bounds. */
function gather<Line extends Gap>(
  tile: RadarTile,
  listOf: (tile: RadarTile) => readonly Line[],
  { left, top, right, bottom }: Bounds,
  halves: number,
): Line[] {
  const found: Line[] = []
  for (const other of tile.around) {
    for (const gap of listOf(other)) {
      const reach = halves * gap.half
      if (gap.x + reach >= left && gap.x - reach <= right && gap.y + reach >= top && gap.y - reach <= bottom) {
        found.push(gap)
      }
    }
  }
  return found
}

function gatherRound(tile: RadarTile, own: readonly Mouth[], listOf: (tile: RadarTile) => readonly Mouth[]): Mouth[] {
  if (own.length === 0) return []
  const widest = own.reduce((most, { half }) => Math.max(most, half), 0)
  return gather(tile, listOf, widened(boundsOfPoints(own), NEIGHBORHOOD * widest), NEIGHBORHOOD)
}

export function areSameMouths(a: readonly Mouth[], b: readonly Mouth[]): boolean {
  return a.length === b.length && a.every((mouth, at) => isSameMouth(mouth, b[at]))
}

function isSameMouth(a: Mouth, b: Mouth): boolean {
  return isSameGap(a, b) && a.node === b.node && a.rank === b.rank && a.outX === b.outX && a.outY === b.outY
}

function isSameCut(a: Cut, b: Cut): boolean {
  return isSameGap(a, b) && a.kind === b.kind && a.depth === b.depth
}
