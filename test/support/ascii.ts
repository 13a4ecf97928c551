import { findRoute, World } from '../../src/index.js'

export const LEGEND = { '~': { name: 'water', cost: 3 }, '=': { name: 'road', cost: 0.5 } }

/** A world from rows separated by slashes. */
export const worldOf = (rows, options = {}) => World.fromRows(rows.split('/'), { legend: LEGEND, ...options })

export const at = (x, y) => ({ x, y })

/** The route from (0, 0). */
export const routeOn = (rows, to, options = {}) => findRoute(worldOf(rows), at(0, 0), to, options)

/** A route's points as "x,y x,y". */
export const trace = (route) => route.points.map(({ x, y }) => `${x},${y}`).join(' ')

/** What a call throws, for `toMatchObject`. */
export function errorOf(call) {
  try {
    call()
  } catch (error) {
    return error
  }
  throw new Error('The call threw nothing.')
}
