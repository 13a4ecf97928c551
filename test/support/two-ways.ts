import { Mind, World } from '../../src/index.js'

/** Two halls joined by a north room and a south room. The way by the north is a little shorter. */
export const TWO_WAYS = [
  '.....#.......#.....',
  '.....#.......#.....',
  '...................',
  '.....#.......#.....',
  '.....#.......#.....',
  '.....#########.....',
  '.....#.......#.....',
  '.....#.......#.....',
  '...................',
  '.....#.......#.....',
  '.....#.......#.....',
]
export const WEST = { x: 1, y: 4 }
export const EAST = { x: 17, y: 4 }
export const NORTH = { x: 9, y: 2 }
export const SOUTH = { x: 9, y: 8 }

export function twoWays(northTags = [], southTags = [], rows = TWO_WAYS, options = {}) {
  const world = World.fromRows(rows, options)
  world.addDistrict({ name: 'North', at: NORTH, tags: northTags })
  world.addDistrict({ name: 'South', at: SOUTH, tags: southTags })
  return world
}

/** Which room the walked line itself goes through. */
export function roomOf({ points }) {
  const at = points.findIndex((point, at) => at > 0 && point.x >= 9 !== points[at - 1].x >= 9)
  return points[at].y < 5 ? 'North' : 'South'
}
export const roomTaken = (world, options = {}) => roomOf(new Mind(world, options).plan(WEST, EAST))
