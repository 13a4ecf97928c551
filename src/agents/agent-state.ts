/** What crowds and walkers have in common. */
import type { Point, Where } from '../geometry/point.js'

/** Without a goal; on its way; with no way for now, or held up by others; at its goal. */
export type AgentState = 'idle' | 'moving' | 'waiting' | 'arrived'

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

/** It has come to its goal, cannot get on for now, or gets on again. */
export interface AgentEvent {
  /** What has happened. */
  type: 'arrived' | 'blocked' | 'resumed'
  /** The agent's. */
  id: number
}
