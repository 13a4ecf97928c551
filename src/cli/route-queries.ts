// `wayfolk route --queries`: answers a whole scenario and compares with the lengths in it.
import type { ScenarioQuery } from '../formats/index.js'
import { type Cell, findRoute, type Route, WayfolkError, World } from '../index.js'
import { loadScenario } from '../node/load.js'
import { type MapFlags, openMap } from './map-flags.js'
import { EXIT, printJson, printNote, printResult, showCount, showNumber, showPoint } from './output.js'
import { mapWithProgress } from './progress.js'
import { prepareIfAsked, routeOptionsOf, type SearchFlags } from './search-flags.js'

/** Lengths are in cells, as in the scenario. */
interface QueryAnswer {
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
  'speeds',
  'hex',
  'maxDepth',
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
  const world = await openMap(mapFile, flags)
  if (!(world instanceof World)) {
    throw new WayfolkError(
      'invalid-option',
      `--queries is for maps of cells, but ${mapFile} is a graph. Give --from and --to.`,
    )
  }
  const queries = await loadScenario(scenarioFile)
  checkMapSize(queries, world, scenarioFile, mapFile)
  const options = routeOptionsOf(flags)

  const startedAt = performance.now()
  prepareIfAsked(world, flags)
  const preparedAt = performance.now()
  const answers = mapWithProgress(
    queries,
    'queries',
    ({ line, from, to, length: expected, tolerance }): QueryAnswer => {
      const route = findRoute(world, world.centerOf(from), world.centerOf(to), options)
      const length = route.length === null ? null : route.length / world.cellSize
      const matches = route.status === 'found' && length !== null && Math.abs(length - expected) <= tolerance
      return { line, from, to, status: route.status, length, expected, matches }
    },
  )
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
  const { columns, rows, layers } = world.size
  const size = [columns, rows, layers ?? []].flat().join(' × ')
  for (const { line, map, mapSize, from, to } of queries) {
    const fits =
      mapSize === undefined
        ? layers !== undefined && [from, to].every((cell) => world.contains(world.centerOf(cell)))
        : layers === undefined && mapSize.columns === columns && mapSize.rows === rows
    if (fits) continue
    const wanted =
      mapSize === undefined
        ? `a voxel map that holds ${showCell(from)} and ${showCell(to)}`
        : `a map of ${mapSize.columns} × ${mapSize.rows} cells`
    throw new WayfolkError(
      'invalid-argument',
      `${scenarioFile}, line ${line}: The query is for ${wanted}, but ${mapFile} has ${size}. Give the map that the scenario names, ${JSON.stringify(map)}.`,
    )
  }
}

function showCell({ column, row, layer }: Cell): string {
  return showPoint({ x: column, y: row, z: layer })
}

function describeMismatches(mismatches: readonly QueryAnswer[]): string[] {
  const lines = mismatches.slice(0, MOST_MISMATCHES_SHOWN).map(({ line, from, to, status, length, expected }) => {
    const found = status === 'found' ? `has length ${length?.toFixed(5)}` : `is ${status}`
    return `line ${line}: ${showCell(from)} to ${showCell(to)} ${found}, but the scenario says ${expected}`
  })
  const hidden = mismatches.length - lines.length
  return hidden > 0 ? [...lines, `and ${hidden} more; --json lists them all`] : lines
}
