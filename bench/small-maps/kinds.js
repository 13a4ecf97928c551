import { generateMaze } from '../contestants/library.js'

export const SIDE = 64
const ROOM_SIDE = 8
/** With corridors of 2 and walls of 1, this many make 64 cells. */
const MAZE_SIDE = 21

/** By kind, what makes a seeded map, as a test of whether a cell is a wall. */
const WALLS = {
  open: (random) => () => random() < 0.02,
  scattered: (random) => () => random() < 0.25,
  rooms(random) {
    const doors = Array.from({ length: SIDE * SIDE }, () => 1 + Math.floor(random() * (ROOM_SIDE - 1)))
    return (x, y) => {
      const [dx, dy] = [x % ROOM_SIDE, y % ROOM_SIDE]
      const corner = (y - dy) * SIDE + x - dx
      return (dx === 0 && dy !== doors[corner]) || (dy === 0 && dx !== doors[corner + 1])
    }
  },
  maze(random) {
    const maze = generateMaze({
      columns: MAZE_SIDE,
      rows: MAZE_SIDE,
      corridor: 2,
      seed: Math.floor(random() * 2 ** 31),
    })
    return (column, row) => maze.terrainAt(maze.centerOf({ column, row })) === 'wall'
  },
}

export const KINDS = Object.keys(WALLS)

export function smallMap(kind, random) {
  const isWall = WALLS[kind](random)
  const costs = new Uint8Array(SIDE * SIDE).map((_, cell) => (isWall(cell % SIDE, Math.floor(cell / SIDE)) ? 0 : 1))
  return { columns: SIDE, rows: SIDE, costs, movement: 'diagonal' }
}
