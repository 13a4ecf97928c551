import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { median } from '../harness/statistics.js'
import { formatNumber } from '../report/format.js'

const PROGRAM = fileURLToPath(new URL('first-trip-process.js', import.meta.url))
const TRIPS = [
  { name: 'maze', label: "A stranger's walk in a 32×32 maze", seconds: 0.7 },
  { name: 'clutter', label: 'A first plan among 3,000 obstacles', seconds: 1 },
]

/** The trips on which a mind has the most to work out, each the median of some new processes. */
export function firstTripFigures(passes) {
  return TRIPS.map(({ name, label, seconds }) => {
    const run = () => Number(execFileSync(process.execPath, [PROGRAM, name], { encoding: 'utf8' })) / 1000
    const taken = median(Array.from({ length: passes }, run))
    return { label, measured: `${formatNumber(taken)} s of CPU`, target: `${seconds} s`, met: taken <= seconds }
  })
}
