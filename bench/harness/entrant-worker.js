import { parentPort, workerData } from 'node:worker_threads'
import { liveBytes } from './live-bytes.js'
import { timeSetUp, warmUp } from './timing.js'

// Judging after each query would spoil the processor's caches, and keeping all answers would burden the collector.
const BATCH_SIZE = 20

const { entrant, rules, map, firstQuery } = workerData
const { contestantInput, faultOf, excessOf } = await import(rules)
const contestant = await import(entrant.module)
await contestant.load?.(entrant.options)
const input = contestantInput(map, firstQuery)
let finders
let bytesBeforeSetUp

function timeQuery(finder, query) {
  finder.beforeQuery?.()
  const start = performance.now()
  const answer = finder.find(query)
  return { query, answer, microseconds: (performance.now() - start) * 1000 }
}

const commands = {
  setUp() {
    bytesBeforeSetUp = liveBytes()
    const times = timeSetUp(() => {
      finders = undefined
      finders = contestant.setUp(input, entrant.options)
    })
    return { ...times, names: Object.keys(finders) }
  },

  /** Returns how many queries a second it got through. */
  warmUp({ name, queries, milliseconds }) {
    const finder = finders[name]
    const find = (query) => {
      finder.beforeQuery?.()
      finder.find(query)
    }
    return warmUp(find, queries, milliseconds)
  },

  answer({ name, queries }) {
    const finder = finders[name]
    const results = []
    finder.beforePass?.()
    for (let first = 0; first < queries.length; first += BATCH_SIZE) {
      const timed = queries.slice(first, first + BATCH_SIZE).map((query) => timeQuery(finder, query))
      for (const { query, answer, microseconds } of timed) {
        const read = finder.read(answer, query)
        results.push({ query, microseconds, fault: faultOf(map, query, read), excess: excessOf?.(query, read) })
      }
    }
    return results
  },

  retainedBytes: () => liveBytes() - bytesBeforeSetUp + (contestant.bytesOutsideHeap?.() ?? 0),

  moreFigures: () => contestant.moreFigures?.(),
}

parentPort.on('message', ({ command, details }) => parentPort.postMessage(commands[command](details)))
parentPort.postMessage('ready')
