import type { Bounds } from '../../../geometry/bounds.js'
import type { Polygon } from '../../../geometry/polygons/polygon.js'
import type { CellGrid } from '../../../world/cell-grid.js'
import type { CellBox } from '../../../world/edit-log.js'
import type { Floor } from '../../../world/floor.js'
import type { WorldState } from '../../../world/world-state.js'

/** Where a floor has changed. */
export interface Edits {
  /** Cells that were painted, and cells beside which a thin wall came or went. */
  readonly painted: readonly CellBox[]
  readonly thin: readonly number[]
  /** Of obstacles that came, went or moved. */
  readonly shapes: readonly Bounds[]
}

/** Tells what has changed on a floor since it last looked. */
export class EditWatch {
  /** In the order of their ids. */
  obstacles: readonly Polygon[] = []
  /** Each thin wall, as its lower cell times the grid's length plus its higher cell. */
  thinWalls: ReadonlySet<number> = new Set()
  private grid: CellGrid
  private versions: { grid: number; shapes: number; boundaries: number }

  constructor(
    private readonly state: WorldState,
    private readonly floor: Floor,
  ) {
    this.grid = floor.painted
    this.versions = { grid: this.grid.edits.version, shapes: -1, boundaries: -1 }
  }

  look(): Edits {
    const { floor, versions } = this
    const now = {
      grid: floor.painted.edits.version,
      shapes: floor.shapes?.version ?? 0,
      boundaries: floor.boundaries.version,
    }
    const painted = this.paintedSince(this.grid, versions.grid)
    // The first obstacle moves the painted cells to a grid of their own, with a new log.
    if (this.grid !== floor.painted) painted.push(...this.paintedSince(floor.painted, 0))
    this.grid = floor.painted
    this.versions = now
    return {
      painted,
      thin: now.boundaries === versions.boundaries ? [] : this.lookAtThinWalls(),
      shapes: now.shapes === versions.shapes ? [] : this.lookAtObstacles(),
    }
  }

  private paintedSince(grid: CellGrid, version: number): CellBox[] {
    return grid.edits.since(version, 0) ?? [grid.wholeBox()]
  }

  private lookAtThinWalls(): number[] {
    const { length } = this.floor.grid
    const walls = this.floor.boundaries.list().filter(({ kind }) => kind === 'wall')
    const before = this.thinWalls
    this.thinWalls = new Set(walls.map(({ from, to }) => from * length + to))
    return changed(before, this.thinWalls).map((wall) => Math.floor(wall / length))
  }

  private lookAtObstacles(): Bounds[] {
    const before = new Set(this.obstacles)
    const placed = [...this.state.obstacles.byId].filter(([, { floor }]) => floor === this.floor)
    this.obstacles = placed.sort(([a], [b]) => a - b).map(([, { polygon }]) => polygon)
    return changed(before, new Set(this.obstacles)).map(({ bounds }) => bounds)
  }
}

function changed<Item>(before: ReadonlySet<Item>, after: ReadonlySet<Item>): Item[] {
  return [...[...before].filter((item) => !after.has(item)), ...[...after].filter((item) => !before.has(item))]
}
