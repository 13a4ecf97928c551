import { checkOptionNames, checkWholeNumber, invalidOption } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { refuseGravity } from '../gravity/with-gravity.js'
import type { RouteOptions, TravelOptions } from '../route/options.js'
import { checkNavigable, type Endpoint, type Navigable } from '../route/queries/node-query-of.js'
import type { Route } from '../route/route.js'
import { Dispatcher } from './dispatcher.js'
import { History } from './history.js'
import type { Preparation, Thread, ThreadListener } from './messages.js'
import { copySource, Preparations } from './preparations.js'
import { readBatch, readCallOptions, readQuestion } from './questions.js'
import { startWebWorker } from './web-worker.js'

/** How a {@link RoutePool} is set up. */
export interface RoutePoolOptions {
  /** How many workers to run, from 1 to 256. Each holds a copy of the map. Default: one less than the cores, from 1 to 4. */
  workers?: number
}

/** The options of `findRoute`, and a signal. Functions cannot cross to a worker, so `canPass`, `extraCost` and a `heuristic` of your own are refused. */
export interface PoolRouteOptions extends Omit<RouteOptions, 'canPass' | 'extraCost' | 'heuristic'> {
  /** A*'s estimate, by name. Default: the best of them. */
  heuristic?: Extract<RouteOptions['heuristic'], string>
  /** Aborting it rejects the promise with the signal's `reason`, drops the queries that wait, and stops those under way. Default: none. */
  signal?: AbortSignal
}

/** One query of a batch. Each option that it has replaces the batch's. */
export interface RouteQuery extends Omit<PoolRouteOptions, 'signal'> {
  /** The start: a point in world units, a place's name, or a node's id. */
  from: Endpoint
  /** The goal, or a list of goals of which the cheapest to reach is taken. */
  to: Endpoint | readonly Endpoint[]
}

const POOL_OPTIONS: ReadonlySet<string> = new Set(['workers'])
/** Each worker costs a copy of the map and of all that is derived from it, so more must be asked for. */
const MOST_DEFAULT_WORKERS = 4
/** More is a slip, which would take the program's memory. */
const MOST_WORKERS = 256

/** Workers and the map's observers would outlive a pool that is dropped without `close`. */
const droppedPools = /* @__PURE__ */ new FinalizationRegistry<Dispatcher>((dispatcher) => dispatcher.abandon())

/**
 * Finds routes in workers, in a browser or in Node. Each query is answered on the map as it stood when the query was
 * made. Arguments are copied at the call, and a graph's node data stays behind.
 *
 * A worker that dies is replaced, and its queries are asked again. A call is rejected with `'worker-failed'` if four
 * workers die on one query, or if each worker fails to start three times. The next call then tries anew. A pool that is
 * dropped without `close` answers its open calls, and ends its workers when it is garbage collected.
 */
export class RoutePool {
  /** How many workers it runs. */
  readonly workers: number
  private readonly map: Navigable
  private readonly history: History
  private readonly dispatcher: Dispatcher
  private readonly preparations: Preparations
  private closing: Promise<void> | undefined = undefined

  /** Copies the map and starts the workers. */
  constructor(map: Navigable, options: RoutePoolOptions = {}) {
    this.map = checkNavigable(map, 'RoutePool')
    refuseGravity(map, 'A RoutePool', 'Use findRoute, or startSearch to spread a search over frames.')
    checkOptionNames(options, POOL_OPTIONS, 'RoutePool')
    const { workers = Math.max(1, Math.min(MOST_DEFAULT_WORKERS, this.countCores() - 1)) } = options
    this.workers = checkWholeNumber(workers, 1, 'workers')
    if (workers > MOST_WORKERS) throw invalidOption('workers', `at most ${MOST_WORKERS}`, workers)
    this.preparations = new Preparations(map)
    this.history = new History(map)
    this.dispatcher = new Dispatcher(this.history, workers, this.startThread)
    droppedPools.register(this, this.dispatcher, this)
  }

  /**
   * The route that `findRoute` gives, or if only one side is prepared, perhaps another of the same cost. Misuse rejects
   * the promise with a `WayfolkError`.
   */
  async findRoute(from: Endpoint, to: Endpoint | readonly Endpoint[], options: PoolRouteOptions = {}): Promise<Route> {
    this.checkOpen()
    const { options: copied, signal } = readCallOptions(options, 'findRoute')
    const questions = [readQuestion(this.map, from, to, copied)]
    const [route] = await this.dispatcher.submit({ revision: this.history.now(), questions, signal })
    return route
  }

  /** The routes for many queries, in their order. Misuse in one rejects the batch, with an error that names it. */
  async findRoutes(queries: readonly RouteQuery[], options: PoolRouteOptions = {}): Promise<Route[]> {
    this.checkOpen()
    const { options: shared, signal } = readCallOptions(options, 'findRoutes')
    const questions = readBatch(this.map, queries, shared)
    if (questions.length === 0) return []
    return this.dispatcher.submit({ revision: this.history.now(), questions, signal, isBatch: true })
  }

  /**
   * Does for the workers what `prepare` does. It takes travel options, or the bytes that `writePrepared` gave for this
   * map. One worker prepares, the others load its result, and later queries wait for that. It outlives edits as
   * `prepare` does, but a worker that is replaced after a great many edits runs unprepared. Default: no options.
   */
  async prepare(source: TravelOptions | Uint8Array | ArrayBuffer = {}): Promise<void> {
    this.checkOpen()
    const copy = copySource(source)
    await this.preparations.once(copy, () => {
      const preparation: Preparation = { kind: 'preparation', source: copy }
      return this.dispatcher.submit({ revision: this.history.prepared(preparation), questions: [], preparation })
    })
  }

  /** Ends the workers. What is not answered yet, and every later call, is rejected with the code `'pool-closed'`. */
  close(): Promise<void> {
    if (this.closing !== undefined) return this.closing
    droppedPools.unregister(this)
    this.closing = this.dispatcher.close(
      new WayfolkError('pool-closed', 'The pool was closed before it had answered. Await the answers first.'),
    )
    return this.closing
  }

  /** @internal */
  protected countCores(): number {
    return globalThis.navigator?.hardwareConcurrency ?? 1
  }

  /** @internal It is called without the pool, which its workers must not keep from being collected. */
  protected startThread(listener: ThreadListener): Thread {
    return startWebWorker(listener)
  }

  private checkOpen(): void {
    if (this.closing !== undefined) throw new WayfolkError('pool-closed', 'This pool is closed. Make a new RoutePool.')
  }
}
