import { generateMaze } from 'wayfolk'
import { session } from '../engine/session.js'
import { literal } from './part.js'

const MAZE = { columns: 24, rows: 16, braid: 0.3 }

export const commands = {
  openMaze(): void {
    session.replace(generateMaze(MAZE), { name: 'Maze', code: `generateMaze(${literal(MAZE)})` })
  },
}
