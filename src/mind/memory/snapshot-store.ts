/**
 * Snapshots of a world that is being edited. A snapshot shares every tile that no edit has touched with the one before,
 * so a mind holds an outdated world by one reference, and what no mind remembers any more is garbage.
 */
import { PAINT, SIDES } from '../../world/change-log.js'
import type { World } from '../../world/world.js'
import type { WorldState } from '../../world/world-state.js'
import { haveSameThings, readThings, type Things } from './things.js'
import { haveSameCells, readCells, type Tile } from './tile.js'
import { Tiling, tileOf } from './tiling.js'

/** Tiles are listed in pages of this many, so that a snapshot after a small edit copies two short lists. */
const PAGE = 32

export class Snapshot {
  constructor(
    private readonly pages: readonly (readonly Tile[])[],
    readonly things: Things,
  ) {}

  tile(tile: number): Tile {
    return this.pages[(tile / PAGE) | 0][tile % PAGE]
  }

  with(tiles: ReadonlyMap<number, Tile>, things: Things): Snapshot {
    const keepsThings = haveSameThings(things, this.things)
    if (tiles.size === 0 && keepsThings) return this
    const pages = [...this.pages] as Tile[][]
    for (const [number, tile] of tiles) {
      const page = (number / PAGE) | 0
      if (pages[page] === this.pages[page]) pages[page] = [...(pages[page] ?? [])]
      pages[page][number % PAGE] = tile
    }
    return new Snapshot(pages, keepsThings ? this.things : things)
  }
}

const snapshotStores = new WeakMap<World, SnapshotStore>()

export function snapshotsOf(world: World): SnapshotStore {
  if (!snapshotStores.has(world)) snapshotStores.set(world, new SnapshotStore(world))
  return snapshotStores.get(world) as SnapshotStore
}

export class SnapshotStore {
  /** By floor. */
  readonly tilings: Tiling[] = []
  private latest = new Snapshot([], new Map())
  private version = -1

  constructor(readonly world: World) {
    let firstTile = 0
    for (const floor of world.state.floors) {
      const tiling = new Tiling(floor, firstTile, world.metersPerUnit)
      this.tilings.push(tiling)
      firstTile += tiling.count
    }
  }

  /** The world as it is. It is the same object until the cells, thin walls, links or obstacles differ. */
  get now(): Snapshot {
    const { state } = this.world
    if (state.version === this.version) return this.latest
    const tiles = new Map<number, Tile>()
    this.tilings.forEach((tiling) => {
      for (const tile of this.editedTiles(tiling)) {
        const cells = readCells(tiling, tile, tiling.floor)
        if (this.version < 0 || !haveSameCells(cells, this.latest.tile(tile).cells))
          tiles.set(tile, { cells, serial: state.version })
      }
    })
    this.version = state.version
    this.latest = this.latest.with(tiles, readThings(state, this.tilings, this.latest.things))
    return this.latest
  }

  /** A snapshot of another world of the same size and terrains, which counts as older than any state of this one. */
  snapshotOf(other: WorldState): Snapshot {
    const { now } = this
    const tiles = new Map<number, Tile>()
    this.tilings.forEach((tiling, floorIndex) => {
      for (const tile of tiling.tilesIn(tiling.floor.grid.wholeBox())) {
        const cells = readCells(tiling, tile, other.floors[floorIndex])
        if (!haveSameCells(cells, now.tile(tile).cells)) tiles.set(tile, { cells, serial: -1 })
      }
    })
    return now.with(tiles, readThings(other, this.tilings, now.things))
  }

  tilingAt(spot: { readonly floor?: unknown }): Tiling {
    const { state } = this.world
    return this.tilings[state.floors.indexOf(state.floorOf(spot))]
  }

  tilingOfPatch(patch: number): Tiling {
    return this.tilings.findLast(({ firstTile }) => firstTile <= tileOf(patch)) as Tiling
  }

  private editedTiles(tiling: Tiling): Set<number> {
    const { grid, changes } = tiling.floor
    const edited = this.version < 0 ? undefined : changes.boxesSince(this.version, PAINT | SIDES, grid)
    // A cell also records the sides by which it cannot be entered.
    const boxes = edited?.map((box) => grid.widen(box, 1)) ?? [grid.wholeBox()]
    return new Set(boxes.flatMap((box) => tiling.tilesIn(box)))
  }
}
