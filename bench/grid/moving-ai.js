import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { DATA_FOLDER } from '../folders.js'
import { isWanted, spread } from '../harness/sampling.js'
import { UsageError } from '../usage-error.js'

// Some scenarios round their lengths to six significant digits.
const SCENARIO_TOLERANCE = 6e-6

/**
 * The maps that have a scenario and that the settings ask for, each with its queries from short to long. For
 * `'any-angle'` movement, a map also needs `NAME.anyangle.txt`, which has the shortest length of each query.
 */
export function readScenarios({ mapFilters, mostMaps }, movement = 'diagonal') {
  const folder = join(DATA_FOLDER, 'movingai')
  if (!existsSync(folder)) throw new UsageError(`There is no folder ${folder}. Set WAYFOLK_DATA to the data folder.`)
  const lengthsFile = (name) => (movement === 'any-angle' ? join(folder, `${name}.anyangle.txt`) : undefined)
  const scenarios = readdirSync(folder)
    .filter((file) => file.endsWith('.map') && existsSync(join(folder, `${file}.scen`)))
    .map((file) => basename(file, '.map'))
    .filter((name) => isWanted(name, mapFilters) && (movement !== 'any-angle' || existsSync(lengthsFile(name))))
    .map((name) => ({
      name,
      map: readMap(join(folder, `${name}.map`), movement),
      queries: readQueries(join(folder, `${name}.map.scen`), lengthsFile(name)),
    }))
  const bySize = scenarios.sort((a, b) => freeCells(a) - freeCells(b))
  return spread(bySize, mostMaps).sort((a, b) => a.name.localeCompare(b.name, 'en'))
}

export const freeCells = ({ map }) => map.costs.reduce((sum, cost) => sum + cost, 0)

const linesOf = (file) => readFileSync(file, 'utf8').trim().split(/\r?\n/)

function readMap(file, movement) {
  const lines = linesOf(file)
  const rows = lines.slice(lines.indexOf('map') + 1)
  const costs = Uint8Array.from(rows.join(''), (symbol) => ('.GS'.includes(symbol) ? 1 : 0))
  return { columns: rows[0].length, rows: rows.length, costs, movement }
}

function readQueries(file, lengthsFile) {
  const lengths = lengthsFile && linesOf(lengthsFile).map(Number)
  return linesOf(file)
    .slice(1)
    .map((line, at) => {
      const [fromX, fromY, toX, toY, cost] = line.trim().split(/\s+/).slice(-5).map(Number)
      const ends = { from: { x: fromX, y: fromY }, to: { x: toX, y: toY } }
      return lengths ? { ...ends, cost: lengths[at] } : { ...ends, cost, tolerance: SCENARIO_TOLERANCE }
    })
    .sort((a, b) => a.cost - b.cost)
}
