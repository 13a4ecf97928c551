import { haveSameItems } from '../../../base/arrays.js'
import { hypot } from '../../../base/math.js'
import { type Bounds, boundsHold, boundsMeet, boundsOfPoints, ringAround, widened } from '../../../geometry/bounds.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { type EditClock, Memo, reusing } from '../memo.js'
import { CUT_REACH, cutOf, isSameMouth, type MouthSource } from './cuts.js'
import { RADAR_RANGE } from './lattice.js'
import { type Cut, influenceOf, type Mouth, type MouthFinder } from './mouths.js'
import type { Probe } from './probes.js'
import type { NodeSource, RadarNodes, RadarSurvey } from './survey.js'

/** In spacings: how far beyond its clearance a wall can matter to a node, to its links and to sight past it. */
const EDIT_MARGIN = 4

/** What a tile needs of its floor. */
export interface TileSource extends EditClock, NodeSource, MouthSource {
  readonly survey: RadarSurvey
  readonly finder: MouthFinder
  /** In world units: how far from a node a wall can matter to its mouths. */
  readonly reach: number
  /** The quickest that can measure all walls within some bounds. */
  probeFor(window: Bounds): Probe
  tilesOver(box: CellBox): RadarTile[]
}

/** A square of nodes, and what is found from them in turn. Each stage reads only earlier ones, here and next door. */
export class RadarTile {
  readonly nodes: Memo<RadarNodes>
  /** By slot. */
  readonly links: Memo<Uint8Array>
  /** The cuts that may cross its links. */
  readonly cutsOver: Memo<readonly Cut[]>
  /** Holds its nodes wherever they stand. */
  readonly bounds: Bounds
  /** In the order of their y. */
  readonly mouths: Memo<readonly Mouth[]>
  /** The largest half width among those. */
  widest = 0
  private readonly probe: Memo<Probe>
  private near: RadarTile[] | undefined = undefined

  constructor(
    private readonly radar: TileSource,
    /** Its place among the floor's tiles, row by row. */
    readonly index: number,
    readonly box: CellBox,
  ) {
    const { lattice, survey } = radar
    this.bounds = widened(boundsOfPoints(ringAround(box).map(({ x, y }) => lattice.spotOf(x, y))), 2 * lattice.spacing)
    this.probe = new Memo(radar, () => radar.probeFor(widened(this.bounds, radar.reach)))
    this.nodes = new Memo(radar, () => radar.zones.press(survey.measure(box, this.probe.get()), this.bounds))
    this.links = new Memo(radar, (old) => {
      const links = survey.link(box, this.nodes.get())
      return old !== undefined && haveSameItems(old, links) ? old : links
    })
    this.mouths = new Memo(radar, (old) => reusing(old, this.findMouths(), isSameMouth))
    this.cutsOver = new Memo(radar, (old) => reusing(old, this.findCutsOver(), Object.is))
  }

  /** Itself and the tiles round it. No line across a way reaches past those. */
  get neighborhood(): readonly RadarTile[] {
    this.near ??= this.radar.tilesOver(this.radar.lattice.shape.widen(this.box, 1))
    return this.near
  }

  /** Drops what an edit within some bounds can matter to. */
  expire(edit: Bounds): void {
    const { bounds, radar } = this
    const { spacing } = radar.lattice
    if (!boundsMeet(widened(bounds, radar.reach), edit)) return
    this.probe.expire()
    this.cutsOver.expire()
    const nodes = this.nodes.last
    if (nodes === undefined) return
    const { xs, ys, clearances, lookouts } = nodes
    const gapOf = (slot: number): number => distanceToBounds(edit, xs[slot], ys[slot])
    const isInfluenced = (slot: number): boolean => gapOf(slot) <= influenceOf(clearances[slot], spacing)
    if (lookouts.some((node) => isInfluenced(radar.lattice.slotOf(node)))) this.mouths.expire()
    const isNear = boundsMeet(widened(bounds, (RADAR_RANGE + EDIT_MARGIN) * spacing), edit)
    if (isNear && clearances.some((clearance, slot) => gapOf(slot) <= clearance + EDIT_MARGIN * spacing))
      this.nodes.expire()
  }

  private findMouths(): Mouth[] {
    const { lattice, finder } = this.radar
    const { xs, ys, lookouts, probe } = this.nodes.get()
    const mouths: Mouth[] = []
    for (const node of lookouts) {
      const [x, y] = [xs[lattice.slotOf(node)], ys[lattice.slotOf(node)]]
      finder.find(probe, node, x, y, probe.nearest(x, y, RADAR_RANGE * lattice.spacing), mouths)
    }
    this.widest = mouths.reduce((most, { half }) => Math.max(most, half), 0)
    return mouths.sort((a, b) => a.y - b.y)
  }

  private findCutsOver(): Cut[] {
    const { radar, bounds } = this
    const { spacing } = radar.lattice
    const isNear = ({ x, y, half }: Mouth): boolean => boundsHold(bounds, x, y, CUT_REACH * half + spacing)
    return this.neighborhood
      .flatMap(({ mouths }) => mouths.get().filter(isNear))
      .flatMap((mouth) => cutOf(radar, mouth) ?? [])
      .filter(({ x, y, half }) => boundsHold(bounds, x, y, half))
  }
}

function distanceToBounds({ left, top, right, bottom }: Bounds, x: number, y: number): number {
  return hypot(Math.max(0, left - x, x - right), Math.max(0, top - y, y - bottom))
}
