import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

// Resolved through the package's own `exports`. A `file:..` dependency would rebuild it on every install.
const { resolve } = createRequire(new URL('../../package.json', import.meta.url))

export const importLibrary = (entryPoint) => import(pathToFileURL(resolve(entryPoint)).href)

/** A module behind the public interface, by its path in the build. */
export const importInternal = (path) => import(new URL(path, pathToFileURL(resolve('wayfolk'))).href)

export const { Graph, Mind, World, findRoute, flowField, generateMaze, prepare, reachFrom, traceWalls, withGravity } =
  await importLibrary('wayfolk')
