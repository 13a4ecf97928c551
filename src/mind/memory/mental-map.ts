import type { Archive } from '../../base/archive.js'
import { pow } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import type { QueryFilter } from '../../nav/query-filter.js'
import { sightFilterOf, wallsOf } from '../../nav/walls/floor-walls.js'
import { WALL } from '../../world/terrain.js'
import type { World } from '../../world/world.js'
import { WORK, work } from '../work.js'
import { areTrue, type Beliefs } from './beliefs.js'
import { stage } from './believed-world.js'
import { Doubt } from './doubt.js'
import { Forgetting, isAtLandmark, landmarksOf, lotOf, scramble, type Trace } from './forgetting.js'
import { GroundMemory, NEVER } from './ground-memory.js'
import { Inborn } from './inborn.js'
import { loadMemory } from './load-memory.js'
import { MemoryArchive } from './memory-archive.js'
import { type SavedMemory, saveMemory } from './save-memory.js'
import { type Snapshot, type SnapshotStore, snapshotsOf } from './snapshot-store.js'
import { ThingMemory } from './thing-memory.js'
import { isSameThing, keyOfLink, type Things } from './things.js'
import { matchesPatch } from './tile.js'
import { slotOf, TILE_PATCHES, type Tiling, tileOf } from './tiling.js'
import { MindView } from './view.js'

export interface MentalMapOptions {
  /** The share of the world, as it is now, that is known from the start. */
  knowledge: 'full' | 'none' | number
  /** In world units. */
  sight: number
  /** From 0, which keeps nothing past the end of a walk, to 1, which forgets nothing. A person's is 0.5. */
  retention: number
  seed: number
  /** Decides which share is known. Default: `seed`. */
  knowledgeSeed?: number
  /** What `save` gave. It takes the place of `knowledge`. */
  saved?: unknown
}

/** What a look has brought. */
export interface News {
  /** Whether something is not as believed, and may make another way the better one. */
  isSurprise: boolean
  /** What matters only if it is on the way: the centers of patches with an unforeseen wall or terrain, and shut links. */
  discoveries: Point[]
  lostLinks: number[]
}

const noNews = (): News => ({ isSurprise: false, discoveries: [], lostLinks: [] })

export function isNews({ isSurprise, discoveries, lostLinks }: News): boolean {
  return isSurprise || discoveries.length + lostLinks.length > 0
}

/** In meters: the side of the blocks that are forgotten together. */
const FORGOTTEN_BLOCK = 1
/** How unsure a mind is of a spot that it has seen once, and the factor for each later visit. */
const FIRST_UNSURENESS = 0.4
const UNSURENESS_PER_REPEAT = 0.6
/** Inborn knowledge fades in steps of this share, so that the believed world does not change with every second. */
const FADING_STEP = 1 / 64
/** In seconds. It sets a walk's first look apart from the last one before, after which the world may have changed. */
const MOMENT = 1e-3
/**
 * Each look of a walk that finds a spot changed once more makes it likelier that the place counts as rearranged, and so many
 * make it sure. Within so many meters, old memories of spots that have changed before are then dropped.
 */
const UPSETS_TO_DISTRUST = 2
const UPHEAVAL_REACH = 10

/** What one mind believes of a world. It holds only its differences from snapshots that all minds share. */
export class MentalMap {
  readonly sight: number
  /** While it is set, `believed` is what the doubt supposes, and looks settle it. */
  doubt: Doubt | undefined = undefined
  private seconds = 0
  /** When the present walk began. */
  private setOutAt = 0
  /** How many of its looks have found a spot changed once more. */
  private upsets = 0
  private readonly snapshots: SnapshotStore
  private readonly forgetting: Forgetting
  private ground: GroundMemory
  private readonly things: ThingMemory
  /** The share that was known at first. */
  private knowledge: number
  private readonly seed: number
  private verdict: { now: Snapshot; stamp: number; things: Things; isTrue: boolean } | undefined = undefined

