import type { Greeting, Reply, Thread, ThreadListener } from './messages.js'
import { newWorker } from './new-worker.js'

const NOT_LOADED =
  'Its script, route-worker.js, did not load. Check that the bundler emits it, and that the page may run workers.'

export function startWebWorker(listener: ThreadListener): Thread {
  const worker = newWorker()
  worker.onmessage = ({ data }: MessageEvent<Greeting | Reply>) => {
    if ('routes' in data) return listener.onReply(data)
    // No event tells of a worker that the browser has ended, but its lock comes free.
    if (data.lock !== undefined)
      navigator.locks.request(data.lock, () => listener.onDeath(new Error('It was stopped.')))
    listener.onReady()
  }
  worker.onmessageerror = () => listener.onDeath(new Error('Its reply could not be read.'))
  worker.onerror = (event) => {
    event.preventDefault()
    listener.onDeath(new Error(event.message || NOT_LOADED))
  }
  return {
    send: (request) => worker.postMessage(request),
    // A page lives on whatever its workers do.
    keepAlive: () => undefined,
    stop: () => worker.terminate(),
  }
}
