/**
 * Believed worlds. All minds of a world share a few copies of it, and a copy is edited into the beliefs of whichever
 * mind thinks next. Only tiles that differ are touched, so what is derived from the copy repairs itself locally.
 */

import { square } from '../../base/math.js'
import { ringAround } from '../../geometry/bounds.js'
import { Polygon } from '../../geometry/polygons/polygon.js'
import { LINKS } from '../../world/change-log.js'
import { copyFloor } from '../../world/copy-floor.js'
import type { Floor } from '../../world/floor.js'
import { POLYGON_TABLES } from '../../world/polygon-tables.js'
import { World } from '../../world/world.js'
import { WorldState } from '../../world/world-state.js'
import { trueStates } from '../layout/layout.js'
import { WORK, work } from '../work.js'
import { type Beliefs, knowsArea } from './beliefs.js'
import type { GroundMemory } from './ground-memory.js'
import { Inborn } from './inborn.js'
import { knownWallPatches, wallsWithin } from './known-walls.js'
import { paintTile } from './paint-tile.js'
import type { SnapshotStore } from './snapshot-store.js'
import type { Things } from './things.js'
import { TILE_PATCHES, type Tiling } from './tiling.js'

/** Each copy comes to hold walls and layouts of its own, about 50 bytes a cell, so they are few; on a large map, one. */
const MOST_STAGES = 3
const MOST_STAGED_CELLS = 1 << 20

/** In order of last use. */
const stagesByWorld = new WeakMap<SnapshotStore, BelievedWorld[]>()

/** A world that is as believed, until the next call for the same true world. */
export function stage(beliefs: Beliefs, snapshots: SnapshotStore): World {
  const stages = stagesByWorld.get(snapshots) ?? []
  const hasAreas = snapshots.tilings.every((tiling) => knowsArea(beliefs.ground, tiling))
  const fitting = stages.filter((other) => other.hasAreas === hasAreas)
  const cells = snapshots.world.state.floors.reduce((sum, { grid }) => sum + grid.length, 0)
  const most = Math.min(MOST_STAGES, Math.max(1, Math.floor(MOST_STAGED_CELLS / cells)))
  const chosen =
    fitting.find((other) => other.isSetFor(beliefs.ground)) ??
    (fitting.length < most ? new BelievedWorld(snapshots, hasAreas) : fitting[0])
  stagesByWorld.set(snapshots, [...stages.filter((other) => other !== chosen), chosen])
  return chosen.show(beliefs)
}

/** The cells and thin walls of a world, with its own terrains, places and districts, and no links or obstacles. */
function bareCopy({ floors, terrains, places, districts }: WorldState, hasAreas: boolean): WorldState {
  const copies = floors.map((floor) => {
    const own = floor.shapes?.area
    const area = hasAreas || own === undefined ? own : new Polygon([ringAround(own.bounds)])
    return copyFloor(floor, floor.name, terrains, { frame: floor.frame, area })
  })
  return Object.assign(new WorldState(copies, terrains, POLYGON_TABLES), { places, districts })
}

class BelievedWorld {
  private readonly world: World
  /** Whose beliefs it was last edited into, and the stamp of each tile that they had learned. */
  private shown: { ground?: GroundMemory; inborn?: Inborn; stamps: ReadonlyMap<number, number> }
  private things: Things = new Map()
  /** By tile: the patches whose walls its obstacle holds. */
  private readonly wallPatches: string[] = []

  /** Without `hasAreas`, a floor of polygons is a rectangle, and obstacles stand for the walls that are known. */
  constructor(
    private readonly snapshots: SnapshotStore,
    readonly hasAreas: boolean,
  ) {
    this.world = World.fromState(bareCopy(snapshots.world.state, hasAreas), snapshots.world.metersPerUnit)
    trueStates.set(this.world.state, snapshots.world.state)
    this.shown = { inborn: hasAreas ? new Inborn(snapshots.now, 1, 0) : undefined, stamps: new Map() }
  }

  isSetFor(ground: GroundMemory): boolean {
    const { shown } = this
    if (shown.ground === undefined || shown.ground === ground) return true
    const { key, share, snapshot } = ground.inborn
    return shown.stamps.size === 0 && shown.inborn?.key === key && (share === 0 || shown.inborn.snapshot === snapshot)
  }

  show({ ground, things }: Beliefs): World {
    const { world, snapshots } = this
    const stamps = new Map([...ground.tiles].map(([tile, { stamp }]) => [tile, stamp]))
    for (const tile of this.tilesToPaint(ground.inborn, stamps)) {
      const tiling = snapshots.tilingOfPatch(tile * TILE_PATCHES)
      const floor = world.state.floors[snapshots.tilings.indexOf(tiling)]
      paintTile(floor, ground, tiling, tile)
      if (!this.hasAreas) this.showWalls(floor, ground, tiling, tile)
      work.done += WORK.patch * square(tiling.tileSide)
    }
    this.shown = { ground, inborn: ground.inborn, stamps }
    if (things !== this.things) this.showThings(things)
    world.metersPerUnit = this.snapshots.world.metersPerUnit
    for (const kind of this.snapshots.world.state.links.kinds) world.state.links.kinds.add(kind)
    return world
  }

  private tilesToPaint({ key, share, snapshot }: Inborn, stamps: ReadonlyMap<number, number>): Iterable<number> {
    const { inborn, stamps: before } = this.shown
    if (inborn?.key !== key) return Array(this.snapshots.tileCount).keys()
    const learned = [...before.keys(), ...stamps.keys()].filter((tile) => before.get(tile) !== stamps.get(tile))
    return new Set([...learned, ...(share === 0 ? [] : snapshot.tilesUnlike(inborn.snapshot))])
  }

  private showWalls(floor: Floor, ground: GroundMemory, tiling: Tiling, tile: number): void {
    const area = tiling.floor.shapes?.area
    if (area === undefined) return
    const patches = knownWallPatches(ground, tiling, tile)
    if (patches.join() === (this.wallPatches[tile] ?? '')) return
    this.wallPatches[tile] = patches.join()
    // No obstacle of the user's has an id below 0.
    const [walls, id] = [wallsWithin(patches, tiling, area), -1 - tile]
    const { obstacles } = this.world.state
    if (walls !== undefined) obstacles.place(walls, floor, id)
    else if (obstacles.byId.has(id)) obstacles.remove(id)
  }

  private showThings(things: Things): void {
    const { links, obstacles, floors } = this.world.state
    for (const [key, { id, link }] of this.things) if (link === undefined && !things.has(key)) obstacles.remove(id)
    links.byId.clear()
    for (const [key, thing] of things) {
      if (thing.link !== undefined) links.byId.set(thing.id, thing.link)
      else if (thing !== this.things.get(key)) obstacles.place(thing.polygon, floors[thing.floorIndex], thing.id)
    }
    for (const { id } of links.byId.values()) links.priced.add(id)
    this.world.state.changes.add(LINKS)
    this.things = things
  }
}