  constructor(
    private readonly world: World,
    { knowledge, sight, retention, seed, knowledgeSeed = seed, saved }: MentalMapOptions,
  ) {
    this.sight = sight
    this.seed = seed
    this.snapshots = snapshotsOf(world)
    this.forgetting = new Forgetting(retention)
    const loaded = saved === undefined ? undefined : loadMemory(saved, this.snapshots)
    this.knowledge = loaded?.knowledge ?? (typeof knowledge === 'number' ? knowledge : Number(knowledge === 'full'))
    this.ground = loaded?.ground ?? new GroundMemory(new Inborn(this.snapshots.now, this.knowledge, knowledgeSeed))
    this.things = loaded?.things ?? new ThingMemory()
    this.seconds = loaded?.clock ?? 0
  }

  /** In seconds since the mind was made. */
  get clock(): number {
    return this.seconds
  }

  /** Changes whenever `familiarity` may have. */
  get familiarityVersion(): string {
    return `${this.seconds} ${this.ground.stamp} ${this.ground.looks}`
  }

  /** Whether nothing is believed wrongly. */
  get knowsAll(): boolean {
    const [beliefs, { now }, last] = [this.beliefs, this.snapshots, this.verdict]
    const { stamp } = beliefs.ground
    if (last?.now === now && last.stamp === stamp && last.things === beliefs.things) return last.isTrue
    this.verdict = { now, stamp, things: beliefs.things, isTrue: areTrue(beliefs, this.snapshots) }
    return this.verdict.isTrue
  }

  /** Whether looking can teach it nothing and strengthen nothing. */
  get needsNoLook(): boolean {
    const hasLearned = this.ground.tiles.size > 0 || this.things.sightings.size > 0
    return !hasLearned && this.doubt === undefined && this.ground.inborn.share === 1 && this.knowsAll
  }

  /** Whether it knew all of the world when it was made. */
  get hasOverview(): boolean {
    return this.ground.inborn.share === 1
  }

  /** The live world if nothing is believed wrongly. Otherwise a shared copy, valid until any mind's next call. */
  believed(): World {
    return this.knowsAll ? this.world : stage(this.beliefs, this.snapshots)
  }

  /** Looks round. `filter` says which terrains hide what is behind them. Default: those that hide in the world. */
  look(eye: Point, filter?: QueryFilter): News {
    if (this.needsNoLook) return noNews()
    const tiling = this.snapshots.tilingAt(eye)
    const view = new MindView(tiling)
    const screens = wallsOf(tiling.floor, filter ?? sightFilterOf(tiling.floor))
    return this.learn(view.look(screens, eye, this.sight, this.worthSeeing(tiling, eye)))
  }

  /** Learns what a body would overlap on a short step, however little it sees. */
  touch(from: Point, to: Point, radius: number): News {
    if (this.needsNoLook) return noNews()
    return this.learn(new MindView(this.snapshots.tilingAt(from)).touch(from, to, radius))
  }

  /** Learns of a link without seeing it, and returns whether that is news. */
  hearOfLink(id: number): boolean {
    const key = keyOfLink(id)
    const [before, thing] = [this.remembered.things.get(key), this.snapshots.now.things.get(key)]
    return this.things.learn(key, before, thing, (thing ?? before)?.patches[0] ?? 0, this.seconds)
  }

  /** From 0 for a spot that is unknown to 1 for one that is known by heart. */
  familiarity(point: Point): number {
    const tiling = this.snapshots.tilingAt(point)
    const patch = tiling.patchAt(point)
    if (patch < 0 || this.ground.sourceOf(tiling, patch) === undefined) return 0
    const trace = this.ground.tiles.get(tileOf(patch))?.traceOf(slotOf(patch))
    if (trace === undefined || trace.seenAt === NEVER) return this.forgetting.inbornRecall(this.seconds)
    if (this.forgetting.isPerfect) return 1
    const isMarked = isAtLandmark(landmarksOf(this.world.state), tiling, patch, 1 / this.world.metersPerUnit)
    const unsureness = FIRST_UNSURENESS * pow(UNSURENESS_PER_REPEAT, trace.repeats + Number(isMarked))
    return (1 - unsureness) * this.forgetting.recall(trace, this.seconds, isMarked)
  }

