import { onTestFinished } from 'vitest'
import { RoutePool } from '../../src/workers/index.js'
import { unpackQuestions } from '../../src/workers/packed-questions.js'
import { RouteServer } from '../../src/workers/route-server.js'

/**
 * A pool whose workers run on this thread, with messages cloned as between real ones.
 * `dies` is asked at each request, and `starts` at each start.
 */
export function mockPool(
  map,
  { workers = 2, dies = (_request) => false, starts = (_count) => true, random = undefined } = {},
) {
  const threads = []
  const later = (work, turns = random?.between(0, 3) ?? 0) =>
    setImmediate(turns > 0 ? () => later(work, turns - 1) : work)
  class MockPool extends RoutePool {
    startThread({ onReady, onReply, onDeath }) {
      const server = new RouteServer({ reply: (reply) => onReply(structuredClone(reply)), pause: setImmediate })
      let delivered = Promise.resolve()
      const inOrder = (work) => {
        delivered = delivered.then(() => new Promise((done) => later(() => done(work()))))
      }
      const requests = []
      later(starts(threads.length) ? onReady : () => onDeath(new Error('No script.')))
      const thread = {
        server,
        requests,
        isNeeded: false,
        send(request) {
          const copy = structuredClone(request)
          if ('aborted' in copy) return inOrder(() => server.receive(copy))
          const plain = { ...copy, questions: unpackQuestions(copy.questions) }
          requests.push(plain)
          inOrder(() => (dies(plain) ? onDeath(new Error('Out of memory.')) : server.receive(structuredClone(copy))))
        },
        keepAlive(isNeeded) {
          thread.isNeeded = isNeeded
        },
        stop: () => undefined,
      }
      threads.push(thread)
      return thread
    }
  }
  const pool = new MockPool(map, { workers })
  onTestFinished(() => pool.close())
  return { pool, threads }
}

export const stepsOf = ({ requests }) => requests.flatMap(({ steps }) => steps)
export const imagesOf = (thread) => stepsOf(thread).filter(({ kind }) => kind === 'world' || kind === 'graph')
