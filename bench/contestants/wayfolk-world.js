import * as current from './library.js'

export function worldOf({ matrix, terrains }, { World } = current) {
  const legend = Object.fromEntries(terrains.map(({ symbol, cost }) => [symbol, { name: `cost ${cost}`, cost }]))
  return World.fromMatrix(matrix, { legend })
}
