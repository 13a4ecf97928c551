import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { launchChromium } from '../../scripts/chromium.js'
import { importLibrary } from '../contestants/library.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { isWanted, pick, scrambledRandom } from '../harness/sampling.js'
import { BUILDING, hasBuilding, loadBuilding } from '../plans/building.js'
import { formatNumber } from '../report/format.js'

const { guide } = await importLibrary('wayfolk')
const { saveSite } = await importLibrary('wayfolk/node')

const TRIPS = 5
const TARGET_MB = 2
const TARGET_MS = 1000

/** The size of a real building's site, and how soon a sign's link is answered in a browser that has never seen it. */
export const publishedSite = {
  name: 'published-site',
  title: 'A published site',
  async run(settings, onMapStart) {
    if (!isWanted(BUILDING, settings.mapFilters) || !hasBuilding()) return undefined
    onMapStart(BUILDING)
    const world = await loadBuilding()
    const folder = mkdtempSync(join(tmpdir(), 'wayfolk-site-'))
    try {
      await saveSite(folder, world)
      const megabytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 1e6
      const visits = await visit(folder, tripsIn(world, scrambledRandom(settings.seed)))
      const faults = visits.flatMap(({ fault }) => fault ?? [])
      const [cpuMs, clockMs] = ['cpuMs', 'clockMs'].map((key) => Math.max(...visits.map((each) => each[key])))
      const figures = [
        {
          label: 'The site of two floors, not compressed',
          measured: `${formatNumber(megabytes)} MB`,
          target: `under ${TARGET_MB} MB`,
          met: megabytes < TARGET_MB,
        },
        {
          label: `From opening a link to its steps, the slowest of ${TRIPS}`,
          measured: `${formatNumber(cpuMs)} ms of CPU; ${formatNumber(clockMs)} ms by the clock`,
          target: `under ${TARGET_MS} ms`,
          met: clockMs < TARGET_MS,
        },
      ]
      return ownResults(this, [{ name: BUILDING, contestants: [ourResult('wayfolk', faults)] }], figures)
    } finally {
      rmSync(folder, { recursive: true })
    }
  },
}

/** From a room on one floor to one on the other, with the steps that the library gives. Only trips that have a way. */
function tripsIn(world, random) {
  const roomOn = (floor) => {
    const rooms = world.places.filter(({ kind, position }) => kind === 'room' && position.floor === floor)
    return `${pick(rooms, random).name} (${floor})`
  }
  const trips = []
  for (let tries = 0; trips.length < TRIPS; tries++) {
    if (tries === 10 * TRIPS) throw new Error(`Hardly any way leads from one floor of ${BUILDING} to the other.`)
    const [from, to] = world.floors.map(roomOn)
    const steps = guide(world, from, to).steps.map(({ text }) => text)
    if (steps.length > 0) trips.push({ from, to, steps })
  }
  return trips
}

/** The CPU time is that of the page's main thread, which parses, loads, searches and lays out. */
async function visit(folder, trips) {
  const browser = await launchChromium()
  try {
    const visits = []
    for (const { from, to, steps } of trips) {
      const page = await browser.newPage()
      const session = await page.context().newCDPSession(page)
      await session.send('Performance.enable', { timeDomain: 'threadTicks' })
      await page.addInitScript(() => {
        globalThis.answered = new Promise((resolve) =>
          addEventListener('wayfolk-answer', () => resolve(performance.now())),
        )
      })
      await page.goto(`${pathToFileURL(join(folder, 'index.html'))}?${new URLSearchParams({ from, to })}`)
      const clockMs = await page.evaluate(() => globalThis.answered)
      const { metrics } = await session.send('Performance.getMetrics')
      const cpuMs = 1000 * metrics.find(({ name }) => name === 'TaskDuration').value
      const shown = await page.getByRole('listitem').allTextContents()
      const fault =
        shown.join() === steps.join() ? undefined : `The site's steps from ${from} to ${to} are not the library's.`
      visits.push({ cpuMs, clockMs, fault })
      await page.close()
    }
    return visits
  } finally {
    await browser.close()
  }
}
