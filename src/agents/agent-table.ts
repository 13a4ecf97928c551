import type { Archive } from '../base/archive.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { checkAgentCount } from '../base/limits.js'
import { AGENT_STATES, type AgentEvent, type AgentState } from './agent-state.js'

/** What a table needs of an agent. The rest belongs to its motion model. */
export interface AgentRecord {
  readonly id: number
  state: AgentState
}

/** The agents of one crowd, or one group of walkers or explorers: their ids, their states, and the events of those. */
export class AgentTable<Agent extends AgentRecord> {
  private readonly byId = new Map<number, Agent>()
  private events: AgentEvent[] = []
  private nextId = 0

  /** `noun` is what an error calls one of them. */
  constructor(private readonly noun: string) {}

  get count(): number {
    return this.byId.size
  }

  /** In the order of `values`. */
  get ids(): Int32Array {
    return Int32Array.from(this.byId.keys())
  }

  /** In the order in which they were added. */
  values(): IterableIterator<Agent> {
    return this.byId.values()
  }

  /** Makes an agent with an id that is never given again. If `create` throws, the table stays as it was. */
  add(create: (id: number) => Agent): Agent {
    checkAgentCount(this.count + 1)
    const agent = create(this.nextId)
    this.byId.set(this.nextId++, agent)
    return agent
  }

  find(id: number): Agent | undefined {
    return this.byId.get(id)
  }

  /** Throws if there is none of that id. */
  get(id: number): Agent {
    const agent = this.byId.get(id)
    if (agent !== undefined) return agent
    throw new WayfolkError('unknown-agent', `There is no ${this.noun} ${describe(id)}. Use an id that add returned.`)
  }

  /** Returns the agent that it took out. */
  remove(id: number): Agent {
    const agent = this.get(id)
    this.byId.delete(id)
    return agent
  }

  /** Changes an agent's state, and notes the event that goes with the change. */
  setState(agent: Agent, state: AgentState): void {
    const { id, state: before } = agent
    if (state === before) return
    agent.state = state
    if (state === 'arrived') this.events.push({ type: 'arrived', id })
    else if (state === 'waiting') this.events.push({ type: 'blocked', id })
    else if (state === 'moving' && before === 'waiting') this.events.push({ type: 'resumed', id })
  }

  noteLink({ id }: Agent, type: 'link-entered' | 'link-left', link: number): void {
    this.events.push({ type, id, link })
  }

  /** The events since the last call, for `step` to return. */
  takeEvents(): AgentEvent[] {
    return this.events.splice(0)
  }

  /** `transferAgent` makes the agent if it is given none. */
  transfer(archive: Archive, transferAgent: (id: number, agent?: Agent) => Agent): void {
    this.nextId = archive.number(this.nextId)
    this.events = archive.value(this.events)
    const agents = archive.list([...this.byId.values()], (_, given) => {
      const agent = transferAgent(archive.number(given?.id), given)
      agent.state = archive.choice(agent.state, AGENT_STATES)
      return agent
    })
    if (archive.isReading) for (const agent of agents) this.byId.set(agent.id, agent)
  }
}
