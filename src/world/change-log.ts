import type { CellBox, GridShape } from './cell-grid.js'
import type { TerrainTable } from './terrain.js'

// The kinds of edit, one bit each. The first four belong to a floor.
/** The cells that grid movement sees, with polygons drawn in as walls. */
export const CELLS = 1
/** The cells under the polygons. Without polygons, they are the same cells. */
export const PAINT = 2
/** Thin walls and one-way steps. */
export const SIDES = 4
export const OBSTACLES = 8
export const LINKS = 16
export const TERRAINS = 32

/** The log keeps one edit for this many cells. Past that, building afresh costs less than replaying. */
const CELLS_PER_KEPT_EDIT = 64
const FEWEST_KEPT_EDITS = 256
/** In cells. Replaying edits of this area is quick on any map. */
const SMALL_AREA = 4096

interface LoggedEdit {
  readonly kinds: number
  readonly grid: GridShape | undefined
  readonly box: CellBox | undefined
}

/** The latest edits of a world. All that is derived from it notes a `version`, and catches up when it is next used. */
export class ChangeLog {
  #count = 0
  #edits: LoggedEdit[] = []
  /** For each floor's grid, and under `undefined` for the world: the version after the last edit of each kind. */
  readonly #stamps = new Map<GridShape | undefined, number[]>()
  /** It holds at least this many of the latest. */
  readonly kept: number
  #terrainVersion: number

  constructor(
    cellCount: number,
    private readonly terrains: TerrainTable,
  ) {
    this.kept = Math.max(FEWEST_KEPT_EDITS, Math.ceil(cellCount / CELLS_PER_KEPT_EDIT))
    this.#terrainVersion = terrains.version
  }

  /** The number of edits so far. */
  get version(): number {
    // Worlds can share their terrains, so the table cannot report to one log.
    if (this.#terrainVersion !== this.terrains.version) {
      this.#terrainVersion = this.terrains.version
      this.add(TERRAINS)
    }
    return this.#count
  }

  /** An edit of cells or sides names the box of cells that it made dirty. In voxels, that stands for all layers. */
  add(kinds: number, grid?: GridShape, box?: CellBox): void {
    if (this.#edits.length >= 2 * this.kept) this.#edits = this.#edits.slice(this.kept)
    this.#edits.push({ kinds, grid, box })
    this.#count++
    const stamps = this.#stamps.get(grid) ?? [0, 0, 0, 0, 0, 0]
    for (let kind = 0; kind < stamps.length; kind++) if (kinds & (1 << kind)) stamps[kind] = this.#count
    this.#stamps.set(grid, stamps)
  }

  /** Whether an edit of one of these kinds came after a version. A floor's kinds need its grid. */
  hasChanged(version: number, kinds: number, grid?: GridShape): boolean {
    if (version === this.version) return false
    return this.#stamps.get(grid)?.some((stamp, kind) => stamp > version && (kinds & (1 << kind)) !== 0) ?? false
  }

  /**
   * The dirty boxes of a floor since a version, or `undefined` if building afresh is the cheaper way to catch up.
   * `margin` is how many cells round a box its repair must visit.
   */
  boxesSince(version: number, kinds: number, grid: GridShape, margin = 0): CellBox[] | undefined {
    if (!this.hasChanged(version, kinds, grid)) return []
    if (this.#count - version > this.kept) return undefined
    const boxes: CellBox[] = []
    let area = 0
    for (const { kinds: own, grid: edited, box } of this.#edits.slice(version - this.#count)) {
      if (edited !== grid || (own & kinds) === 0 || box === undefined) continue
      boxes.push(box)
      area += (box.right - box.left + 1 + 2 * margin) * (box.bottom - box.top + 1 + 2 * margin)
    }
    return boxes.length === 1 || area <= Math.max(grid.columns * grid.rows, SMALL_AREA) ? boxes : undefined
  }
}
