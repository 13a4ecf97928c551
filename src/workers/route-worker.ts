// The script of a browser's worker. It is an entry point of its own, so "sideEffects": false does not drop it.
import type { Greeting, Request } from './messages.js'
import { RouteServer } from './route-server.js'

const server = new RouteServer()

self.onmessage = ({ data }: MessageEvent<Request>) => {
  const reply = server.answer(data)
  self.postMessage(reply, { transfer: [reply.routes.numbers.buffer] })
}
self.onmessageerror = () => {
  throw new Error('A request could not be read.')
}

const greet = (greeting: Greeting): void => self.postMessage(greeting)

/** Fails where there are no locks: on a page that is not secure, or may not use storage. */
async function greetWithLock(): Promise<void> {
  const lock = `wayfolk-worker-${crypto.randomUUID()}`
  await navigator.locks.request(lock, () => new Promise(() => greet({ lock })))
}

greetWithLock().catch(() => greet({}))
