/** A memory as plain data. It holds the beliefs themselves, so it can be loaded after the world has changed. */
import type { Point } from '../../geometry/point.js'
import type { Link } from '../../world/links.js'
import { stage } from './believed-world.js'
import type { GroundMemory } from './ground-memory.js'
import type { SnapshotStore } from './snapshot-store.js'
import type { ThingMemory } from './thing-memory.js'
import type { Tiling } from './tiling.js'

export const MEMORY_VERSION = 1

/** Pairs of a value and how many times it comes in a row. */
type Runs = number[]

/** What a mind remembers, for `JSON.stringify` and for the option `memory`. Its fields are not for reading. */
export interface SavedMemory {
  version: typeof MEMORY_VERSION
  clock: number
  /** The share that was known at first, the share that is left of it, and the seed that chose it. */
  knowledge: number
  share: number
  seed: number
  terrains: string[]
  floors: {
    /** What a world must have in common with the one that the memory is of. */
    shape: string
    cells: Runs
    /** Two cells each, and 1 for a one-way step or 0 for a wall. */
    thinWalls: number[]
  }[]
  links: Link[]
  obstacles: { id: number; floor: number; rings: Point[][] }[]
  tiles: { tile: number; isKnown: Runs; seenAt: Runs; repeats: Runs; conflicts: Runs }[]
  sightings: { key: number; patch: number; seenAt: number; repeats: number; conflicts: number }[]
}

export interface Memory {
  readonly clock: number
  readonly knowledge: number
  readonly ground: GroundMemory
  readonly things: ThingMemory
}

export function saveMemory({ clock, knowledge, ground, things }: Memory, snapshots: SnapshotStore): SavedMemory {
  const believed = things.believed(ground.inborn, snapshots)
  const { floors, terrains } = stage({ ground, things: believed }, snapshots).state
  return {
    version: MEMORY_VERSION,
    clock,
    knowledge,
    share: ground.inborn.share,
    seed: ground.inborn.seed,
    terrains: [...terrains.names],
    floors: floors.map(({ painted, boundaries }, index) => ({
      shape: describeShape(snapshots.tilings[index]),
      cells: runsOf(painted.terrain),
      thinWalls: boundaries
        .list()
        .sort((a, b) => a.to - b.to || a.from - b.from)
        .flatMap(({ from, to, kind }) => [from, to, Number(kind === 'one-way')]),
    })),
    // JSON has no Infinity, and a link that costs as much is as good as shut.
    links: [...believed.values()].flatMap(({ link }) =>
      link === undefined ? [] : copyOf(link.cost === Infinity ? { ...link, cost: 0, open: false } : link),
    ),
    obstacles: [...believed.values()].flatMap((thing) =>
      thing.link === undefined ? { id: thing.id, floor: thing.floorIndex, rings: thing.polygon.copyRings() } : [],
    ),
    tiles: [...ground.tiles].map(([tile, { sources, seenAt, repeats, conflicts }]) => ({
      tile,
      isKnown: runsOf(sources.map((source) => Number(source !== undefined))),
      seenAt: runsOf(seenAt),
      repeats: runsOf(repeats),
      conflicts: runsOf(conflicts),
    })),
    sightings: [...things.sightings].map(([key, { thing: _, ...trace }]) => ({ key, ...trace })),
  }
}

export function describeShape({ floor: { name, grid, frame }, patchSide }: Tiling): string {
  const size = `${grid.columns} × ${grid.rows} ${frame.lattice.kind} cells`
  const grain = patchSide > 1 ? ` in patches of ${patchSide}` : ''
  return `${size}${grain}${name === undefined ? '' : ` on floor ${name}`}`
}

function copyOf(link: Link): Link {
  return { ...link, from: { ...link.from }, to: { ...link.to } }
}

function runsOf(values: ArrayLike<number>): Runs {
  const runs: Runs = []
  for (let first = 0, at = 1; first < values.length; at++) {
    if (values[at] === values[first]) continue
    runs.push(values[first], at - first)
    first = at
  }
  return runs
}
