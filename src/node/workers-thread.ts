// The script of a pool's thread in Node.
import { parentPort } from 'node:worker_threads'
import type { Greeting, Request } from '../workers/messages.js'
import { RouteServer } from '../workers/route-server.js'

const server = new RouteServer()

parentPort?.on('message', (request: Request) => {
  const reply = server.answer(request)
  parentPort?.postMessage(reply, [reply.routes.numbers.buffer])
})
parentPort?.on('messageerror', (error) => {
  throw error
})
parentPort?.postMessage({} satisfies Greeting)
