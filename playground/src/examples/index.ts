import { generateMaze, type Where, type World } from 'wayfolk'
import type { ReadOptions } from 'wayfolk/formats'
import type { ExampleName } from './cards.js'
import { makeHall } from './hall.js'
import { makeBoard, makeLevel, makeValley } from './landscapes.js'
import { makeOffice } from './office.js'
import { drawFloorPlan, drawRoundMaze, MAZE_ENTRY, MAZE_MIDDLE } from './pictures.js'
import { makePlatforms } from './platforms.js'

interface Example {
  /** A world, or a PNG that is read like any other file. */
  make(): World | Uint8Array<ArrayBuffer>
  options?: ReadOptions
  from: Where
  to: Where
}

export const EXAMPLES: Readonly<Record<ExampleName, Example>> = {
  level: { make: makeLevel, from: 'Village', to: 'Keep' },
  platforms: { make: makePlatforms, from: 'Hero', to: 'Chest' },
  office: { make: makeOffice, from: 'Entrance', to: 'Desk' },
  'round-maze': {
    make: drawRoundMaze,
    from: MAZE_ENTRY,
    to: MAZE_MIDDLE,
  },
  plan: {
    make: drawFloorPlan,
    options: { plan: true },
    from: { x: 100, y: 100 },
    to: { x: 590, y: 430 },
  },
  hall: { make: makeHall, from: 'West exit', to: 'East exit' },
  valley: { make: makeValley, from: 'Camp', to: 'Timber' },
  'turned-maze': {
    make: () => generateMaze({ columns: 12, rows: 8, braid: 0.3, angle: 12, corridor: 2, wall: 0.4, seed: 3 }),
    from: 'start',
    to: 'goal',
  },
  board: { make: makeBoard, from: 'Harbor', to: 'Fort' },
}
