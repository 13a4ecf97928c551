/** Walkers on five floors in a game's loop, while walls are dug away. */
import { importLibrary } from '../contestants/library.js'
import { scrambledRandom } from '../harness/sampling.js'
import { millisecondsOf } from '../harness/timing.js'

const { Walkers, World } = await importLibrary('wayfolk')

const FRAME = 1 / 60
const FRAMES_A_DIG = 15
const FLOORS = ['1', '2', '3', '4', '5']
const STAIRS_A_FLOOR = 3
const COUNT = 200
const SPEED = 4

/** Each floor is a copy of the map. The times are of the frames after the first, each with its edit and its new orders. */
export function digging({ map, queries }, seed, frames) {
  const random = scrambledRandom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const isWall = (x, y) => map.costs[y * map.columns + x] === 0
  const pointOf = (cell) => ({ x: cell % map.columns, y: Math.floor(cell / map.columns) })
  const plan = () => World.fromCallback(map, ({ column, row }) => isWall(column, row))
  const cells = cellsJoinedTo(map, queries.at(-1).from)
  const faces = cells.filter((cell) => cell % map.columns > 0 && map.costs[cell - 1] === 0).map((cell) => cell - 1)
  const anyOf = (indices) => ({ ...pointOf(pick(indices)), floor: pick(FLOORS) })

  const world = World.fromFloors(Object.fromEntries(FLOORS.map((floor) => [floor, plan()])))
  for (const cell of Array.from({ length: STAIRS_A_FLOOR }, () => pointOf(pick(cells)))) {
    for (const [below, floor] of FLOORS.slice(1).entries())
      world.addLink({ kind: 'stairs', from: { ...cell, floor: FLOORS[below] }, to: { ...cell, floor }, cost: 3 })
  }
  const walkers = new Walkers(world)
  for (let id = 0; id < COUNT; id++) walkers.add({ position: anyOf(cells), goal: anyOf(cells), speed: SPEED })
  walkers.step(FRAME)

  const [times, faults] = [[], []]
  const unmoved = new Set(walkers.ids)
  let framesToSetOut = 0
  for (let frame = 0; frame < frames; frame++) {
    const play = () => {
      if (frame % FRAMES_A_DIG === 0) world.setTerrain(anyOf(faces), 'ground')
      for (const { type, id } of walkers.step(FRAME)) if (type === 'arrived') walkers.setGoal(id, anyOf(cells))
    }
    times.push(millisecondsOf(play))
    if (frame % FRAMES_A_DIG !== 0) continue
    const views = Array.from(walkers.ids, (id) => walkers.agent(id))
    if (new Set(views.map(({ position }) => JSON.stringify(position))).size < COUNT) faults.push('A cell is shared.')
    if (unmoved.size > 0) framesToSetOut = frame
    for (const [id, { velocity }] of views.entries()) if (velocity.x !== 0 || velocity.y !== 0) unmoved.delete(id)
  }
  if (unmoved.size > 0) faults.push(`${unmoved.size} walkers never set out.`)
  return { times, secondsToSetOut: framesToSetOut * FRAME, faults }
}

/** As indices. The objects of `reachFrom` would fill the heap, and their collection would be timed with the walkers. */
function cellsJoinedTo({ columns, costs }, { x, y }) {
  const [cells, isSeen] = [new Int32Array(costs.length), new Uint8Array(costs.length)]
  let count = 0
  const visit = (cell) => {
    if (!costs[cell] || isSeen[cell]) return
    isSeen[cell] = 1
    cells[count++] = cell
  }
  visit(y * columns + x)
  for (let at = 0; at < count; at++) {
    const cell = cells[at]
    if (cell % columns > 0) visit(cell - 1)
    if (cell % columns < columns - 1) visit(cell + 1)
    visit(cell - columns)
    visit(cell + columns)
  }
  return cells.subarray(0, count)
}
