import type { AgentEvent, AgentState } from '../agent-state.js'
import type { Chart } from './chart.js'
import type { Tally } from './d-star-lite.js'
import { Pilot } from './pilot.js'
import type { Quest } from './quest.js'
import { look, type Sensor, sense } from './sensors.js'

export class Explorer {
  state: AgentState = 'idle'
  pilot: Pilot | undefined = undefined
  /** The share of its next move that it has had the time for. */
  progress = 0
  private quest: Quest | undefined = undefined
  /** In radians on the lattice. */
  private heading = 0

  constructor(
    readonly id: number,
    public node: number,
    readonly chart: Chart,
    private readonly sensor: Sensor,
    readonly speed: number,
    readonly within: number,
    private readonly tally: Tally,
  ) {}

  /** The node that it means to go to next. */
  get next(): number | undefined {
    return this.state === 'moving' ? this.pilot?.route?.at(-2) : undefined
  }

  /** One that has arrived stays so while it meets the new goal too. */
  aim(quest: Quest | undefined): void {
    this.quest = quest
    this.headFor(quest?.nodes)
    if (quest === undefined) this.state = 'idle'
    else if (this.state === 'idle' || (this.state === 'arrived' && !quest.isMetAt(this.node))) this.state = 'moving'
  }

  /** Turns to the first of its goals, without looking yet. */
  faceGoal(): void {
    const [goal] = this.pilot?.goals ?? []
    if (goal !== undefined) this.face(goal)
  }

  sense(): void {
    sense(this.chart, this.node, this.heading, this.sensor)
  }

  setDown(node: number): void {
    this.node = node
    this.pilot?.startOver()
    if (this.state === 'arrived' && !this.quest?.isMetAt(node)) this.state = 'moving'
    this.sense()
  }

  /** Brings the route and the state up to date with the chart. */
  review(events: AgentEvent[]): void {
    const { quest, id, state: before } = this
    if (quest === undefined || before === 'arrived') return
    this.state = quest.isMetAt(this.node) ? 'arrived' : this.plan(quest)
    if (this.state === before) return
    if (before === 'waiting') events.push({ type: 'resumed', id })
    if (this.state !== 'moving') events.push({ type: this.state === 'arrived' ? 'arrived' : 'blocked', id })
  }

  move(events: AgentEvent[]): void {
    this.review(events)
    const { next, chart } = this
    if (next === undefined) return
    // The far end of a link is out of reach of the senses, so it may turn out to be blocked.
    if (look(chart, chart.outline.levelOf(next), next, true)) {
      this.face(next)
      this.node = next
      this.pilot?.route?.pop()
      this.sense()
    }
    this.review(events)
  }

  private plan(quest: Quest): AgentState {
    if (this.within > 0) this.headFor(quest.nodes)
    this.pilot?.review(this.node)
    const route = this.pilot?.route
    return route === undefined ? 'waiting' : route.length === 1 ? 'arrived' : 'moving'
  }

  private headFor(goals: ReadonlySet<number> | undefined): void {
    const { pilot, chart } = this
    if (goals !== undefined && pilot?.goals.size === goals.size && [...goals].every((goal) => pilot.goals.has(goal)))
      return
    if (pilot !== undefined) chart.readers.delete(pilot)
    this.pilot = goals && new Pilot(chart, goals, this.tally)
    if (this.pilot !== undefined) chart.readers.add(this.pilot)
  }

  private face(node: number): void {
    const { x, y } = this.chart.outline.offset(this.node, node)
    if (x !== 0 || y !== 0) this.heading = Math.atan2(y, x)
  }
}
