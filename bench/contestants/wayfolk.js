import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

// Resolved through the package's own `exports`. A `file:..` dependency would rebuild it on every install.
const entryPoint = createRequire(new URL('../../package.json', import.meta.url)).resolve('wayfolk')
const { World, findRoute, prepare } = await import(pathToFileURL(entryPoint).href)

export function setUp({ matrix, terrains, movement, firstQuery }, { prepared }) {
  const legend = Object.fromEntries(terrains.map(({ symbol, cost }) => [symbol, { name: `cost ${cost}`, cost }]))
  const world = World.fromMatrix(matrix, { legend })
  const options = { movement }
  if (prepared) prepare(world, options)
  // A world builds its search data on first use, and that belongs to the set-up.
  findRoute(world, firstQuery.from, firstQuery.to, options)
  return {
    [prepared ? 'wayfolk prepared' : 'wayfolk']: {
      find: ({ from, to }) => findRoute(world, from, to, options),
      read: ({ points, cost }) => ({ points, claimedCost: cost }),
    },
  }
}
