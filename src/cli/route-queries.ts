// `wayfolk route --queries`: answers a whole scenario and compares with the lengths in it.
import type { ScenarioQuery } from '../formats/index.js'
import { type Cell, findRoute, type Route, WayfolkError, type World } from '../index.js'
import { loadScenario } from '../node/index.js'
import { type MapFlags, openWorld } from './map-flags.js'
import { EXIT, printJson, printNote, printResult, showCount, showNumber } from './output.js'
import { mapWithProgress } from './progress.js'
import { prepareIfAsked, routeOptionsOf, type SearchFlags } from './search-flags.js'

/** Lengths are in cells, as in the scenario. */
interface Answer {
  line: number
  from: Cell
  to: Cell
  status: Route['status']
  length: number | null
  expected: number
  matches: boolean
}

const MOST_MISMATCHES_SHOWN = 10

/** Options under which a right answer need not have the scenario's length. */
const RULE_CHANGES = [
  'cutCorners',
  'radius',
  'footprint',
  'costs',
  'forbid',
  'within',
  'smooth',
  'budget',
  'legend',
] as const

export async function answerScenario(
  mapFile: string,
  scenarioFile: string,
  flags: MapFlags & SearchFlags & { json?: boolean },
): Promise<number> {
  const world = await openWorld(mapFile, flags)
  const queries = await loadScenario(scenarioFile)
  checkMapSize(queries, world, scenarioFile, mapFile)
  const options = routeOptionsOf(flags)

  const startedAt = performance.now()
  prepareIfAsked(world, flags)
  const preparedAt = performance.now()
  const answers = mapWithProgress(queries, 'queries', ({ line, from, to, length: expected, tolerance }): Answer => {
    const route = findRoute(world, world.centerOf(from), world.centerOf(to), options)
    const length = route.length === null ? null : route.length / world.cellSize
    const matches = route.status === 'found' && length !== null && Math.abs(length - expected) <= tolerance
    return { line, from, to, status: route.status, length, expected, matches }
  })
  const milliseconds = { prepare: flags.prepare ? preparedAt - startedAt : 0, queries: performance.now() - preparedAt }

  const mismatches = answers.filter(({ matches }) => !matches)
  const matched = answers.length - mismatches.length
  if (flags.json) printJson({ queries: answers.length, matched, mismatched: mismatches.length, milliseconds, answers })
  else {
    const preparing = flags.prepare ? `, after ${Math.round(milliseconds.prepare)} ms to prepare` : ''
    printResult([
      `${matched} of ${showCount(answers.length, 'query', 'queries')} match the scenario's lengths`,
      `${showNumber(milliseconds.queries / answers.length)} ms a query${preparing}`,
      ...describeMismatches(mismatches),
    ])
  }
  if (mismatches.length === 0) return EXIT.done
  if ((flags.movement ?? 'diagonal') !== 'diagonal' || RULE_CHANGES.some((name) => flags[name])) {
    printNote("Note: A scenario's lengths are for diagonal movement with no other options.")
  }
  return EXIT.noRoute
}

function checkMapSize(queries: readonly ScenarioQuery[], world: World, scenarioFile: string, mapFile: string): void {
  const { columns, rows } = world.size
  const stray = queries.find(({ mapSize }) => mapSize.columns !== columns || mapSize.rows !== rows)
  if (stray === undefined) return
  throw new WayfolkError(
    'invalid-argument',
    `${scenarioFile}, line ${stray.line}: The query is for a map of ${stray.mapSize.columns} × ${stray.mapSize.rows} cells, but ${mapFile} has ${columns} × ${rows}. Give the map that the scenario names, ${JSON.stringify(stray.map)}.`,
  )
}

function describeMismatches(mismatches: readonly Answer[]): string[] {
  const lines = mismatches.slice(0, MOST_MISMATCHES_SHOWN).map(({ line, from, to, status, length, expected }) => {
    const found = status === 'found' ? `has length ${length?.toFixed(5)}` : `is ${status}`
    return `line ${line}: (${from.column}, ${from.row}) to (${to.column}, ${to.row}) ${found}, but the scenario says ${expected}`
  })
  const hidden = mismatches.length - lines.length
  return hidden > 0 ? [...lines, `and ${hidden} more; --json lists them all`] : lines
}
