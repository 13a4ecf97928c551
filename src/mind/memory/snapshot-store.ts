/**
 * Snapshots of a world that is being edited. A snapshot shares every tile that no edit has touched with the one before,
 * so a mind holds an outdated world by one reference, and what no mind remembers any more is garbage.
 */
import { haveSameItems } from '../../base/arrays.js'
import { getOrAdd } from '../../base/maps.js'
import type { CellBox } from '../../world/cell-grid.js'
import { PAINT, SIDES } from '../../world/change-log.js'
import type { World } from '../../world/world.js'
import type { WorldState } from '../../world/world-state.js'
import { haveSameThings, readThings, type Things } from './things.js'
import { readCells, readTerrain, type Tile } from './tile.js'
import { TILE_PATCHES, Tiling, tileOf } from './tiling.js'

/** Tiles are listed in pages of this many, so that a snapshot after a small edit copies two short lists. */
const PAGE = 32

export class Snapshot {
  constructor(
    /** Gives the tiles that the pages lack, which are as in the first snapshot. */
    private readonly original: (tile: number) => Tile,
    private readonly pages: readonly (readonly (Tile | undefined)[] | undefined)[],
    readonly things: Things,
  ) {}

  tile(tile: number): Tile {
    return this.pages[(tile / PAGE) | 0]?.[tile % PAGE] ?? this.original(tile)
  }

  /** The tiles that it does not share with another. */
  tilesUnlike(other: Snapshot): number[] {
    const tiles: number[] = []
    for (let page = 0; page < this.pages.length && other.pages !== this.pages; page++) {
      const [own, others] = [this.pages[page], other.pages[page]]
      for (let at = 0; at < PAGE && own !== others; at++) if (own?.[at] !== others?.[at]) tiles.push(page * PAGE + at)
    }
    return tiles
  }

  with(tiles: ReadonlyMap<number, Tile>, things: Things): Snapshot {
    const keepsThings = haveSameThings(things, this.things)
    if (tiles.size === 0 && keepsThings) return this
    const pages = [...this.pages] as (Tile | undefined)[][]
    for (const [number, tile] of tiles) {
      const page = (number / PAGE) | 0
      if (pages[page] === this.pages[page]) pages[page] = [...(pages[page] ?? new Array(PAGE))]
      pages[page][number % PAGE] = tile
    }
    return new Snapshot(this.original, pages, keepsThings ? this.things : things)
  }
}

const snapshotStores = new WeakMap<World, SnapshotStore>()

export function snapshotsOf(world: World): SnapshotStore {
  return getOrAdd(snapshotStores, world, () => new SnapshotStore(world))
}

export class SnapshotStore {
  /** By floor. */
  readonly tilings: Tiling[] = []
  readonly tileCount: number = 0
  private latest: Snapshot
  private version: number

  /** The first snapshot is one copy of the terrain, which is cut into tiles as they are read. */
  constructor(readonly world: World) {
    const { state } = world
    for (const floor of state.floors) {
      const tiling = new Tiling(floor, this.tileCount, world.metersPerUnit)
      this.tilings.push(tiling)
      this.tileCount += tiling.count
    }
    const serial = state.version
    const terrains = new Map(this.tilings.map((tiling) => [tiling, tiling.floor.painted.terrain.slice()]))
    const originals = new Array<Tile | undefined>(this.tileCount).fill(undefined)
    const original = (tile: number): Tile => {
      const tiling = this.tilingOfPatch(tile * TILE_PATCHES)
      originals[tile] ??= { cells: readTerrain(tiling, tile, terrains.get(tiling) as Uint8Array), serial }
      return originals[tile]
    }
    const pages = new Array(Math.ceil(this.tileCount / PAGE)).fill(undefined)
    this.latest = new Snapshot((tile) => originals[tile] ?? original(tile), pages, new Map())
    this.latest = this.reading(state, serial, ({ floor: { grid, boundaries } }) =>
      boundaries.cellsIn(grid.wholeBox()).map((cell) => grid.boxAround(cell, 0)),
    )
    this.version = serial
  }

  /** The world as it is. It is the same object until the cells, thin walls, links or obstacles differ. */
  get now(): Snapshot {
    const { state } = this.world
    const { version } = this
    if (state.version === version) return this.latest
    this.version = state.version
    this.latest = this.reading(state, state.version, ({ floor }) =>
      floor.changes.boxesSince(version, PAINT | SIDES, floor.grid),
    )
    return this.latest
  }

  /** A snapshot of another world of the same size and terrains, which counts as older than any state of this one. */
  snapshotOf(other: WorldState): Snapshot {
    return this.reading(other, -1, () => undefined, this.now)
  }

  tilingAt(spot: { readonly floor?: unknown }): Tiling {
    const { state } = this.world
    return this.tilings[state.floors.indexOf(state.floorOf(spot))]
  }

  tilingOfPatch(patch: number): Tiling {
    return this.tilings.findLast(({ firstTile }) => firstTile <= tileOf(patch)) as Tiling
  }

  /** A snapshot of a state that can differ from an earlier one only in some boxes, or anywhere if none are given. */
  private reading(
    state: WorldState,
    serial: number,
    boxesOf: (tiling: Tiling) => CellBox[] | undefined,
    earlier = this.latest,
  ): Snapshot {
    const tiles = new Map<number, Tile>()
    this.tilings.forEach((tiling, floorIndex) => {
      const { grid } = tiling.floor
      // A cell also records the sides by which it cannot be entered.
      for (const tile of new Set(
        (boxesOf(tiling) ?? [grid.wholeBox()]).flatMap((box) => tiling.tilesIn(grid.widen(box, 1))),
      )) {
        const cells = readCells(tiling, tile, state.floors[floorIndex])
        if (!haveSameItems(cells, earlier.tile(tile).cells)) tiles.set(tile, { cells, serial })
      }
    })
    return earlier.with(tiles, readThings(state, this.tilings, earlier.things))
  }
}