  /** The side of the patches at a point, in world units. */
  grainAt(point: Point): number {
    return this.snapshots.tilingAt(point).patchSize
  }

  /** A doubt of the doors and obstacles that were not seen since a time; or, given that doubt, of the walls too. */
  doubtSince(clock: number, milder?: Doubt): Doubt {
    milder?.spreadToWalls(this.ground)
    return milder ?? new Doubt(clock, this.things.sightings)
  }

  /** Begins a walk, and returns the time. */
  setOut(): number {
    this.tick(MOMENT)
    this.setOutAt = this.seconds
    this.upsets = 0
    return this.seconds
  }

  /** Moves the clock and forgets nothing yet: a walker who forgot on the way could go in circles. */
  tick(seconds: number): void {
    this.seconds += seconds
  }

  /** Moves the clock, and forgets what has faded by then. */
  pass(seconds: number): void {
    this.tick(seconds)
    const { snapshots, forgetting, ground } = this
    const [landmarks, meter] = [landmarksOf(this.world.state), 1 / this.world.metersPerUnit]
    const isKept = (trace: Trace, tiling: Tiling, patch: number): boolean => {
      if (forgetting.recall(trace, this.seconds, false) === 1) return true
      const blockSide = Math.max(1, Math.round((FORGOTTEN_BLOCK * meter) / tiling.floor.frame.cellSize))
      // Each relearning draws a new lot, so that it is not always the same spots that slip the mind.
      const lot = lotOf(scramble(this.seed) + trace.repeats + (trace.conflicts << 8), tiling, patch, blockSide)
      return lot < forgetting.recall(trace, this.seconds, isAtLandmark(landmarks, tiling, patch, meter))
    }
    ground.forget(snapshots, isKept)
    this.things.forget(ground.inborn, (sighting) =>
      isKept(sighting, snapshots.tilingOfPatch(sighting.patch), sighting.patch),
    )
    const share = this.knowledge * Math.round(forgetting.inbornRecall(this.seconds) / FADING_STEP) * FADING_STEP
    if (share < ground.inborn.share) ground.fade(share)
  }

  /** Plain JSON data. */
  save(): SavedMemory {
    const { knowledge, ground, things, clock } = this
    return saveMemory({ knowledge, ground, things, clock }, this.snapshots)
  }

  /** Exactly as it is, for the world as it is. `save` is for any later state of the world. */
  transfer(archive: Archive): void {
    const memories = new MemoryArchive(archive, this.snapshots)
    this.seconds = archive.number(this.seconds)
    this.setOutAt = archive.number(this.setOutAt)
    this.upsets = archive.integer(this.upsets)
    this.knowledge = archive.number(this.knowledge)
    this.ground = memories.ground(this.ground)
    memories.sightings(this.things.sightings)
  }

  transferDoubt(archive: Archive, given: Doubt | undefined): Doubt {
    const doubt = given ?? new Doubt(0, new Map())
    doubt.transfer(archive, new MemoryArchive(archive, this.snapshots))
    return doubt
  }

  private get remembered(): Beliefs {
    return { ground: this.ground, things: this.things.believed(this.ground.inborn, this.snapshots) }
  }

  private get beliefs(): Beliefs {
    return this.doubt?.applyTo(this.remembered) ?? this.remembered
  }

