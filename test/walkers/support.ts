import { Walkers, World } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'

/** Walkers on a map where a small letter is a start and its capital the goal. Ids follow the alphabet. */
export function scene(rows, options = {}, each = {}) {
  const world = worldOf(rows.replace(/[a-z]/gi, '.'))
  const find = (letter) => {
    const y = rows.split('/').findIndex((row) => row.includes(letter))
    return y < 0 ? undefined : at(rows.split('/')[y].indexOf(letter), y)
  }
  const walkers = new Walkers(world, { movement: 'orthogonal', ...options })
  for (const letter of (rows.match(/[a-z]/g) ?? []).sort())
    walkers.add({ position: find(letter), goal: find(letter.toUpperCase()), ...each[letter] })
  return { world, walkers }
}

export const viewsOf = (walkers) => [...walkers.ids].map((id) => walkers.agent(id))

export const statesOf = (walkers) => viewsOf(walkers).map(({ state }) => state)

/** How many steps it takes until all are idle or on their goals, or Infinity. */
export function stepsToSettle(walkers, most = 300) {
  for (let steps = 1; steps <= most; steps++) {
    walkers.step()
    if (statesOf(walkers).every((state) => state === 'arrived' || state === 'idle')) return steps
  }
  return Infinity
}

/** Where a walker stands at first and after each step, until it arrives. */
export function trackOf(walkers, id = 0, most = 1000) {
  const track = [walkers.agent(id).position]
  while (track.length <= most && walkers.agent(id).state !== 'arrived') {
    walkers.step()
    track.push(walkers.agent(id).position)
  }
  return track
}

/** Rooms of 9 × 9 cells with a door in the middle of each wall. They are too many for a lone walker to get a table of all. */
export const rooms = (side, hasMud = false) =>
  World.fromCallback(
    { columns: side, rows: side },
    ({ column: x, row: y }) => {
      if ((x % 10 === 0 && y % 10 !== 5) || (y % 10 === 0 && x % 10 !== 5)) return 'wall'
      return hasMud && (7 * x + 13 * y) % 11 === 0 ? 'mud' : 'ground'
    },
    { legend: { mud: { cost: 3 } } },
  )
