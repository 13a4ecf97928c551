import { boundsOfBoth } from '../../geometry/bounds.js'
import { Cache } from '../../nav/cache.js'
import type { NavGraph } from '../../nav/nav-graph.js'
import type { CellBox } from '../../world/cell-grid.js'
import { CELLS, SIDES, TERRAINS } from '../../world/change-log.js'
import type { WorldState } from '../../world/world-state.js'
import type { Landmarks } from '../core/landmarks.js'
import { Hull } from './hull.js'
import { mergeShortcuts, type Shortcut } from './shortcut-table.js'

/** In cells. */
const TILE_SIDE = 16

/** The cells of one floor that pass a test, as one shortcut for each tile that has any. Only dirty tiles are looked at. */
export class Patches {
  /** In an order that does not depend on that of the edits. The arrays stay the same until a patch changes. */
  all: readonly Shortcut[] = []
  merged: readonly Shortcut[] = []
  readonly #byTile = new Map<number, Shortcut & { readonly key: string }>()

  /** `margin` is how many cells round those that pass belong to a patch. At `version`, none passes. */
  constructor(
    private readonly level: number,
    private readonly margin: number,
    private readonly landmarks: Landmarks | undefined,
    private version = -1,
  ) {}

  /** `ids` are the terrains on which alone a cell can pass, if that is known. */
  catchUp(graph: NavGraph, test: (cell: number) => boolean, ids?: readonly number[]): this {
    const { grid, changes } = graph.state.floors[this.level]
    const isKnown = this.version >= 0 && !changes.hasChanged(this.version, TERRAINS)
    const boxes = isKnown ? changes.boxesSince(this.version, CELLS | SIDES, grid) : undefined
    this.version = graph.version
    const across = Math.ceil(grid.columns / TILE_SIDE)
    const dirty = new Set(boxes ? [] : this.#byTile.keys())
    const soil = ({ left, top, right, bottom }: CellBox): void => {
      for (let row = Math.floor(top / TILE_SIDE); row * TILE_SIDE <= bottom; row++) {
        for (let column = Math.floor(left / TILE_SIDE); column * TILE_SIDE <= right; column++)
          dirty.add(row * across + column)
      }
    }
    for (const box of boxes ?? (ids ? [] : [grid.wholeBox()])) soil(box)
    for (const id of (!boxes && ids) || []) {
      for (let cell = grid.terrain.indexOf(id); cell >= 0; cell = grid.terrain.indexOf(id, cell + 1))
        soil(grid.boxAround(cell, 0))
    }
    if ([...dirty].filter((tile) => this.#update(graph, tile, across, test)).length === 0) return this
    this.all = [...this.#byTile].sort(([a], [b]) => a - b).map(([, patch]) => patch)
    this.merged = mergeShortcuts(this.all)
    return this
  }

  /** Says whether the tile's patch has changed. */
  #update(graph: NavGraph, tile: number, across: number, test: (cell: number) => boolean): boolean {
    const { grid } = graph.state.floors[this.level]
    const [left, top] = [(tile % across) * TILE_SIDE, Math.floor(tile / across) * TILE_SIDE]
    const box = grid.widen({ left, top, right: left + TILE_SIDE - 1, bottom: top + TILE_SIDE - 1 }, 0)
    let found: CellBox | undefined
    grid.forEachRow(box, (first, end) => {
      while (first < end && !test(first)) first++
      while (first < end && !test(end - 1)) end--
      if (first === end) return
      const inRow = boundsOfBoth(grid.boxAround(first, 0), grid.boxAround(end - 1, 0))
      found = boundsOfBoth(found, inRow)
    })
    if (found === undefined) return this.#byTile.delete(tile)
    const key = Object.values(found).join()
    if (this.#byTile.get(tile)?.key === key) return false
    const hull = Hull.ofBox(graph, this.level, grid.widen(found, this.margin), this.landmarks)
    this.#byTile.set(tile, { from: hull, to: hull, cost: 0, key })
    return true
  }
}

/** How many sets of terrains are kept for each floor. */
const MOST_KEPT = 8

/** The patches of some terrains, by floor and terrain ids. */
export class TerrainPatches extends Cache<Patches> {
  constructor({ floors }: WorldState) {
    super(MOST_KEPT * floors.length)
  }
}
