import type { Bounds } from '../../../geometry/bounds.js'
import type { Polygon } from '../../../geometry/polygons/polygon.js'
import type { CellBox } from '../../../world/cell-grid.js'
import { OBSTACLES, PAINT, SIDES } from '../../../world/change-log.js'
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
  /** -1 before the first look. */
  private version = -1
  private paintedVersion: number

  constructor(
    private readonly state: WorldState,
    private readonly floor: Floor,
  ) {
    this.paintedVersion = state.version
  }

  look(): Edits {
    const { version, paintedVersion } = this
    const { grid, changes } = this.floor
    const hasChanged = (kind: number): boolean => version < 0 || changes.hasChanged(version, kind, grid)
    this.version = this.paintedVersion = changes.version
    return {
      painted: changes.boxesSince(paintedVersion, PAINT, grid) ?? [grid.wholeBox()],
      thin: hasChanged(SIDES) ? this.lookAtThinWalls() : [],
      shapes: hasChanged(OBSTACLES) ? this.lookAtObstacles() : [],
    }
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
