import type { Point } from '../../geometry/point.js'
import type { Journey } from '../../mind/journey.js'
import type { Mind } from '../../mind/mind.js'
import type { Floor } from '../../world/floor.js'
import type { AgentState } from '../agent-state.js'
import type { Goal } from '../goal.js'
import type { CrowdFilter } from './crowd-filter.js'
import type { WaypointPath } from './guidance/path.js'

/** What a crowd knows of one agent, beside its body. */
export class Member {
  state: AgentState = 'idle'
  /** The index of its floor. */
  level = 0
  goal: Goal | undefined = undefined
  /** When it was last given a goal. */
  orderedAt = -Infinity
  /** The path that it follows, which may still lead to an earlier goal, and the place in it of the next waypoint. */
  path: WaypointPath | undefined = undefined
  pathGoal: Goal | undefined = undefined
  at = 0
  /** A mind's walk to `journeyGoal`, and whether that is to give the next stretch. If not, the path is its latest. */
  journey: Journey | undefined = undefined
  journeyGoal: Goal | undefined = undefined
  isAtStretchEnd = false
  /** On a link: where it comes out, and when. */
  transit: { readonly to: Point; readonly until: number } | undefined = undefined
  /** Where it has come to rest, and drifts back to if it is pushed aside. */
  home: Point | undefined = undefined
  /** When it next checks that it is still on its way, and the least that was left of the way at any such check. */
  checksAt = 0
  leastRemaining = Infinity
  /** At how many checks in a row it was held up, and how often it has given way since it got its goal. */
  heldChecks = 0
  retreats = 0
  /** While it gives way: to whom, on what path, and until when. */
  retreat: { readonly from: Member; readonly path: WaypointPath; at: number; readonly until: number } | undefined =
    undefined

  constructor(
    readonly id: number,
    public slot: number,
    public floor: Floor,
    readonly crowdFilter: CrowdFilter,
    /** The radius whose routes it takes: its own, or a little more. */
    readonly routeRadius: number,
    readonly within: number,
    readonly mind: Mind | undefined,
  ) {}
}
