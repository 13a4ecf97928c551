/** Scenes of a strategy game in which bodies are in each other's way. Each takes the library and a seed, and gives its measure. */
import { distance } from './random-scenes.js'
import { times } from './scenes.js'

const STEP = 0.05
const UNIT = { radius: 0.4, speed: 4 }

const field = ({ World }, columns, rows, isWall = () => false) => World.fromCallback({ columns, rows }, isWall)
const block = (count, across, { x, y }) =>
  times(count, (at) => ({ x: x + (at % across), y: y + Math.floor(at / across) }))

/** Units a second, from the first to the last of 300 that pass a line behind the end of a wall, or in the open. */
export function roundAWall(library, seed, hasWall = true) {
  const world = field(library, 140, 100, ({ column, row }) => hasWall && column >= 68 && column < 72 && row < 60)
  const crowd = new library.Crowd(world, { seed })
  for (const position of block(300, 20, { x: 10, y: 20 })) crowd.add({ ...UNIT, position, goal: { x: 130, y: 27 } })
  const passed = []
  while (crowd.count > 0 && crowd.time < 200) {
    crowd.step(STEP)
    for (const id of crowd.ids.filter((_, at) => crowd.positions[2 * at] > 90)) {
      passed.push(crowd.time)
      crowd.remove(id)
    }
  }
  return passed.length / (passed.at(-1) - passed[0])
}

/** How many of 30 attackers are in range of a boss after 20 s, and how many say so. */
export function surround(library, seed) {
  const crowd = new library.Crowd(field(library, 60, 60), { seed })
  const [goal, within] = [{ x: 40, y: 30 }, 2.5]
  crowd.add({ position: goal, steered: true, radius: 1.5 })
  const ids = block(30, 5, { x: 10, y: 27 }).map((position) => crowd.add({ ...UNIT, position, goal, within }))
  crowd.step(20)
  const views = ids.map((id) => crowd.agent(id))
  return {
    inRange: views.filter(({ position }) => distance(position, goal) <= within).length,
    arrived: views.filter(({ state }) => state === 'arrived').length,
  }
}

/** The seconds until a square block stands on its slots 60 cells away, with its front rank at the back. */
export function aboutFace(library, seed, side = 10) {
  const crowd = new library.Crowd(field(library, 100, 60), { seed })
  const slots = block(side * side, side, { x: 70, y: 20 })
  for (const goal of slots) crowd.add({ ...UNIT, position: { x: 79 + side - goal.x, y: goal.y }, goal })
  const isInPlace = (slot, id) => crowd.agent(id).state === 'arrived' && distance(crowd.agent(id).position, slot) < 0.2
  while (!slots.every(isInPlace) && crowd.time < 300) crowd.step(STEP)
  return crowd.time
}
