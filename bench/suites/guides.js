import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { importLibrary } from '../contestants/library.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { isWanted, pick, scrambledRandom } from '../harness/sampling.js'
import { BUILDING, hasBuilding, loadBuilding } from '../plans/building.js'
import { formatNumber } from '../report/format.js'

const { guide } = await importLibrary('wayfolk')
const { saveWorld } = await importLibrary('wayfolk/node')

const TRIPS = 300
const FIRST_TRIPS = 3
const TARGET_MS = 20
const TARGET_FIRST_MS = 1000
const GUIDE_ONCE = fileURLToPath(new URL('../plans/guide-once.js', import.meta.url))

/** Trips between random rooms of a real building: how many steps they have, and how long they take to find. */
export const guides = {
  name: 'guides',
  title: 'Guiding visitors',
  async run(settings, onMapStart) {
    if (!isWanted(BUILDING, settings.mapFilters) || !hasBuilding()) return undefined
    onMapStart(BUILDING)
    const world = await loadBuilding()
    const random = scrambledRandom(settings.seed)
    const rooms = world.places.filter(({ kind }) => kind === 'room')
    const trips = Array.from({ length: TRIPS }, () => ({ from: pick(rooms, random), to: pick(rooms, random) }))
      .map((trip) => ({ ...trip, way: guide(world, trip.from, trip.to) }))
      .filter(({ way }) => way.meters !== null)
    const times = trips.map(({ from, to }) => timeOf(() => guide(world, from, to))).sort((a, b) => a - b)
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)])
    const brief = trips.filter(({ way }) => way.steps.length <= 5 + way.meters / 10).length
    const faults = trips
      .filter(({ to, way }) => way.steps.at(-1).name !== to.name)
      .map(({ from, to }) => `The steps from ${from.name} do not end in ${to.name}.`)
    const upstairs = trips.filter(({ from, to }) => from.position.floor !== to.position.floor)
    const first = await firstTimeOf(world, upstairs.slice(0, FIRST_TRIPS))
    const figures = [
      {
        label: 'Trips of at most five steps, plus one for each 10 m',
        measured: `${brief} of ${trips.length}`,
        target: 'all',
        met: brief === trips.length,
      },
      {
        label: 'A guide once warm: the median and the 95th percentile',
        measured: `${formatNumber(median)} ms; ${formatNumber(slow)} ms`,
        target: `under ${TARGET_MS} ms`,
        met: slow < TARGET_MS,
      },
      {
        label: `The first guide of a process, to another floor, the slowest of ${FIRST_TRIPS}`,
        measured: `${formatNumber(first)} ms`,
        target: `under ${TARGET_FIRST_MS} ms`,
        met: first < TARGET_FIRST_MS,
      },
    ]
    return ownResults(this, [{ name: BUILDING, contestants: [ourResult('wayfolk', faults)] }], figures)
  },
}

/** In milliseconds. The least of a few tries, by the clock or in CPU time, leaves out what other programs took. */
function timeOf(work) {
  const tries = [0, 1, 2].map(() => {
    const [began, used] = [performance.now(), process.cpuUsage()]
    work()
    const { user, system } = process.cpuUsage(used)
    return Math.min(performance.now() - began, (user + system) / 1000)
  })
  return Math.min(...tries)
}

async function firstTimeOf(world, trips) {
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-guide-'))
  const file = join(folder, 'building.wayfolk.json')
  try {
    await saveWorld(file, world, { artwork: false })
    const once = ({ from, to }) =>
      Number(execFileSync(process.execPath, [GUIDE_ONCE, file, JSON.stringify([from, to])]))
    return Math.max(...trips.map(once))
  } finally {
    rmSync(folder, { recursive: true })
  }
}
