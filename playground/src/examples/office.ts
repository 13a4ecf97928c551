import { World } from 'wayfolk'
import { type Box, emptyFloor, enclose, fill, ringOf } from './building.js'

interface Room {
  name: string
  box: Box
  /** Where each door begins: along x in a wall across the page, or along y in a wall down it. */
  across?: [x: number, y: number][]
  down?: [x: number, y: number][]
  furniture?: Box[]
  tags?: string[]
}

const [WIDTH, HEIGHT, CELL, DOOR] = [24, 30, 0.25, 1.5]

/** Both floors have a ring of corridors round a core, so that there is always another way. */
// biome-ignore format: one room a line
const FLOORS: Record<string, Room[]> = {
  ground: [
    { name: 'Kitchen', box: [0, 0, 8, 7], across: [[5.5, 7]], down: [[8, 2]], furniture: [[1.5, 2.5, 5, 3.75]] },
    { name: 'Canteen', box: [8, 0, 24, 7], across: [[16, 7]], furniture: [[11, 2, 12.5, 5], [15, 2, 16.5, 5], [19.5, 2, 21, 5]] },
    { name: 'Mail room', box: [0, 7, 5, 15], down: [[5, 11]] },
    { name: 'Workshop', box: [0, 15, 5, 23], down: [[5, 17]], tags: ['dangerous'] },
    { name: 'Archive', box: [8, 10, 16, 20], across: [[11, 10], [11.5, 20]], furniture: [[8, 13, 13, 13.75], [11, 16.5, 16, 17.25]], tags: ['dark'] },
    { name: 'Stairwell', box: [19, 7, 24, 13], down: [[19, 8]] },
    { name: 'Clinic', box: [19, 13, 24, 23], down: [[19, 17]] },
    { name: 'Lobby', box: [0, 23, 24, 30], across: [[5.75, 23], [16.75, 23]], furniture: [[9.5, 24.75, 14.5, 25.5]] },
  ],
  first: [
    { name: 'Studio', box: [0, 0, 14, 7], across: [[5.75, 7], [11, 7]], furniture: [[2, 2, 6, 3.5], [8, 2, 12, 3.5]] },
    { name: 'Library', box: [14, 0, 24, 7], across: [[16, 7]], down: [[14, 4.5]], furniture: [[18.5, 0, 19.25, 4], [21.25, 0, 22, 4]] },
    { name: 'Sales', box: [0, 7, 5, 15], down: [[5, 9]], across: [[1.5, 15]] },
    { name: 'Support', box: [0, 15, 5, 23], down: [[5, 20]] },
    { name: 'Boardroom', box: [8, 10, 16, 20], down: [[16, 11], [8, 17.5]], furniture: [[11, 12.5, 13.25, 17.5]] },
    { name: 'Landing', box: [19, 7, 24, 13], down: [[19, 8]] },
    { name: 'Server room', box: [19, 13, 24, 23], down: [[19, 20]], tags: ['dark'] },
    { name: 'Lab', box: [0, 23, 13, 30], across: [[9, 23]], down: [[13, 27]], furniture: [[5, 26, 10, 27.25]] },
    { name: 'Lounge', box: [13, 23, 24, 30], across: [[16.75, 23]] },
  ],
}

export function makeOffice(): World {
  const world = World.fromFloors({ ground: floorOf(FLOORS.ground), first: floorOf(FLOORS.first) })
  const join = (kind: string, x: number, y: number, cost: number): number =>
    world.addLink({ kind, from: { x, y, floor: 'ground' }, to: { x, y, floor: 'first' }, cost })
  join('stairs', 22, 11, 8)
  join('lift', 22, 25, 45)
  world.addPlace('Entrance', { x: 12, y: 28.5, floor: 'ground' }, { kind: 'exit' })
  world.addPlace('Coffee', { x: 2, y: 5.5, floor: 'ground' }, { kind: 'landmark' })
  world.addPlace('Desk', { x: 2.5, y: 5, floor: 'first' })
  world.addPlace('Printer', { x: 2.5, y: 27, floor: 'first' })
  return world
}

function floorOf(rooms: readonly Room[]): World {
  const floor = emptyFloor(WIDTH + CELL, HEIGHT + CELL, CELL)
  for (const { box } of rooms) enclose(floor, box)
  for (const { name, box, across = [], down = [], furniture = [], tags } of rooms) {
    for (const [x, y] of across) fill(floor, [x, y, x + DOOR, y + CELL], 'ground')
    for (const [x, y] of down) fill(floor, [x, y, x + CELL, y + DOOR], 'ground')
    for (const piece of furniture) fill(floor, piece, 'wall')
    floor.addDistrict({ name, ring: ringOf(box), tags })
  }
  return floor
}
