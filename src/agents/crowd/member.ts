import type { Point } from '../../geometry/point.js'
import type { Journey } from '../../mind/journey.js'
import type { Mind } from '../../mind/mind.js'
import type { Species } from '../../mind/species.js'
import type { Floor } from '../../world/floor.js'
import type { AgentState } from '../agent-state.js'
import type { CrowdGoal } from './goal.js'
import type { CrowdFilter } from './guidance/crowd-filter.js'
import type { WaypointPath } from './guidance/path.js'

/** What a crowd knows of one agent, beside its body. */
export class Member {
  state: AgentState = 'idle'
  goal: CrowdGoal | undefined = undefined
  /** The path that it follows, which may still lead to an earlier goal, and the place in it of the next waypoint. */
  path: WaypointPath | undefined = undefined
  pathGoal: CrowdGoal | undefined = undefined
  at = 0
  /** Whose routes it takes, while the world stays as it is. */
  crowdFilter: CrowdFilter | undefined = undefined
  journey: Journey | undefined = undefined
  isQueued = false
  /** On a link: where it comes out, and when. */
  transit: { readonly to: Point; readonly until: number } | undefined = undefined
  /** Where it has come to rest, and drifts back to if it is pushed aside. */
  home: Point | undefined = undefined
  /** When it next checks that it is still on its way, and the least that was left of the way at any such check. */
  checksAt = 0
  leastRemaining = Infinity

  constructor(
    readonly id: number,
    /** -1 once it is removed. */
    public slot: number,
    public floor: Floor,
    readonly within: number,
    readonly species: Species | undefined,
    readonly mind: Mind | undefined,
  ) {}
}
