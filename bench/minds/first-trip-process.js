/** Run as a process of its own: prints the milliseconds of CPU that a trip takes, the compiler's and the collector's included. */
import { generateMaze, Mind, World } from '../contestants/library.js'
import { seededRandom } from '../harness/sampling.js'

/** In meters. The hall has an obstacle for every ten square meters. */
const HALL_SIDE = 174
const OBSTACLES = 3000

const box = (x, y, width, height) => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
]

function strangerIn(side) {
  const maze = generateMaze({ columns: side, rows: side })
  return () => new Mind(maze, { knowledge: 'none' }).walk('start', 'goal')
}

/** Each prepares a trip. */
const TRIPS = {
  maze() {
    strangerIn(10)()
    return strangerIn(32)
  },
  clutter() {
    const random = seededRandom(1)
    const side = () => 0.2 + 1.3 * random()
    const hall = World.fromPolygons(box(0, 0, HALL_SIDE, HALL_SIDE))
    for (let added = 0; added < OBSTACLES; added++)
      hall.addObstacle(box(1.5 + random() * (HALL_SIDE - 4), random() * (HALL_SIDE - 1), side(), side()))
    return () => new Mind(hall).plan({ x: 0.6, y: 0.6 }, { x: HALL_SIDE - 0.4, y: HALL_SIDE - 0.4 })
  },
}

const trip = TRIPS[process.argv[2]]()
const before = process.cpuUsage()
const route = trip()
const { user, system } = process.cpuUsage(before)
if (route.status !== 'found') throw new Error(route.message)
console.log((user + system) / 1000)
