import { generateMaze, type Where, type World } from 'wayfolk'
import type { ReadOptions } from 'wayfolk/formats'
import { makeHall } from './hall.js'
import { makeBoard, makeLevel, makeValley } from './landscapes.js'
import { makeOffice } from './office.js'
import { drawFloorPlan, drawRoundMaze, MAZE_ENTRY, MAZE_MIDDLE } from './pictures.js'

export interface Example {
  title: string
  summary: string
  /** A world, or a PNG that is read like any other file. */
  make(): World | Uint8Array<ArrayBuffer>
  options?: ReadOptions
  from: Where
  to: Where
}

/** By the name that links use. */
export const EXAMPLES = {
  level: { title: 'Game level', summary: 'Roads, forest, a river', make: makeLevel, from: 'Village', to: 'Keep' },
  office: { title: 'Office', summary: 'Two floors, named rooms', make: makeOffice, from: 'Entrance', to: 'Desk' },
  'round-maze': {
    title: 'Round maze',
    summary: 'A picture for the swarm',
    make: drawRoundMaze,
    from: MAZE_ENTRY,
    to: MAZE_MIDDLE,
  },
  plan: {
    title: 'Floor plan',
    summary: 'A picture with doors',
    make: drawFloorPlan,
    options: { plan: true },
    from: { x: 100, y: 100 },
    to: { x: 590, y: 430 },
  },
  hall: { title: 'Hall', summary: 'Room for thousands', make: makeHall, from: 'West exit', to: 'East exit' },
  valley: { title: 'Valley', summary: 'Things to gather', make: makeValley, from: 'Camp', to: 'Timber' },
  'turned-maze': {
    title: 'Turned maze',
    summary: 'Polygons, not cells',
    make: () => generateMaze({ columns: 12, rows: 8, braid: 0.3, angle: 0.2, corridor: 2, wall: 0.4, seed: 3 }),
    from: 'start',
    to: 'goal',
  },
  board: { title: 'Hex board', summary: 'Six neighbors a cell', make: makeBoard, from: 'Harbor', to: 'Fort' },
} satisfies Record<string, Example>

export type ExampleName = keyof typeof EXAMPLES
