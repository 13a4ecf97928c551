import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mean } from '../harness/statistics.js'

export const TRIALS = 10
/** In cells, which are taken for meters. */
const SIGHT = 1.5

const pointOf = ([x, y]) => ({ x, y })

/** The recorded mazes in the order in which people met them. Every person began a trial at the same start. */
export function readMazes(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => {
      const { grid, goal, tracks, info } = JSON.parse(readFileSync(join(folder, name), 'utf8'))
      const walks = tracks.map((track, at) => ({ ...info[at], points: track.map(([, x, y]) => ({ x, y })) }))
      const starts = Array.from({ length: TRIALS }, (_, at) => walks.find(({ trial }) => trial === at + 1).points[0])
      return { grid, goal: pointOf(goal), starts, walks }
    })
}

/** People's finished walks, each over the shortest route from cell to cell. */
export function peoplesRatios({ World, findRoute }, mazes) {
  return mazes.flatMap(({ grid, goal, walks }) => {
    const world = World.fromRows(grid, { cellSize: 1 })
    return walks
      .filter(({ reached }) => reached)
      .map(({ trial, points }) => ({
        trial,
        ratio: (points.length - 1) / findRoute(world, points[0], goal, { movement: 'orthogonal' }).length,
      }))
  })
}

/** The walks of one mind that meets the mazes as edits to one world, each over the shortest route for its body. */
export function mindsRatios({ World, Mind, findRoute }, mazes, options) {
  const world = World.fromRows(mazes[0].grid, { cellSize: 1 })
  const mind = new Mind(world, { sight: SIGHT, ...options })
  return mazes.flatMap(({ grid, goal, starts }) => {
    for (const [row, line] of grid.entries()) {
      for (const [column, symbol] of [...line].entries())
        world.setTerrain(world.centerOf({ column, row }), symbol === '#' ? 'wall' : 'ground')
    }
    return starts.map((start, at) => {
      const { status, length, message } = mind.walk(start, goal)
      const shortest = findRoute(world, start, goal, { movement: 'any-angle', radius: mind.radius })
      return { trial: at + 1, ratio: length / shortest.length, fault: status === 'found' ? undefined : message }
    })
  })
}

export function learningCurve(ratios) {
  const meanOf = (first, last) =>
    mean(ratios.filter(({ trial }) => trial >= first && trial <= last).map(({ ratio }) => ratio))
  return {
    byTrial: Array.from({ length: TRIALS }, (_, at) => meanOf(at + 1, at + 1)),
    first: meanOf(1, 1),
    late: meanOf(8, TRIALS),
    overall: meanOf(1, TRIALS),
  }
}

/** How near the mean of each trial is to come to people's. */
export const TRIAL_WITHIN = 0.1

/** What people reach, and how near a mind is to come. */
export const TARGETS = [
  { key: 'first', label: 'first trial', people: 1.65, within: 0.2 },
  { key: 'late', label: 'trials 8 to 10', people: 1.19, within: 0.08 },
  { key: 'overall', label: 'all trials', people: 1.29, within: 0.08 },
]
