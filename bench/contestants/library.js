import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

// Resolved through the package's own `exports`. A `file:..` dependency would rebuild it on every install.
const entryPoint = createRequire(new URL('../../package.json', import.meta.url)).resolve('wayfolk')

export const { Graph, World, findRoute, flowField, prepare } = await import(pathToFileURL(entryPoint).href)
