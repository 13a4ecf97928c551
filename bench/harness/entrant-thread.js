import { once } from 'node:events'
import { Worker } from 'node:worker_threads'

// A graph of a million nodes can outgrow the default heap.
const HEAP_LIMIT_MB = 8192

/** Gives an entrant a fresh heap for one map, so that it neither collects nor is charged for another's objects. */
export async function startThread(entrant, rules, map, firstQuery) {
  const worker = new Worker(new URL('entrant-worker.js', import.meta.url), {
    workerData: { entrant, rules, map, firstQuery },
    resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB },
  })
  await once(worker, 'message')
  return {
    ...entrant,
    async ask(command, details) {
      worker.postMessage({ command, details })
      const [reply] = await once(worker, 'message')
      return reply
    },
    stop: () => worker.terminate(),
  }
}
