import { WayfolkError } from '../base/errors.js'
import { readPrepared, writePrepared } from '../formats/prepared/prepared.js'
import { findRoute } from '../route/find-route.js'
import type { Navigable } from '../route/queries/node-query-of.js'
import type { Graph } from '../world/graph.js'
import type { World } from '../world/world.js'
import { graphFromImage, patchGraph } from './copy/graph-copy.js'
import { patchWorld, worldFromImage } from './copy/world-copy.js'
import { type Preparation, type Reply, type Request, type RevisionStep, TURN_TIME } from './messages.js'
import { unpackQuestions } from './packed-questions.js'
import { packRoute } from './packed-routes.js'
import { Packer } from './packing.js'

/** In milliseconds. Past it, the questions were harder than the pool expected, and it had better deal them out anew. */
const LONGEST_TURN = 2 * TURN_TIME

/**
 * What runs in a worker: it keeps a copy of the map and answers requests. Misuse becomes a reply. Any other error is
 * left to end the worker, whose copy can no longer be trusted.
 */
export class RouteServer {
  /** The first step that a worker gets is an image. */
  private map!: Navigable

  answer({ steps, preparation, questions }: Request): Reply {
    for (const step of steps) this.take(step)
    const packer = new Packer()
    let count = 0
    const start = performance.now()
    let prepared: Uint8Array | undefined
    const error = misuseIn(() => {
      if (preparation !== undefined) prepared = this.prepare(preparation)
      for (const { from, to, options } of unpackQuestions(questions)) {
        packRoute(packer, findRoute(this.map, from, to, options))
        count++
        if (performance.now() - start > LONGEST_TURN) break
      }
    })
    return { routes: packer.finish(count), milliseconds: performance.now() - start, error, prepared }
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

function misuseIn(work: () => void): Reply['error'] {
  try {
    work()
    return undefined
  } catch (error) {
    if (error instanceof WayfolkError) return { code: error.code, message: error.message }
    throw error
  }
}
