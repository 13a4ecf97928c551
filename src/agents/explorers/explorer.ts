import { atan2 } from '../../base/math.js'
import type { AgentState } from '../agent-state.js'
import type { AgentTable } from '../agent-table.js'
import { ExplorerCrossing } from './crossing.js'
import type { Tally } from './d-star-lite.js'
import type { KnownGoal } from './known-goal.js'
import type { OccupancyGrid } from './occupancy-grid.js'
import { Replanner } from './replanner.js'
import { look, PAST_RANGE, type Sensor, sense } from './sensors.js'

export class Explorer {
  state: AgentState = 'idle'
  replanner: Replanner | undefined = undefined
  /** The share of its next move that it has had the time for. */
  progress = 0
  /** While it is in a doorway. Its node is then the far end, and it plans again only there. */
  crossing: ExplorerCrossing | undefined = undefined
  private goal: KnownGoal | undefined = undefined
  /** In radians on the lattice. */
  private heading = 0

  constructor(
    readonly id: number,
    public node: number,
    readonly occupancyGrid: OccupancyGrid,
    readonly sensor: Sensor,
    readonly speed: number,
    readonly within: number,
    private readonly tally: Tally,
  ) {}

  /** The node that it means to go to next. */
  get next(): number | undefined {
    return this.state === 'moving' ? this.replanner?.route?.at(-2) : undefined
  }

  /** One that has arrived stays so while it meets the new goal too. */
  aim(goal: KnownGoal | undefined): void {
    this.goal = goal
    this.headFor(goal?.nodes)
    if (goal === undefined) this.state = 'idle'
    else if (this.state === 'idle' || (this.state === 'arrived' && !goal.isMetAt(this.node))) this.state = 'moving'
  }

  /** Turns to the first of its goals, without looking yet. */
  faceGoal(): void {
    const [goal] = this.replanner?.goals ?? []
    if (goal !== undefined) this.face(goal)
  }

  sense(): void {
    if (this.crossing === undefined) sense(this.occupancyGrid, this.node, this.heading, this.sensor)
  }

  /** Whether any of some nodes may be in range of its senses. */
  maySense(nodes: Iterable<number>): boolean {
    const { layout } = this.occupancyGrid
    for (const node of nodes) {
      if (layout.levelOf(node) !== layout.levelOf(this.node)) continue
      const { x, y } = layout.offset(this.node, node)
      if (Math.max(Math.abs(x), Math.abs(y)) <= this.sensor.range + PAST_RANGE) return true
    }
    return false
  }

  setDown(node: number): void {
    this.node = node
    this.crossing = undefined
    this.replanner?.startOver()
    if (this.state === 'arrived' && !this.goal?.isMetAt(node)) this.state = 'moving'
    this.sense()
  }

  /** Brings the route and the state up to date with the occupancy grid. */
  review(table: AgentTable<Explorer>): void {
    const { goal } = this
    if (goal === undefined || this.state === 'arrived' || this.crossing !== undefined) return
    table.setState(this, goal.isMetAt(this.node) ? 'arrived' : this.plan(goal))
  }

  move(table: AgentTable<Explorer>): void {
    if (this.crossing === undefined) this.setOut(table)
    if (this.crossing !== undefined && this.state === 'moving') this.cross(this.crossing)
    this.review(table)
  }

  private setOut(table: AgentTable<Explorer>): void {
    this.review(table)
    const { next, occupancyGrid } = this
    if (next === undefined) return
    // The far end of a link is out of reach of the senses, so it may turn out to be blocked.
    const level = occupancyGrid.layout.levelOf(next)
    if (!look(occupancyGrid, level, next, true)) return
    const doorway = occupancyGrid.doorwayBetween(this.node, next)
    this.face(next)
    this.node = next
    this.replanner?.route?.pop()
    if (doorway === undefined) this.sense()
    else this.crossing = new ExplorerCrossing(doorway, level.floor.frame.cellSize)
  }

  private cross({ spots }: ExplorerCrossing): void {
    spots.shift()
    if (spots.length > 1) return
    this.crossing = undefined
    this.sense()
  }

  private plan(goal: KnownGoal): AgentState {
    if (this.within > 0) {
      for (const end of goal.tryLookout(this.node)) {
        this.face(end)
        this.sense()
        if (goal.isMetAt(this.node)) return 'arrived'
      }
      this.headFor(goal.nodes)
    }
    this.replanner?.review(this.node)
    const route = this.replanner?.route
    if (route === undefined && goal.findLookouts()) return this.plan(goal)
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
    const { x, y } = this.occupancyGrid.layout.offset(this.node, node)
    if (x !== 0 || y !== 0) this.heading = atan2(y, x)
  }
}
