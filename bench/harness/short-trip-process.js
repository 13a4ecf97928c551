/** Run as a process of its own: prints what the first short trip on a large map takes, by `route`, `any-angle` or `mind`. */
import { findRoute, Mind, World } from '../contestants/library.js'
import { seededRandom } from './sampling.js'
import { millisecondsOf } from './timing.js'

const SIDE = 4096
const WALL_SHARE = 0.1
const [FROM, TO] = [SIDE / 2, SIDE / 2 + 8].map((place) => ({ x: place, y: place }))

const random = seededRandom(1)
const world = World.fromCallback({ columns: SIDE, rows: SIDE }, () => random() < WALL_SHARE)
for (const end of [FROM, TO]) world.setTerrain(end, 'ground')
const finders = {
  route: () => findRoute(world, FROM, TO),
  'any-angle': () => findRoute(world, FROM, TO, { movement: 'any-angle' }),
  mind: () => new Mind(world).plan(FROM, TO),
}
let route
const ms = millisecondsOf(() => {
  route = finders[process.argv[2]]()
})
if (route.status !== 'found') throw new Error(route.message)
console.log(JSON.stringify({ ms, megabytes: process.resourceUsage().maxRSS / 1e3 }))
