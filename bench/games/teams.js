/** A thousand agents among rooms, some of whose doors belong to teams. All times are CPU times, in milliseconds. */
import { importLibrary } from '../contestants/library.js'
import { scrambledRandom } from '../harness/sampling.js'
import { median } from '../harness/statistics.js'

const { Crowd, Walkers, World } = await importLibrary('wayfolk')

export const COUNT = 1000
export const TEAMS = 8
/** In cells, with one wall. */
const ROOM = 10
const DOORS = Array.from({ length: TEAMS }, (_, team) => `door ${team}`)

/** A step is one move of a walker, or a frame of a crowd. The steps end before most have arrived. */
export const KINDS = [
  { name: 'Walkers', Agents: Walkers, body: {}, seconds: 1, steps: (side) => side / 2 },
  { name: 'Crowd', Agents: Crowd, body: { radius: 0.3, speed: 3 }, seconds: 1 / 60, steps: () => 300 },
]

/** Every third door belongs to a team. The rest join all rooms. */
export function roomsWithDoors(side) {
  const terrainAt = ({ column, row }) => {
    const [x, y] = [column % ROOM, row % ROOM]
    if (x > 0 && y > 0) return 'ground'
    if (Math.abs(x + y - ROOM / 2) > 1) return 'wall'
    const [across, down] = [Math.floor(column / ROOM), Math.floor(row / ROOM)]
    return (across + down) % 3 === 0 ? DOORS[(across + 3 * down) % TEAMS] : 'ground'
  }
  const legend = Object.fromEntries(DOORS.map((door) => [door, { cost: 1 }]))
  return World.fromCallback({ columns: side, rows: side }, terrainAt, { legend })
}

function cpuTimeOf(action) {
  const before = process.cpuUsage()
  action()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** Starts and goals do not depend on `teams`. With `hasRallies`, every eighth agent has the same goal. */
function deploy({ Agents, body }, side, { teams, hasRallies, seed }) {
  const random = scrambledRandom(seed)
  const inRoom = () => ROOM * Math.floor((random() * side) / ROOM) + 2 + Math.floor(random() * (ROOM - 3))
  const spot = () => ({ x: inRoom(), y: inRoom() })
  const rallies = DOORS.map(spot)
  const agents = new Agents(roomsWithDoors(side))
  for (let id = 0; id < COUNT; id++) {
    const forbid = DOORS.filter((_, team) => team !== id % teams)
    const errand = hasRallies ? { goal: rallies[id % TEAMS], within: 4 } : { goal: spot() }
    agents.add({ ...body, position: spot(), ...errand, forbid })
  }
  return agents
}

/** From the making of the world to the last step. */
export function timeOfRun(kind, side, options) {
  return cpuTimeOf(() => {
    const agents = deploy(kind, side, options)
    for (let left = kind.steps(side); left > 0; left--) agents.step(kind.seconds)
  })
}

/** Medians over a run in which a copy is saved and restored now and then. Each copy must take the same next step. */
export function timesOfSaving(kind, side, options, samples) {
  const agents = deploy(kind, side, options)
  const step = (group) => cpuTimeOf(() => group.step(kind.seconds))
  const times = { step: [], save: [], restore: [], nextStep: [] }
  const faults = []
  let [data, copy] = []
  for (let sample = 0; sample < samples; sample++) {
    for (let left = Math.ceil(kind.steps(side) / samples); left > 0; left--) times.step.push(step(agents))
    times.save.push(cpuTimeOf(() => (data = agents.save())))
    times.restore.push(cpuTimeOf(() => (copy = kind.Agents.restore(agents.world, data))))
    times.nextStep.push(step(copy))
    step(agents)
    if (copy.positions.join() !== agents.positions.join()) faults.push('A restored run went on differently.')
  }
  const medians = Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]))
  return { ...medians, kilobytes: JSON.stringify(data).length / 1000, faults }
}
