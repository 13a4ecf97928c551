// The script of a pool's thread in Node.
import { parentPort } from 'node:worker_threads'
import type { Greeting } from '../workers/messages.js'
import { RouteServer } from '../workers/route-server.js'

const server = new RouteServer({
  reply: (reply) => parentPort?.postMessage(reply, [reply.routes.numbers.buffer]),
  pause: setImmediate,
})

parentPort?.on('message', (message) => server.receive(message))
parentPort?.on('messageerror', (error) => {
  throw error
})
parentPort?.postMessage({} satisfies Greeting)
