import { World } from './library.js'

export function worldOf({ matrix, terrains }) {
  const legend = Object.fromEntries(terrains.map(({ symbol, cost }) => [symbol, { name: `cost ${cost}`, cost }]))
  return World.fromMatrix(matrix, { legend })
}
