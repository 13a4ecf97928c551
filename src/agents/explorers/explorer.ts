import type { AgentState } from '../agent-state.js'
import type { AgentTable } from '../agent-table.js'
import type { Tally } from './d-star-lite.js'
import type { KnownGoal } from './known-goal.js'
import type { OccupancyGrid } from './occupancy-grid.js'
import { Replanner } from './replanner.js'
import { look, type Sensor, sense } from './sensors.js'

export class Explorer {
  state: AgentState = 'idle'
  replanner: Replanner | undefined = undefined
  /** The share of its next move that it has had the time for. */
  progress = 0
  private activeGoal: KnownGoal | undefined = undefined
  /** In radians on the lattice. */
  private heading = 0

  constructor(
    readonly id: number,
    public node: number,
    readonly occupancyGrid: OccupancyGrid,
    private readonly sensor: Sensor,
    readonly speed: number,
    readonly within: number,
    private readonly tally: Tally,
  ) {}

  /** The node that it means to go to next. */
  get next(): number | undefined {
    return this.state === 'moving' ? this.replanner?.route?.at(-2) : undefined
  }

  /** One that has arrived stays so while it meets the new goal too. */
  aim(activeGoal: KnownGoal | undefined): void {
    this.activeGoal = activeGoal
    this.headFor(activeGoal?.nodes)
    if (activeGoal === undefined) this.state = 'idle'
    else if (this.state === 'idle' || (this.state === 'arrived' && !activeGoal.isMetAt(this.node)))
      this.state = 'moving'
  }

  /** Turns to the first of its goals, without looking yet. */
  faceGoal(): void {
    const [goal] = this.replanner?.goals ?? []
    if (goal !== undefined) this.face(goal)
  }

  sense(): void {
    sense(this.occupancyGrid, this.node, this.heading, this.sensor)
  }

  setDown(node: number): void {
    this.node = node
    this.replanner?.startOver()
    if (this.state === 'arrived' && !this.activeGoal?.isMetAt(node)) this.state = 'moving'
    this.sense()
  }

  /** Brings the route and the state up to date with the occupancy grid. */
  review(table: AgentTable<Explorer>): void {
    const { activeGoal } = this
    if (activeGoal === undefined || this.state === 'arrived') return
    table.setState(this, activeGoal.isMetAt(this.node) ? 'arrived' : this.plan(activeGoal))
  }

  move(table: AgentTable<Explorer>): void {
    this.review(table)
    const { next, occupancyGrid } = this
    if (next === undefined) return
    // The far end of a link is out of reach of the senses, so it may turn out to be blocked.
    if (look(occupancyGrid, occupancyGrid.outline.levelOf(next), next, true)) {
      this.face(next)
      this.node = next
      this.replanner?.route?.pop()
      this.sense()
    }
    this.review(table)
  }

  private plan(activeGoal: KnownGoal): AgentState {
    if (this.within > 0) this.headFor(activeGoal.nodes)
    this.replanner?.review(this.node)
    const route = this.replanner?.route
    return route === undefined ? 'waiting' : route.length === 1 ? 'arrived' : 'moving'
  }

  private headFor(goals: ReadonlySet<number> | undefined): void {
    const { replanner, occupancyGrid } = this
    if (
      goals !== undefined &&
      replanner?.goals.size === goals.size &&
      [...goals].every((goal) => replanner.goals.has(goal))
    )
      return
    if (replanner !== undefined) occupancyGrid.readers.delete(replanner)
    this.replanner = goals && new Replanner(occupancyGrid, goals, this.tally)
    if (this.replanner !== undefined) occupancyGrid.readers.add(this.replanner)
  }

  private face(node: number): void {
    const { x, y } = this.occupancyGrid.outline.offset(this.node, node)
    if (x !== 0 || y !== 0) this.heading = Math.atan2(y, x)
  }
}
