import type { World } from 'wayfolk'
import { type Box, emptyFloor, enclose, fill } from './building.js'

/** Room for 5,000 people, in meters. */
const [WIDTH, HEIGHT, CELL] = [108, 72, 0.5]
const HALL: Box = [8, 8, 99.5, 63.5]
const EXITS: [name: string, door: Box, x: number, y: number][] = [
  ['North exit', [51, 8, 57, 8.5], 54, 4.5],
  ['South exit', [51, 63.5, 57, 64], 54, 69],
  ['West exit', [8, 33, 8.5, 39], 3.5, 36],
  ['East exit', [99.5, 33, 100, 39], 104.5, 36],
]
/** Those of the top left quarter. The others mirror them. */
const STANDS: Box[] = [
  [16, 15, 26, 19],
  [33, 15, 43, 19],
  [16, 26, 20, 31],
  [28, 26, 30, 28],
  [38, 26, 40, 28],
  [50, 32, 54, 36],
]

export function makeHall(): World {
  const world = emptyFloor(WIDTH, HEIGHT, CELL)
  enclose(world, HALL)
  for (const [name, door, x, y] of EXITS) {
    fill(world, door, 'ground')
    world.addPlace(name, { x, y }, { kind: 'exit' })
  }
  for (const [left, top, right, bottom] of STANDS) {
    for (const x of [left, WIDTH - right])
      for (const y of [top, HEIGHT - bottom]) fill(world, [x, y, x + right - left, y + bottom - top], 'wall')
  }
  return world
}
