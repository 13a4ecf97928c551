import { mean, median } from '../harness/statistics.js'
import { BODY } from './racers.js'

/** Steps, in three blocks while all ask for a route at once and in five after that. The racers take turns by block. */
const BLOCK = 30
const SETTING_OUT = 3
const UNDER_WAY = 5
const CELLS_PER_AGENT = 4

export function openFloor(agents) {
  const side = Math.round(Math.sqrt(CELLS_PER_AGENT * agents))
  return { columns: side, rows: side, costs: new Uint8Array(side * side).fill(1) }
}

/** No two start on one cell, and no two have one goal, so no route is shared. */
export function tripsOn({ columns, costs }, count, random) {
  const free = [...costs.keys()].filter((cell) => costs[cell] > 0)
  const draw = () =>
    free
      .map((cell) => ({ x: cell % columns, y: Math.floor(cell / columns), order: random() }))
      .sort((a, b) => a.order - b.order)
      .slice(0, count)
      .map(({ x, y }) => ({ x, y }))
  const goals = draw()
  return draw().map((from, at) => ({ from, to: goals[at] }))
}

/** Milliseconds a step for each racer. `longStart` goes on setting out until the first racer has routed 99% of its agents. */
export function race(racers, map, trips, longStart = false) {
  const runs = racers.map((racer) => ({ name: racer.name, crowd: racer.start(racer.prepare(map), trips), times: [] }))
  const runBlock = () => {
    for (const { crowd, times } of runs) {
      const start = performance.now()
      for (let step = 0; step < BLOCK; step++) crowd.step()
      times.push((performance.now() - start) / BLOCK)
    }
  }
  const isStarting = (block) => longStart && block < 10 * SETTING_OUT && runs[0].crowd.routed() < 0.99 * trips.length
  for (let block = 0; block < SETTING_OUT || isStarting(block); block++) runBlock()
  const routed = runs.map(({ crowd }) => crowd.routed() / trips.length)
  for (let block = 0; block < UNDER_WAY; block++) runBlock()
  return runs.map(({ name, crowd, times }, at) => {
    const ours = name === 'wayfolk'
    const faults = ours ? faultsOf(map, crowd.positions()) : []
    crowd.end()
    const [settingOut, underWay] = [mean(times.slice(0, -UNDER_WAY)), median(times.slice(-UNDER_WAY))]
    return { name, ours, settingOut, underWay, routed: routed[at], faults, faultCount: faults.length }
  })
}

/** Goes by the map's cells, and shares nothing with the library. */
function faultsOf({ columns, rows, costs }, positions) {
  const isFree = (x, y) => x >= 0 && y >= 0 && x < columns && y < rows && costs[y * columns + x] > 0
  const gap = (from, cell) => Math.max(0, Math.abs(from - cell) - 0.5)
  const isInWall = ({ x, y }) =>
    [-1, 0, 1].some((down) =>
      [-1, 0, 1].some((across) => {
        const [column, row] = [Math.round(x) + across, Math.round(y) + down]
        return !isFree(column, row) && !(Math.hypot(gap(x, column), gap(y, row)) >= BODY.radius - 1e-6)
      }),
    )
  return positions.filter(isInWall).map(({ x, y }) => `a body is in a wall at ${x}, ${y}`)
}
