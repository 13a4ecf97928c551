import { formatNumber } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import type { Point } from '../../geometry/point.js'
import type { WallIndex } from '../../geometry/wall-index.js'
import type { Species } from '../../mind/species.js'
import type { Query } from '../../route/options.js'
import type { World } from '../../world/world.js'
import { AWAY, Bodies, type BodyWalls } from './bodies.js'
import { type CrowdFilter, Travelers } from './guidance/crowd-filter.js'
import type { Member } from './member.js'

/** Where the members of a crowd stand, and among which walls. */
export class CrowdState {
  readonly bodies = new Bodies()
  /** By slot. */
  readonly members: Member[] = []
  grounds: BodyWalls[] = []
  private crowdFilters: Travelers
  private version: number

  constructor(
    readonly world: World,
    readonly costChanges: Query['costChanges'],
  ) {
    this.crowdFilters = new Travelers(world, costChanges)
    this.version = world.state.version
  }

  /** Takes in the world's edits, and says whether there were any. A body that a wall was built on steps aside. */
  refresh(): boolean {
    if (this.version === this.world.state.version) return false
    this.version = this.world.state.version
    this.crowdFilters = new Travelers(this.world, this.costChanges)
    this.grounds = []
    for (const member of this.members) {
      member.crowdFilter = undefined
      if (member.transit === undefined) this.setDown(member, this.positionOf(member))
    }
    return true
  }

  positionOf({ slot, floor }: Member): Point {
    const { positions } = this.bodies
    return floor.labeled<Point>({ x: positions[2 * slot], y: positions[2 * slot + 1] })
  }

  exactTravelerOf({ slot, species }: Member): CrowdFilter {
    return this.crowdFilters.exact(this.bodies.radii[slot], species)
  }

  crowdFilterOf(member: Member): CrowdFilter {
    member.crowdFilter ??= this.crowdFilters.shared(this.bodies.radii[member.slot], member.species)
    return member.crowdFilter
  }

  wallsOf({ slot }: Member): WallIndex {
    return this.grounds[this.bodies.grounds[slot]].walls
  }

  /** The spot for a new body. It throws before anything has changed. */
  footingFor(point: Point, radius: number, species: Species | undefined): Point {
    const footing = this.crowdFilters.exact(radius, species).footingNear(point)
    if (footing !== undefined) return footing
    if (
      this.crowdFilters.exact(radius, species).wallsOn(this.world.state.floorOf(point)).index.outline.starts.length ===
      0
    )
      throw new WayfolkError(
        'invalid-argument',
        'This floor has no ground that the agent can stand on. Open some first.',
      )
    throw new WayfolkError(
      'invalid-option',
      `A body of radius ${formatNumber(radius)} fits nowhere on this floor. Give a smaller one.`,
    )
  }

  /** A body that no longer fits anywhere is out of play until it does. */
  setDown(member: Member, point: Point): void {
    const { bodies, grounds, world } = this
    const crowdFilter = this.exactTravelerOf(member)
    const footing = crowdFilter.footingNear(point)
    const { x, y } = footing ?? point
    member.floor = world.state.floorOf(point)
    bodies.positions[2 * member.slot] = x
    bodies.positions[2 * member.slot + 1] = y
    const walls = crowdFilter.wallsOn(member.floor).index
    const known = grounds.findIndex((ground) => ground.walls === walls)
    const ground = known >= 0 ? known : grounds.push({ floor: world.state.floors.indexOf(member.floor), walls }) - 1
    bodies.grounds[member.slot] = footing === undefined ? AWAY : ground
  }

  remove(member: Member): void {
    const last = this.members.pop() as Member
    this.bodies.remove(member.slot)
    if (last !== member) this.members[member.slot] = last
    last.slot = member.slot
    member.slot = -1
  }
}
