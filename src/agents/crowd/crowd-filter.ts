import type { Archive } from '../../base/archive.js'
import type { Bounds } from '../../geometry/bounds.js'
import { barredLinksOf, speciesFilterOf } from '../../mind/abilities.js'
import { filterOf, type QueryFilter } from '../../nav/query-filter.js'
import { type FloorWalls, wallsOf } from '../../nav/walls/floor-walls.js'
import { seeThroughKeyOf, viewsChangedSince } from '../../nav/walls/see-through.js'
import { type Query, readQuery, TRAVEL_OPTIONS } from '../../route/options.js'
import { meshQueryOf } from '../../route/queries/nav-query-of.js'
import { WeightedMeshQuery } from '../../route/queries/weighted-mesh-query.js'
import { LINKS, OBSTACLES, PAINT, SIDES, TERRAINS } from '../../world/change-log.js'
import { boundsOfCells, type Floor } from '../../world/floor.js'
import type { World } from '../../world/world.js'
import { withOwnChanges } from '../rules.js'
import type { AgentRules } from './agent-options.js'
import type { BodyWalls } from './bodies.js'
import { FormerWalls, historyOf } from './former-walls.js'
import type { Repaint } from './repaints.js'

/** What some edits of a world mean to one filter. The lists are by level. */
export interface Edits {
  /** Where walls have moved. */
  readonly walls: readonly (readonly Bounds[])[]
  /** Where a way may no longer hold: there, and where costs or one-way steps may have changed. */
  readonly ways: readonly (readonly Bounds[])[]
  /** Where see-through terrain may have changed what is in sight. */
  readonly views: readonly (readonly Bounds[])[]
  /** The walls as they were before. */
  readonly former: readonly FormerWalls[]
  /** `false` proves that whoever had no way still has none. */
  readonly mayOpen: boolean
}

/** A world as the agents with one set of rules see it. */
export class CrowdFilter {
  /** For a body of no size. */
  query!: Query
  filter!: QueryFilter
  /** By terrain id: how many times slower they are there, by their species and `speeds`. `costs` only choose the way. */
  slowness!: Float64Array
  /** The cost of all ground, unless more than the walls can change a way. */
  rate: number | undefined
  /** By level. */
  readonly grounds: BodyWalls[]
  /** Kept by the crowd: where those begin among its own, and how many members it has with these rules. */
  firstGround = 0
  memberCount = 0
  private readonly historyVersions: number[]
  private readonly reference = new WeakRef(this)
  private seeThroughKey = ''

  constructor(
    public id: number,
    readonly world: World,
    readonly rules: AgentRules,
    private readonly ofCrowd: Query['costChanges'],
  ) {
    this.readCosts()
    this.rate = this.evenRate()
    this.grounds = world.state.floors.map((floor, level) => ({
      id: id * world.state.floors.length + level,
      level,
      walls: wallsOf(floor, this.filter),
    }))
    this.historyVersions = world.state.floors.map((floor) => historyOf(wallsOf(floor, this.filter)).version)
  }

