/** A program of its own, so that its peak memory is that of the walkers. It takes a map's file, and prints JSON. */
import { readFileSync } from 'node:fs'
import { importLibrary } from '../contestants/library.js'

const { Walkers } = await importLibrary('wayfolk')
const { readScenario } = await importLibrary('wayfolk/formats')
const { loadWorld } = await importLibrary('wayfolk/node')

const COUNT = 1000
const MOST_STEPS = 4000

const [file] = process.argv.slice(2)
const world = await loadWorld(file)
const trips = (await readScenario(readFileSync(`${file}.scen`))).map(({ from, to }) =>
  [from, to].map((cell) => world.centerOf(cell)),
)
// The scenario has too few trips, so its longest are also walked backward.
const bothWays = [...trips, ...trips.map((trip) => trip.toReversed()).reverse()]
const byGoal = new Map(bothWays.map((trip) => [JSON.stringify(trip[1]), trip]))
const walkers = new Walkers(world)
for (const [position, goal] of [...byGoal.values()].slice(0, COUNT)) walkers.add({ position, goal })
let arrived = 0
while (arrived < walkers.count && walkers.time < MOST_STEPS)
  arrived += walkers.step().filter(({ type }) => type === 'arrived').length
console.log(JSON.stringify({ count: walkers.count, arrived, megabytes: process.resourceUsage().maxRSS / 1024 }))
