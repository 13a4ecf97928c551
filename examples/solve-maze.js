// Reads a picture of a maze, finds the shortest way through it, and draws that. `npm start` runs this.
import { mkdir } from 'node:fs/promises'
import { findRoute } from 'wayfolk'
import { drawRoute } from 'wayfolk/draw'
import { loadWorld, saveDrawing } from 'wayfolk/node'

const world = await loadWorld(new URL('maze.png', import.meta.url))
const route = findRoute(world, { x: 12, y: 4 }, { x: 476, y: 324 }, { radius: 2.5 })
if (route.status !== 'found') throw new Error(route.message)

await mkdir('out', { recursive: true })
await saveDrawing('out/maze-route.png', drawRoute(world, route))
console.log(`Found a route of length ${route.length.toFixed(1)} pixels through examples/maze.png.`)
console.log('Drawn in out/maze-route.png')
