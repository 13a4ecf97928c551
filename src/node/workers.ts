// What `wayfolk/workers` resolves to in Node, which has threads in place of web workers. Its types are those of that entry.
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import type { Greeting, Reply, Thread, ThreadListener } from '../workers/messages.js'
import { RoutePool as WebRoutePool } from '../workers/route-pool.js'
import { THREAD_PROGRAM } from './thread-program.js'

class NodeRoutePool extends WebRoutePool {
  /** @internal */
  protected override countCores(): number {
    return availableParallelism()
  }

  /** @internal */
  protected override startThread(listener: ThreadListener): Thread {
    const worker = new Worker(THREAD_PROGRAM, { eval: true })
    worker.on('message', (data: Greeting | Reply) => ('routes' in data ? listener.onReply(data) : listener.onReady()))
    worker.on('messageerror', listener.onDeath)
    worker.on('error', listener.onDeath)
    worker.on('exit', (code) => listener.onDeath(new Error(`It exited with code ${code}.`)))
    return {
      send: (request) => worker.postMessage(request),
      keepAlive: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    }
  }
}

export { NodeRoutePool as RoutePool }
