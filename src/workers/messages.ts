/** What the pool and a worker say to each other. A worker has one request at a time, and replies once to each. */
import type { ErrorCode } from '../base/errors.js'
import type { RouteOptions, TravelOptions } from '../route/options.js'
import type { Endpoint } from '../route/queries/node-query-of.js'
import type { Image, Patch } from './copy/changes.js'
import type { Packed } from './packing.js'

export interface Question {
  readonly from: Endpoint
  readonly to: Endpoint | readonly Endpoint[]
  readonly options: RouteOptions
}

export interface Preparation {
  readonly kind: 'preparation'
  /** Travel options until some worker has made the bytes. `undefined` once it has failed. */
  source: TravelOptions | Uint8Array | undefined
}

/** What takes a worker's copy of the map from one revision to the next. */
export type RevisionStep = Image | Patch | Preparation

export interface Request {
  readonly steps: readonly RevisionStep[]
  /** To make or check after the steps. */
  readonly preparation?: Preparation
  readonly questions: Packed
}

/** Tells a busy worker that nobody waits for some questions any more. It gets no reply of its own. */
export interface Abort {
  /** Their indices in the request. */
  readonly aborted: readonly number[]
}

export interface Reply {
  /** For the first questions. A worker leaves the rest unanswered after an error or an abort, or when its time is up. */
  readonly routes: Packed
  readonly milliseconds: number
  /** Of the preparation, or of the first question that has no route. */
  readonly error?: { readonly code: ErrorCode; readonly message: string }
  /** What a preparation from travel options has made. */
  readonly prepared?: Uint8Array
}

/** A worker's first message. */
export interface Greeting {
  /** In a browser: the name of a lock that the worker holds for as long as it lives. */
  readonly lock?: string
}

/** In milliseconds: how long a request should take. Longer ones spare messages, and shorter ones share the work more evenly. */
export const TURN_TIME = 20

/** The pool's end of a worker, on any platform. */
export interface Thread {
  send(message: Request | Abort): void
  /** Whether it keeps the program from ending. */
  keepAlive(isNeeded: boolean): void
  stop(): unknown
}

export interface ThreadListener {
  onReady(): void
  onReply(reply: Reply): void
  /** It may be called more than once. */
  onDeath(cause: unknown): void
}

export type StartThread = (listener: ThreadListener) => Thread
