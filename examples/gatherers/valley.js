import { World } from 'wayfolk'
import { Colony } from './colony.js'

/** B is the base. w, s and b are wood, stone and berries. */
const ROWS = [
  '..w.w.....~~~~......##....s.',
  '.w........~~~~......##..s...',
  '....###....~~~..b...##......',
  '....###....~~~..........###.',
  '.......==============...#s..',
  '..b....=...~~~......=...###.',
  '.......=..~~~~~.....=.......',
  '..B=====..~~~~~.....=====.s.',
  '..........~~~~..###.........',
  '...####....~~~..###..b......',
  '...#.w.....~~~..........w...',
  '...#....b..~~~~...b.......w.',
]
const KINDS = { w: 'wood', s: 'stone', b: 'berries' }
const LEGEND = {
  '~': { name: 'marsh', cost: 4 },
  '=': { name: 'road', cost: 0.5 },
  ...Object.fromEntries(['B', ...Object.keys(KINDS)].map((symbol) => [symbol, 'ground'])),
}

/** A colony of five: one for each kind, and two who take anything. */
export function settleValley() {
  const spots = ROWS.flatMap((row, y) => Array.from(row, (symbol, x) => ({ symbol, position: { x, y } })))
  const colony = new Colony(
    World.fromRows(ROWS, { legend: LEGEND }),
    spots.find(({ symbol }) => symbol === 'B').position,
  )
  for (const { symbol, position } of spots) if (symbol in KINDS) colony.addItem(KINDS[symbol], position)
  for (const kind of Object.values(KINDS)) colony.addGatherer({ wants: [kind], speed: 3 })
  for (const speed of [2, 4]) colony.addGatherer({ speed })
  return colony
}