  /** For a mind that knows the world from the start: the patches nearby from which it could learn. Else, all are. */
  private worthSeeing(tiling: Tiling, eye: Point): number[] | undefined {
    const { ground, snapshots } = this
    const { now } = snapshots
    const here = tiling.patchAt(eye)
    if (ground.inborn.share < 1 || this.doubt !== undefined || here < 0) return undefined
    const patches: number[] = []
    // On hexagons and turned cells, a distance can span up to twice as many rows.
    for (const tile of tiling.tilesAround(here, (tiling.floor.isSquare ? 1 : 2) * this.sight + 2 * tiling.patchSize)) {
      const [known, real, seenAt] = [ground.inborn.snapshot.tile(tile), now.tile(tile), ground.tiles.get(tile)?.seenAt]
      if (known === real && seenAt === undefined) continue
      work.done += WORK.patch * TILE_PATCHES
      for (let slot = 0, patch = tile * TILE_PATCHES; slot < TILE_PATCHES; slot++, patch++)
        if ((seenAt?.[slot] ?? NEVER) !== NEVER || !matchesPatch(tiling, patch, known, real)) patches.push(patch)
    }
    const believed = this.remembered.things
    for (const key of this.keysToCheck()) {
      for (const thing of [believed.get(key), now.things.get(key)])
        for (const patch of thing?.patches ?? []) if (snapshots.tilingOfPatch(patch) === tiling) patches.push(patch)
    }
    return patches
  }

  /** The things of which a look can teach anything: those not as believed, those seen before, and all while in doubt. */
  private keysToCheck(): number[] {
    const [believed, real] = [this.remembered.things, this.snapshots.now.things]
    const keys = [...real.keys(), ...[...believed.keys()].filter((key) => !real.has(key))]
    if (this.doubt !== undefined) return keys
    return keys.filter((key) => !isSameThing(believed.get(key), real.get(key)) || this.things.sightings.has(key))
  }

  private learn({ tiling, patches }: MindView): News {
    const { now } = this.snapshots
    const news = this.learnThings(tiling, patches)
    const trustsInborn = this.ground.inborn.share === this.knowledge
    let upheaval = -1
    work.done += WORK.passage + 4 * WORK.patch * patches.size
    for (const patch of patches) {
      const tile = now.tile(tileOf(patch))
      const remembered = this.ground.learn(tiling, patch, tile, this.seconds, trustsInborn)
      const lesson = this.doubt?.ground?.learn(tiling, patch, tile, this.seconds, false) ?? remembered
      if (remembered === 'further-change') upheaval = patch
      const isChange = lesson === 'change' || lesson === 'further-change'
      const isWalledUp = isChange && matchesPatch(tiling, patch, WALL, tile)
      news.isSurprise ||= isChange && !isWalledUp
      // The walls of a floor's polygon are not among the tile's cells.
      const isFound = lesson === 'expected' && tiling.hasAreaWall(patch)
      if (lesson === 'discovery' || isFound || isWalledUp) news.discoveries.push(tiling.centerOf(patch))
    }
    if (upheaval >= 0 && this.losesTrust(tiling, upheaval)) {
      this.ground.discredit(tiling.tilesAround(upheaval, UPHEAVAL_REACH / this.world.metersPerUnit), this.setOutAt)
      news.isSurprise = true
    }
    return news
  }

  private losesTrust(tiling: Tiling, patch: number): boolean {
    const lot = lotOf(scramble(this.seed) + Math.floor(this.seconds), tiling, patch, 1)
    return lot < ++this.upsets / UPSETS_TO_DISTRUST && !this.forgetting.isPerfect
  }

  private learnThings(tiling: Tiling, patches: ReadonlySet<number>): News {
    const [believed, real] = [this.remembered.things, this.snapshots.now.things]
    const news = noNews()
    for (const key of this.keysToCheck()) {
      const [before, now] = [believed.get(key), real.get(key)]
      const seen = now?.patches.find((patch) => patches.has(patch))
      const patch = seen ?? (isSameThing(before, now) ? undefined : before?.patches.find((other) => patches.has(other)))
      if (patch === undefined) continue
      const thing = seen === undefined ? undefined : now
      const isChange = this.things.learn(key, before, thing, patch, this.seconds)
      const endsDoubt = this.doubt?.check(key, thing)
      if (!isChange && !endsDoubt) continue
      const link = (thing ?? before)?.link
      if (link !== undefined && !thing?.link?.open) news.lostLinks.push(link.id)
      else if (thing === undefined || link !== undefined || !isSameThing(before ?? thing, thing)) news.isSurprise = true
      else for (const under of thing.patches) news.discoveries.push(tiling.centerOf(under))
    }
    return news
  }
}
