// Reads two floor plans, joins them, and gives directions with and without the stairs.
import { mkdir } from 'node:fs/promises'
import { directions, findRoute, World } from 'wayfolk'
import { drawRoute } from 'wayfolk/draw'
import { loadWorld, saveDrawing } from 'wayfolk/node'

// Points are the pictures' pixels.
const PIXELS_PER_METER = 40

const readPlan = (file) =>
  loadWorld(new URL(file, import.meta.url), { plan: true, metersPerUnit: 1 / PIXELS_PER_METER })
const building = World.fromFloors({ 1: await readPlan('ground.png'), 2: await readPlan('upper.png') })

building.addPlace('Lobby', { x: 160, y: 440, floor: '1' })
building.addPlace('Cafeteria', { x: 530, y: 190, floor: '1' })
building.addPlace('Meeting room', { x: 328, y: 440, floor: '2' })
building.addPlace('Library', { x: 680, y: 450, floor: '2' })

/** Joins one spot on the two floors, at the cost of a walk of so many meters. */
function join(kind, spot, meters) {
  building.addLink({
    kind,
    from: { ...spot, floor: '1' },
    to: { ...spot, floor: '2' },
    cost: meters * PIXELS_PER_METER,
  })
}
join('stairs', { x: 298, y: 160 }, 8)
join('elevator', { x: 795, y: 185 }, 15)

const travelers = {
  ordinary: { radius: 0.25 * PIXELS_PER_METER },
  // A wheelchair is wider, too.
  'step-free': { radius: 0.4 * PIXELS_PER_METER, forbid: ['stairs'] },
}

await mkdir('out', { recursive: true })
for (const [name, options] of Object.entries(travelers)) {
  // Right angles, and few of them, make directions that a person can follow.
  const route = findRoute(building, 'Lobby', 'Meeting room', { movement: 'orthogonal', fewestTurns: true, ...options })
  if (route.status !== 'found') throw new Error(route.message)

  const file = `out/building-${name}.png`
  await saveDrawing(file, drawRoute(building, route))
  console.log(`The ${name} route, ${(route.length / PIXELS_PER_METER).toFixed(0)} m, drawn in ${file}:`)
  for (const step of directions(building, route)) console.log(`  ${step.text}`)
}
