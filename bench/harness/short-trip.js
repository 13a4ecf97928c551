import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { formatNumber, times } from '../report/format.js'

const MOST_TIMES_GRID_ROUTE = 5
const MOST_MEGABYTES = 500

function shortTripBy(finder) {
  const program = fileURLToPath(new URL('short-trip-process.js', import.meta.url))
  return JSON.parse(execFileSync(process.execPath, [program, finder], { encoding: 'utf8' }))
}

/** What the first short trip on a large map takes, beside the same trip on the grid. `noun` names what the finder gives. */
export function shortTripFigures(finder, noun) {
  const [grid, { ms, megabytes }] = ['route', finder].map(shortTripBy)
  return [
    {
      label: `A short first ${noun} on 4096×4096, against the first grid route`,
      measured: `${times(ms / grid.ms)} (${formatNumber(ms)} ms)`,
      target: `at most ${times(MOST_TIMES_GRID_ROUTE)}`,
      met: ms <= MOST_TIMES_GRID_ROUTE * grid.ms,
    },
    {
      label: 'The peak memory of that process',
      measured: `${formatNumber(megabytes)} MB`,
      target: `${MOST_MEGABYTES} MB`,
      met: megabytes < MOST_MEGABYTES,
    },
  ]
}
