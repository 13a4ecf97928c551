import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WayfolkError } from '../index.js'
import { reasonOf } from '../node/paths.js'
import type { Resource, SiteFiles } from './play-site.js'

export interface Serving {
  url: string
  close(): void
}

const LOOPBACK = '127.0.0.1'
/** Any other name could be a stranger's that was made to resolve to this machine. Any port will do, for tunnels. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i
/** A browser keeps saved work by port, so the same one is tried first each time. */
const USUAL_PORT = 4747

const HEADERS = {
  'Cache-Control': 'no-store',
  // The plan reader runs on WebAssembly.
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
}

/** Serves on the loopback address. Port 0 is any free one; the default is the usual one, or any if that is taken. */
export async function serve(site: SiteFiles, port?: number): Promise<Serving> {
  const server = createServer((request, response) => answer(site, request, response))
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), 'listening')
  } catch (cause) {
    if (port === undefined) return serve(site, 0)
    const message = `Cannot listen on port ${port}: ${reasonOf(cause)}. Choose another with --port.`
    throw new WayfolkError('invalid-option', message, { cause })
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  }
}

function answer(site: SiteFiles, { headers, method, url = '' }: IncomingMessage, response: ServerResponse): void {
  const send = (status: number, { type, body }: Resource): void => {
    response.writeHead(status, { ...HEADERS, 'Content-Type': type, 'Content-Length': Buffer.byteLength(body) })
    response.end(body)
  }
  const refuse = (status: number, reason: string): void => send(status, { type: 'text/plain', body: `${reason}\n` })
  const resource = site.get(url.split('?')[0])
  if (!LOOPBACK_HOST.test(headers.host ?? '')) refuse(403, 'The playground answers only to localhost and 127.0.0.1.')
  else if (method !== 'GET' && method !== 'HEAD') {
    response.setHeader('Allow', 'GET, HEAD')
    refuse(405, 'The playground can only be read.')
  } else if (resource === undefined) refuse(404, 'There is no such file.')
  else send(200, resource)
}
