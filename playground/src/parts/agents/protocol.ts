// What the panel and the engine tell each other about the agents. Positions are in the page's units.
import type { Formation, Point, SensorKind } from 'wayfolk'
import type { Drawing, Shape } from 'wayfolk/draw'

export type Kind = 'crowd' | 'walkers' | 'explorers' | 'gatherers'
export type Errand = 'roam' | 'meet' | 'leave' | 'stand'

/** What the user tells the selected agents. Those who are dismissed go back to their errand. */
export type Command = { type: 'move'; goal: Point; formation: Formation } | { type: 'hold' | 'dismiss' }
/** With all that a program needs to give it again. */
export type GivenCommand = Command & { ids: number[]; tick: number }

/** All that a run depends on. With the same cast, a run goes on. */
export type Cast = { start: Point; seed: number } & (
  | { kind: 'crowd' | 'walkers'; errand: Errand; count: number; size: number; people: boolean }
  | { kind: 'explorers'; explorers: number; sensor: SensorKind; range: number; team: boolean }
  | { kind: 'gatherers'; gatherers: number; items: number; picky: boolean }
)

export interface Order {
  cast: Cast
  goals: Point[]
  showsHeat: boolean
  showsFog: boolean
  /** A new number starts the run over. */
  round: number
}

/** A see-through grid over a floor. */
export interface Wash {
  kind: 'heat' | 'fog'
  bounds: Drawing['bounds']
  columns: number
  rows: number
  /** Row by row, from the least y. 0 is clear, and 255 the most. */
  levels: Uint8Array
}

export interface Status {
  stats: Record<string, number | string>
  legend: Record<string, string>
  note?: { text: string; tone: 'good' | 'warning' }
  /** Whether nothing more will happen unless the user changes something. */
  isDone: boolean
}

/** A stretch of a run, over which each body glides in a straight line. */
export interface Frame extends Status {
  seconds: number
  /** What the engine spent on each of its ticks. Left out if it took none. */
  tickMilliseconds?: number
  ids: Int32Array
  /** x and y of each body. */
  from: Float32Array
  to: Float32Array
  /** Indexes into `BODY_COLORS`. */
  colors: Uint8Array
  radius: number
  /** What lies under the bodies. */
  shapes: Shape[]
  /** Left out when those of the last frame still hold. */
  washes?: Wash[]
}
