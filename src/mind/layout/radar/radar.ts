/**
 * Radar node generation, after the Biological Path Finding model: points spaced by the body's size measure the walls round
 * them, and find the lines at which narrow ways begin and end. Each result depends on nearby walls alone, so an edit is
 * followed tile by tile and leaves exactly what a fresh scan would.
 */
import { type Bounds, boundsMeet, boundsOfBoth, overlapOf } from '../../../geometry/bounds.js'
import type { QueryFilter } from '../../../nav/query-filter.js'
import type { CellBox } from '../../../world/cell-grid.js'
import type { Floor } from '../../../world/floor.js'
import type { WorldState } from '../../../world/world-state.js'
import type { SpeciesFilter } from '../../species-filter.js'
import { boundsOfCells } from './boxes.js'
import { CellSurvey } from './cell-survey.js'
import { type Edits, EditWatch } from './edit-watch.js'
import { RadarLattice } from './lattice.js'
import { LocalWalls } from './local-walls.js'
import { type Mouth, MouthFinder } from './mouths.js'
import { CellProbe } from './probes.js'
import { RadarSurvey } from './survey.js'
import { areSameMouths, updateCuts } from './tile-cuts.js'
import { type RadarTile, Tiles } from './tiles.js'
import { Zones } from './zones.js'

const EVERYWHERE: Bounds = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }

/** What an update has done. */
export interface Scan {
  /** The tiles in which the distances to walls may have changed. */
  readonly measured: ReadonlySet<RadarTile>
  /** The tiles in which a node, a link or a cut across one may have changed. */
  readonly changed: ReadonlySet<RadarTile>
}

interface Measured {
  readonly mouths?: Mouth[] | undefined
  readonly moved?: CellBox | undefined
}

export class Radar {
  readonly lattice: RadarLattice
  readonly tiles: Tiles
  readonly zones: Zones
  private readonly finder: MouthFinder
  private readonly watch: EditWatch
  private readonly cellSurvey: CellSurvey | undefined
  private readonly cellProbe: CellProbe | undefined
  private tools: { filter: QueryFilter; rings: number; walls: LocalWalls; survey: RadarSurvey } | undefined
  private withThinWalls: ReadonlySet<RadarTile> = new Set()

  constructor(
    private readonly state: WorldState,
    private readonly floor: Floor,
    speciesFilter: SpeciesFilter,
  ) {
    this.lattice = new RadarLattice(floor, speciesFilter)
    this.tiles = new Tiles(this.lattice)
    this.zones = new Zones(floor)
    this.finder = new MouthFinder(this.lattice.spacing, this.lattice.radius)
    this.watch = new EditWatch(state, floor)
    const isUpright = floor.frame.lattice.kind === 'square' && floor.frame.axes === undefined
    this.cellProbe = this.lattice.isOnCells && isUpright ? new CellProbe(floor) : undefined
    this.cellSurvey = this.cellProbe && new CellSurvey(this.lattice, this.zones, this.finder, this.cellProbe)
  }

  update(filter: QueryFilter): Scan {
    const { lattice, tiles, floor } = this
    const edits = this.watch.look()
    const rings = this.state.districts.ringVersion
    if (edits.thin.length > 0 && this.cellProbe !== undefined) {
      const cells = [...this.watch.thinWalls].map((wall) => Math.floor(wall / floor.grid.length))
      this.withThinWalls = new Set(cells.map((cell) => tiles.of(cell)))
    }
    const isAfresh = this.tools?.filter.key !== filter.key || this.tools.rings !== rings
    if (this.tools === undefined || isAfresh) {
      this.zones.read(filter, this.state.districts.list())
      this.cellProbe?.read(floor.grid.wholeBox(), filter.blocked)
      const survey = new RadarSurvey(lattice, this.zones, this.finder, filter.blocked)
      this.tools = { filter, rings, survey, walls: new LocalWalls(floor, lattice.spacing, filter.blocked) }
    }
    const { survey, walls } = this.tools
    const due = isAfresh ? new Map(tiles.all.map((tile) => [tile, EVERYWHERE])) : this.tilesFor(edits, walls, filter)
    const measured = new Set<RadarTile>()
    const withNewMouths = new Set<RadarTile>()
    const toLink = new Map<RadarTile, CellBox>()
    for (const [tile, edit] of due) {
      const { mouths, moved } = this.measure(tile, edit, survey, walls)
      if (mouths === undefined) continue
      tile.isBlank = false
      measured.add(tile)
      if (!areSameMouths(mouths, tile.mouths)) withNewMouths.add(tile)
      tile.mouths = mouths
      if (moved === undefined) continue
      const box = lattice.shape.widen(moved, 1)
      for (const other of tiles.over(box)) {
        if (!other.isBlank) toLink.set(other, boundsOfBoth(toLink.get(other), overlapOf(box, other.box)))
      }
    }
    for (const [tile, box] of toLink) survey.link(tile.probe, box)
    return { measured, changed: new Set([...toLink.keys(), ...updateCuts(withNewMouths, measured, this.finder)]) }
  }

  /** The tiles that the edits may matter to, each with bounds round those edits. */
  private tilesFor(
    { painted, thin, shapes }: Edits,
    walls: LocalWalls,
    { blocked }: QueryFilter,
  ): Map<RadarTile, Bounds> {
    const { tiles, floor } = this
    const due = new Map<RadarTile, Bounds>()
    const mark = (bounds: Bounds, ofEdges: Bounds): void => {
      for (const tile of tiles.near(ofEdges)) {
        const edit = tile.probe === this.cellProbe ? bounds : ofEdges
        if (boundsMeet(tile.window, edit)) due.set(tile, boundsOfBoth(due.get(tile), edit))
      }
    }
    for (const box of painted) {
      this.cellProbe?.read(box, blocked)
      mark(boundsOfCells(floor.frame, box), walls.forget(box))
    }
    for (const bounds of shapes) mark(bounds, bounds)
    for (const cell of thin) {
      const at = floor.grid.cellOf(cell)
      const bounds = walls.forget(floor.grid.boxBetween(at, at))
      mark(bounds, bounds)
      if (this.cellProbe !== undefined) for (const tile of tiles.of(cell).around) due.set(tile, EVERYWHERE)
    }
    return due
  }

  /** Returns the tile's mouths if any node was measured, and a box round the nodes that may stand differently. */
  private measure(tile: RadarTile, edit: Bounds, survey: RadarSurvey, walls: LocalWalls): Measured {
    const { cellProbe, cellSurvey, lattice } = this
    const obstacles = this.watch.obstacles.filter(({ bounds }) => boundsMeet(bounds, tile.window))
    const isPlain = obstacles.length === 0 && !tile.around.some((near) => this.withThinWalls.has(near))
    if (cellProbe === undefined || cellSurvey === undefined || !isPlain) {
      const probe = walls.probeFor(tile.window, obstacles)
      tile.probe = probe
      return { mouths: survey.amongEdges(probe, tile.box), moved: tile.box }
    }
    const isWhole = tile.isBlank || tile.probe !== cellProbe || edit === EVERYWHERE
    tile.probe = cellProbe
    if (tile.isBlank && cellProbe.isSolid(tile.box)) return {}
    if (isWhole) return { mouths: cellSurvey.scan(tile), moved: tile.box }
    const cells = lattice.boxRound(edit)
    return {
      mouths: cellSurvey.rescan(tile, edit),
      moved: boundsMeet(cells, tile.box) ? overlapOf(cells, tile.box) : undefined,
    }
  }
}
