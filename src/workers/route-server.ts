import { WayfolkError } from '../base/errors.js'
import { readPrepared, writePrepared } from '../formats/prepared/prepared.js'
import type { Graph } from '../route/graph.js'
import { ROUTE_OPTIONS, readQuery } from '../route/options.js'
import { locateEnds, type Navigable } from '../route/queries/node-query-of.js'
import { withCells } from '../route/query-cells.js'
import type { Route } from '../route/route.js'
import { SearchRun } from '../route/search-run.js'
import type { World } from '../world/world.js'
import { graphFromImage, patchGraph } from './copy/graph-copy.js'
import { patchWorld, worldFromImage } from './copy/world-copy.js'
import {
  type Abort,
  type Preparation,
  type Question,
  type Reply,
  type Request,
  type RevisionStep,
  TURN_TIME,
} from './messages.js'
import { unpackQuestions } from './packed-questions.js'
import { packRoute } from './packed-routes.js'
import { Packer } from './packing.js'

/** In milliseconds. Past it, the questions were harder than the pool expected, and it had better deal them out anew. */
const LONGEST_TURN = 2 * TURN_TIME
/** In milliseconds: how long a worker goes without looking for an abort. */
const TIME_BETWEEN_PAUSES = 4
/** A search runs in slices, of this many nodes at first. They double or halve until one takes about `SLICE_TIME` milliseconds. */
const FIRST_SLICE = 64
const SLICE_TIME = 1
/** Taking a search up again costs time for each of its goals. A slice must take this many times as long as that. */
const SLICE_PER_RESUMPTION = 20

/** The worker's end of its channel to the pool, on any platform. */
export interface PoolPort {
  reply(reply: Reply): void
  /** Calls `resume` once the messages that wait have had their turn. */
  pause(resume: () => void): void
}

/**
 * What runs in a worker: it keeps a copy of the map and answers requests. Misuse becomes a reply. Any other error is
 * left to end the worker, whose copy can no longer be trusted.
 *
 * It works in a generator, which yields wherever an abort may come in. A promise would not do: in a browser, one that is
 * rejected neither ends the worker nor tells the page.
 */
export class RouteServer {
  /** The first step that a worker gets is an image. */
  private map!: Navigable
  private aborted: ReadonlySet<number> = new Set()
  private nextPause = 0

  constructor(private readonly port: PoolPort) {}

  receive(message: Request | Abort): void {
    this.aborted = new Set('aborted' in message ? message.aborted : [])
    if ('aborted' in message) return
    const work = this.answer(message)
    const resume = (): void => {
      this.nextPause = performance.now() + TIME_BETWEEN_PAUSES
      const { done, value } = work.next()
      if (done) this.port.reply(value)
      else this.port.pause(resume)
    }
    resume()
  }

  private *answer({ steps, preparation, questions }: Request): Generator<void, Reply> {
    for (const step of steps) this.take(step)
    const packer = new Packer()
    let count = 0
    const start = performance.now()
    let prepared: Uint8Array | undefined
    let error: Reply['error']
    try {
      if (preparation !== undefined) prepared = this.prepare(preparation)
      for (const question of unpackQuestions(questions)) {
        const now = performance.now()
        if (count > 0 && now - start > LONGEST_TURN) break
        if (now > this.nextPause) yield
        const route = yield* this.search(question, count, now)
        if (route === undefined) break
        packRoute(packer, route)
        count++
      }
    } catch (cause) {
      if (!(cause instanceof WayfolkError)) throw cause
      error = { code: cause.code, message: cause.message }
    }
    return { routes: packer.finish(count), milliseconds: performance.now() - start, error, prepared }
  }

  /** What `findRoute` gives, or `undefined` after an abort. */
  private *search({ from, to, options }: Question, index: number, start: number): Generator<void, Route | undefined> {
    const query = withCells(this.map, readQuery(options, ROUTE_OPTIONS, 'findRoute'), options, from)
    const run = new SearchRun(this.map, query, (nav) => locateEnds(nav, from, to), false)
    for (let slice = FIRST_SLICE, before = start; !this.aborted.has(index); before = performance.now()) {
      let route = run.advance(run.expanded + slice)
      if (route !== undefined) return route
      const after = performance.now()
      // A slice of no nodes shows what taking the search up costs.
      if (after - before >= SLICE_TIME) route = run.advance(run.expanded)
      if (route !== undefined) return route
      const wanted = SLICE_TIME + SLICE_PER_RESUMPTION * (performance.now() - after)
      if (after - before < wanted) slice *= 2
      else if (after - before > 2 * wanted) slice = Math.ceil(slice / 2)
      if (after > this.nextPause) yield
    }
    run.abandon()
    return undefined
  }

  private take(step: RevisionStep): void {
    if (step.kind === 'world') this.map = worldFromImage(step)
    else if (step.kind === 'graph') this.map = graphFromImage(step)
    else if (step.kind === 'world-patch') patchWorld(this.map as World, step)
    else if (step.kind === 'graph-patch') patchGraph(this.map as Graph, step)
    else this.prepare(step)
  }

  /** Gives the bytes, if it had to make them. */
  private prepare({ source }: Preparation): Uint8Array | undefined {
    if (source instanceof Uint8Array) readPrepared(this.map, source)
    else if (source !== undefined) return writePrepared(this.map, source)
    return undefined
  }
}
