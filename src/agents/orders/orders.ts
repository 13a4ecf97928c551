/** Orders that come down to goals, and so are the same for a crowd and for walkers. */

import { type Archive, transferNumber } from '../../base/archive.js'
import { checkChoice, checkOptionNames, checkPositive, invalidOption } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { distanceBetween, type Point, transferPoints, type Where } from '../../geometry/point.js'
import type { World } from '../../world/world.js'
import type { AgentEvent, AgentGoal } from '../agent-state.js'
import { type Claim, type Formation, type Ground, slotsFor } from './formation.js'

/** Options of `sendGroup`. */
export interface GroupOptions {
  /** Default `'block'`. */
  formation?: Formation
  /** In world units, from slot to slot in a block or a line. Default: three radii of the widest agent, or for walkers one cell. */
  spacing?: number
}

/** What orders need of those who take them. Each call throws for an unknown id. */
export interface Troop {
  positionOf(id: number): Point
  /** How near to a goal it stops. */
  withinOf(id: number): number
  /** Of those who are not in a group, but can be in its way. */
  claimsAgainst(ids: ReadonlySet<number>): Claim[]
  groundFor(ids: readonly number[]): Ground
  /** Throws if the agent takes no goal. */
  checkObeys(id: number): void
  head(id: number, goal: AgentGoal | undefined): void
}

const GROUP_OPTIONS: ReadonlySet<string> = new Set<keyof GroupOptions>(['formation', 'spacing'])
const FORMATIONS = ['block', 'line', 'keep'] as const
/** The most spots on a quarter of the circle that one flees to. */
const MOST_REFUGES = 32

export class Orders {
  /** By id: the stops of a patrol, the one that it heads for first. */
  readonly patrols = new Map<number, Point[]>()

  constructor(
    private readonly world: World,
    private readonly troop: Troop,
  ) {}

  setGoal(id: number, goal: AgentGoal | undefined): void {
    this.troop.head(id, goal)
    this.patrols.delete(id)
  }

  sendGroup(selection: Iterable<number>, where: Where, options: GroupOptions): Point[] {
    const { troop } = this
    checkOptionNames(options, GROUP_OPTIONS, 'sendGroup')
    const ids = typeof selection?.[Symbol.iterator] === 'function' ? [...selection] : undefined
    if (ids === undefined) throw invalidOption('The group', 'a list of ids', selection)
    if (new Set(ids).size < ids.length) {
      const repeated = ids.find((id, at) => ids.indexOf(id) < at)
      throw new WayfolkError(
        'invalid-option',
        `The group must be a list of different ids, but has ${describe(repeated)} twice.`,
      )
    }
    for (const id of ids) troop.checkObeys(id)
    const goal = this.world.state.locate(where, 'The goal')
    const formation = checkChoice(options.formation ?? 'block', FORMATIONS, 'formation')
    if (ids.length === 0) return []
    const ground = troop.groundFor(ids)
    const spacing = Math.max(ground.leastSpacing, checkPositive(options.spacing ?? ground.spacing, 'spacing'))
    const slots = slotsFor(
      ids.map((id) => troop.positionOf(id)),
      goal,
      formation,
      spacing,
      ground,
      troop.claimsAgainst(new Set(ids)),
    )
    for (const [at, id] of ids.entries()) this.setGoal(id, slots[at])
    return slots.map((slot) => ({ ...slot }))
  }

  flee(id: number, where: Where, distance: number): void {
    const { troop } = this
    troop.checkObeys(id)
    const [threat, position] = [this.world.state.locate(where, 'The threat'), troop.positionOf(id)]
    const isSafe =
      distanceBetween(position, threat) >= checkPositive(distance, 'distance') || position.floor !== threat.floor
    if (isSafe) return void this.setGoal(id, undefined)
    const ground = troop.groundFor([id])
    const count = Math.min(MOST_REFUGES, Math.ceil((4 * distance) / ground.leastSpacing))
    const refuges: Point[] = []
    for (let at = 0; at < 4 * count; at++) {
      // Round a square and then onto the circle, which takes no trigonometry.
      const along = (2 * (at % count)) / count - 1
      const [x, y] = [
        [1, along],
        [-along, 1],
        [-1, -along],
        [along, -1],
      ][Math.floor(at / count)]
      const scale = (distance + troop.withinOf(id) + ground.leastSpacing) / Math.sqrt(x * x + y * y)
      const spot = ground.near({ ...position, x: threat.x + scale * x, y: threat.y + scale * y })
      if (spot !== undefined) refuges.push(spot)
    }
    // Where the map ends too soon, the farthest spots must do.
    const enough = Math.min(
      distance + troop.withinOf(id),
      Math.max(...refuges.map((spot) => distanceBetween(spot, threat))),
    )
    this.setGoal(
      id,
      refuges.filter((spot) => distanceBetween(spot, threat) >= enough),
    )
  }

  patrol(id: number, stops: readonly Where[]): void {
    if (!Array.isArray(stops) || stops.length < 2)
      throw invalidOption('A patrol', 'a list of at least two stops', stops)
    const points = Array.from(stops, (stop, at) => this.world.state.locate(stop, `Stop ${at}`))
    this.setGoal(id, points[0])
    this.patrols.set(id, points)
  }

  /** Sends on those who have come to a stop. */
  takeEvents(events: readonly AgentEvent[]): void {
    if (this.patrols.size === 0) return
    for (const { type, id } of events) {
      const stops = type === 'arrived' ? this.patrols.get(id) : undefined
      if (stops === undefined) continue
      stops.push(stops.shift() as Point)
      // The next may be on the same spot, which would be no new goal.
      this.troop.head(id, undefined)
      this.troop.head(id, stops[0])
    }
  }

  transfer(archive: Archive): void {
    archive.map(this.patrols, transferNumber, transferPoints)
  }
}