  /** Catches up with the edits since a version of the world, and returns them unless they make no difference to it. */
  catchUp(version: number, repaints: readonly Repaint[][]): Edits | undefined {
    const { state } = this.world
    const { changes, floors } = state
    const { filter: before, rate, seeThroughKey } = this
    const areOfLinks = changes.hasChanged(version, LINKS)
    if (areOfLinks || changes.hasChanged(version, TERRAINS)) this.readCosts()
    this.rate = this.evenRate()
    const isRepriced = before.classes.some((_, id) => before.costs[id] !== this.filter.costs[id])
    const priced = rate === undefined || this.rate === undefined ? SIDES | PAINT : SIDES
    const former = floors.map((floor, level) => this.formerWalls(wallsOf(floor, this.filter), level))
    const isReblocked = before.blockedKey !== this.filter.blockedKey
    const walls = floors.map((floor, level) =>
      isReblocked ? [floor.bounds] : this.movedWalls(floor, version, repaints[level]),
    )
    for (const ground of this.grounds) ground.walls = wallsOf(floors[ground.level], this.filter)
    const ways = floors.map((floor, level) => {
      const boxes = isRepriced ? undefined : changes.boxesSince(version, priced, floor.grid)
      return boxes === undefined ? [floor.bounds] : [...walls[level], ...boxes.map((box) => boundsOfCells(floor, box))]
    })
    const views = floors.map((floor) => viewsChangedSince(floor, version, seeThroughKey))
    if (!areOfLinks && [...ways, ...views].every(({ length }) => length === 0)) return undefined
    const mayOpen =
      areOfLinks ||
      isRepriced ||
      floors.some(({ grid }) => changes.hasChanged(version, SIDES | OBSTACLES, grid)) ||
      repaints.flat().some(({ after }) => !this.filter.blocked[after])
    return { walls, ways, views, former, mayOpen }
  }

  /** By how much the ground slows them, if that is known to be the same everywhere. */
  get evenSlowness(): number | undefined {
    const { species, costChanges } = this.rules
    // Speeds come first among the changes.
    if (costChanges[0]?.[2]) return undefined
    return species === undefined ? 1 : costChanges.length + this.ofCrowd.length === 0 ? this.rate : undefined
  }

  /** To be called again and again, as a crowd that has since been dropped may have held them last. */
  holdWalls(): void {
    for (const { walls } of this.grounds) (walls as FloorWalls).holder = this.reference
  }

  transfer(archive: Archive): void {
    this.id = archive.integer(this.id)
    this.firstGround = archive.integer(this.firstGround)
    for (const ground of this.grounds) ground.id = archive.integer(ground.id)
  }

  /** A floor's walls as they are now, to be asked after later edits. */
  wallsFromNow(floor: Floor): FormerWalls {
    return new FormerWalls(wallsOf(floor, this.filter))
  }

  private readCosts(): void {
    const { world } = this
    const { species, costChanges: own } = this.rules
    const base = species
      ? speciesFilterOf(world, species).query
      : readQuery({ movement: 'any-angle' }, TRAVEL_OPTIONS, 'A Crowd')
    const costChanges = withOwnChanges([...base.costChanges, ...this.ofCrowd], own)
    this.query = { ...base, radius: 0, costChanges, barredLinks: species && barredLinksOf(world, species) }
    this.filter = filterOf(world.state, this.query)
    this.slowness = species
      ? filterOf(world.state, base).costs.slice()
      : new Float64Array(this.filter.costs.length).fill(1)
    for (const [name, cost, isSpeed] of own) {
      const id = isSpeed ? world.state.terrains.find(name) : undefined
      if (id !== undefined) this.slowness[id] = cost
    }
    this.seeThroughKey = seeThroughKeyOf(world.state.terrains)
  }

  private evenRate(): number | undefined {
    const nav = meshQueryOf(this.world.state, this.query)
    return nav instanceof WeightedMeshQuery ? undefined : nav.rate
  }

  /** Where other terrains block now, these are other walls altogether, and the old ones still stand as they were. */
  private formerWalls(walls: FloorWalls, level: number): FormerWalls {
    const former = new FormerWalls(this.grounds[level].walls as FloorWalls, this.historyVersions[level])
    this.historyVersions[level] = historyOf(walls).version
    return former
  }

  private movedWalls(floor: Floor, version: number, repaints: readonly Repaint[]): Bounds[] {
    const { blocked } = this.filter
    const painted = repaints.filter(({ before, after }) => blocked[before] !== blocked[after]).map(({ box }) => box)
    const others = floor.changes.boxesSince(version, SIDES | OBSTACLES, floor.grid)
    return others === undefined ? [floor.bounds] : [...painted, ...others].map((box) => boundsOfCells(floor, box))
  }
}
