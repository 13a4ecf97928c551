// The script of a browser's worker. It is an entry point of its own, so "sideEffects": false does not drop it.
import type { Greeting } from './messages.js'
import { RouteServer } from './route-server.js'

// A message to itself waits its turn behind the pool's. A timer would too, but browsers delay timers.
const { port1, port2 } = new MessageChannel()
const server = new RouteServer({
  reply: (reply) => self.postMessage(reply, { transfer: [reply.routes.numbers.buffer] }),
  pause(resume) {
    port1.onmessage = resume
    port2.postMessage(undefined)
  },
})

self.onmessage = ({ data }) => server.receive(data)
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
