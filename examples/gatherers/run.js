// Lets a colony empty its valley, and films that. Run it with `node examples/gatherers/run.js`.
import { mkdir } from 'node:fs/promises'
import { drawWorld, Film } from 'wayfolk/draw'
import { saveAnimation } from 'wayfolk/node'
import { settleValley } from './valley.js'

const SECONDS_A_STEP = 0.2
const COLORS = { wood: '#92400e', stone: '#64748b', berries: '#c026d3', base: '#15a34a', gatherer: '#1d4ed8' }

const colony = settleValley()
const ground = drawWorld(colony.world, { pixelsPerCell: 24 })
const disc = (center, radius, name) => ({ kind: 'disc', center, radius, color: COLORS[name], label: name })
const drawColony = () => ({
  ...ground,
  shapes: [
    ...ground.shapes,
    disc(colony.base, 0.6, 'base'),
    ...colony.items.map(({ kind, position }) => disc(position, 0.25, kind)),
    ...colony.gatherers.flatMap(({ position, load }) => [
      disc(position, 0.36, 'gatherer'),
      ...(load ? [disc(position, 0.22, load.kind)] : []),
    ]),
  ],
})

const film = new Film()
let seconds = 0
for (; !colony.isDone; seconds += SECONDS_A_STEP) {
  film.offer(drawColony)
  colony.step(SECONDS_A_STEP)
}

await mkdir('out', { recursive: true })
await saveAnimation('out/gatherers.gif', [...film.frames, drawColony()])
const stock = Array.from(colony.stock, ([kind, count]) => `${count} ${kind}`).join(', ')
console.log(`Gathered ${stock} in ${seconds.toFixed(0)} seconds. Filmed in out/gatherers.gif`)
