/** What crowds and walkers have in common. */
import type { Point, Where } from '../geometry/point.js'

/** Without a goal; on its way; with no way for now, or held up by others; at its goal. */
export type AgentState = 'idle' | 'moving' | 'waiting' | 'arrived'

/** What the numbers of `states` stand for. */
export const AGENT_STATES: readonly AgentState[] = ['idle', 'moving', 'waiting', 'arrived']

export function statesOf(agents: Iterable<{ readonly state: AgentState }>): Uint8Array {
  return Uint8Array.from(agents, ({ state }) => AGENT_STATES.indexOf(state))
}

/** A point, a place, or the nearest of several. */
export type AgentGoal = Where | readonly Where[]

/** A copy of where one agent is and what it does. */
export interface AgentView {
  /** Of its center, in world units. */
  position: Point
  /** In world units a second. */
  velocity: Point
  /** What it does about its goal. */
  state: AgentState
}

/** The same for an agent of a `Crowd` or of `Walkers`. */
export interface AgentDetails extends AgentView {
  /** In radians, from the x axis toward the y axis: the way that it faces, which it keeps when it stands. */
  heading: number
  /** In world units: how far it has yet to walk, without the links. `Infinity` while it has a goal and knows no way. */
  remaining: number
  /** Only while it is on one. A walker takes a link in one move, and has it until its next. */
  link?: LinkPassage
}

/** An agent's way through a link. */
export interface LinkPassage {
  /** What `addLink` returned. */
  id: number
  /** The link's kind. */
  kind: string
  /** The end at which it went in. */
  from: Point
  /** The end at which it comes out. */
  to: Point
  /** From 0 to 1. */
  progress: number
}

/** It has come to its goal, cannot get on for now, gets on again, or has gone into or come out of a link. */
export interface AgentEvent {
  /** What has happened. */
  type: 'arrived' | 'blocked' | 'resumed' | 'link-entered' | 'link-left'
  /** The agent's. */
  id: number
  /** For the events of a link: its id. */
  link?: number
}
