import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { DATA_FOLDER } from '../folders.js'
import { readScenarios } from '../grid/moving-ai.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { frameStatistics } from '../harness/statistics.js'
import { formatNumber } from '../report/format.js'
import { digging } from '../walkers/digging.js'

/** Two game maps, a city and rooms. */
const MAPS = ['den520d', 'Aftershock', 'Paris_1_512', '16room_000']
const LARGE_MAP = 'Berlin_0_1024'
const FRAMES = { full: 3600, quick: 1200 }
const MOST_MS = 8
const MOST_MEGABYTES = 200

/** The frames of walkers while walls are dug away, and the memory of many on a large map. */
export const walkerEdits = {
  name: 'walker-edits',
  title: 'Walkers at scale',
  run({ mapFilters, seed, quick }, onMapStart) {
    const scenarios = readScenarios({ mapFilters, mostMaps: Infinity })
    const dug = scenarios.filter(({ name }) => MAPS.includes(name))
    // A game compiles this code in its first seconds.
    if (dug.length > 0) digging(dug[0], seed + 1, FRAMES.quick)
    const maps = dug.map((scenario) => {
      onMapStart(scenario.name)
      const { times, secondsToSetOut, faults } = digging(scenario, seed, FRAMES[quick ? 'quick' : 'full'])
      const contestants = [ourResult('wayfolk', faults)]
      return { name: scenario.name, frames: frameStatistics(times), secondsToSetOut, contestants }
    })
    const figures =
      maps.length === 0 ? [] : [frameFigure(maps, 'p99', '99th percentile'), frameFigure(maps, 'worst', 'worst step')]
    if (!quick && scenarios.some(({ name }) => name === LARGE_MAP)) {
      onMapStart(LARGE_MAP)
      const memory = measureMemory()
      maps.push(memory)
      figures.push(
        figure('1,000 with their own goals on 1024 × 1024: peak memory', memory.megabytes, MOST_MEGABYTES, 'MB'),
      )
    }
    return maps.length === 0 ? undefined : ownResults(this, maps, figures, { seed })
  },
}

function measureMemory() {
  const program = fileURLToPath(new URL('../walkers/own-goals.js', import.meta.url))
  const output = execFileSync(process.execPath, [program, join(DATA_FOLDER, 'movingai', `${LARGE_MAP}.map`)])
  const { count, arrived, megabytes } = JSON.parse(output)
  const faults = arrived < count ? [`${count - arrived} walkers did not arrive.`] : []
  return { name: LARGE_MAP, count, arrived, megabytes, contestants: [ourResult('wayfolk', faults)] }
}

function frameFigure(maps, statistic, name) {
  const value = Math.max(...maps.map(({ frames }) => frames[statistic]))
  return figure(`200 on five floors while digging: ${name}, worst map`, value, MOST_MS, 'ms')
}

function figure(label, value, most, unit) {
  return { label, measured: `${formatNumber(value)} ${unit}`, target: `${most} ${unit}`, met: value <= most }
}
