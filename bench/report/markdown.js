import { geometricMean, mean } from '../harness/statistics.js'
import { anyAngleEditsTables } from './any-angle-edits-tables.js'
import { blockedTables } from './blocked-tables.js'
import { crowdEditsTables, crowdTables, pedestriansTables } from './crowd-tables.js'
import { explorersTables } from './explorers-tables.js'
import { whatWasFitted } from './fitted.js'
import { flowEditsTables } from './flow-edits-tables.js'
import { formatNumber, table, times } from './format.js'
import { gamesTables } from './games-tables.js'
import { gravityTables } from './gravity-tables.js'
import { jamsTables } from './jams-tables.js'
import { learningTables } from './learning-tables.js'
import { mindsTables } from './minds-tables.js'
import { oddCellsTables } from './odd-cells-tables.js'
import { preparedTables } from './prepared-tables.js'
import { queryTables } from './query-tables.js'
import { swarmTables } from './swarm-tables.js'
import { walkerEditsTables, walkersTables } from './walkers-tables.js'
import { walksTables } from './walks-tables.js'
import { workersTables } from './workers-tables.js'

const MEASURES = {
  setUpMs: { label: 'set-up', unit: 'ms' },
  megabytes: { label: 'memory', unit: 'MB' },
  microseconds: { label: 'a query', unit: 'µs' },
  lines: { label: 'lines' },
}

/** By the suite's name, for those whose results are more than times. */
const OWN_TABLES = {
  'any-angle-edits': anyAngleEditsTables,
  blocked: blockedTables,
  crowd: crowdTables,
  'crowd-edits': crowdEditsTables,
  jams: jamsTables,
  pedestrians: pedestriansTables,
  games: gamesTables,
  swarm: swarmTables,
  walks: walksTables,
  walkers: walkersTables,
  'walker-edits': walkerEditsTables,
  explorers: explorersTables,
  learning: learningTables,
  minds: mindsTables,
  workers: workersTables,
  prepared: preparedTables,
  'odd-cells': oddCellsTables,
  plans: queryTables,
  'plan-reading': () => ['Its figures are all under [Targets](#targets).\n'],
  guides: () => ['Its figures are all under [Targets](#targets).\n'],
  'published-site': () => ['Its figures are all under [Targets](#targets).\n'],
  lattices: queryTables,
  gravity: gravityTables,
  'flow-edits': flowEditsTables,
}

const verdict = (met) => (met === undefined ? '' : met ? 'met' : 'missed')

export function runMarkdown(run) {
  return [targetsMarkdown(run), ...run.suites.map(suiteMarkdown)].join('\n')
}

function describeConditions({ machine, passes, peerSeconds }) {
  const sample = passes === 1 ? 'One pass' : `Medians of ${passes} passes`
  return `Measured on ${machine}. ${sample}, with \`--peer-seconds ${peerSeconds}\`.\n`
}

export function suiteMarkdown(suite) {
  const ownTables = OWN_TABLES[suite.name]
  if (ownTables !== undefined)
    return [`### ${suite.title}\n`, `Measured on ${suite.conditions.machine}.\n`, ...ownTables(suite)].join('\n')
  const isTrace = suite.maps[0].corners !== undefined
  const tables = isTrace ? [traceTable(suite)] : [timeTable(suite), costTable(suite), ...ratioTable(suite)]
  return [`### ${suite.title}\n`, describeConditions(suite.conditions), ...tables].join('\n')
}

export function targetsMarkdown({ suites }) {
  return ['### Targets\n', ...comparisonTable(suites), ...limitTable(suites), ...figureTable(suites)].join('\n')
}

/** Which suites were measured where. */
export function machinesMarkdown({ suites }) {
  const titlesOn = (machine) =>
    suites.filter(({ conditions }) => conditions.machine === machine).map(({ title }) => title)
  const machines = new Set(suites.map(({ conditions }) => conditions.machine))
  const lines = Array.from(machines, (machine) =>
    machines.size === 1 ? `All were measured on ${machine}.\n` : `- **${machine}:** ${titlesOn(machine).join('; ')}.\n`,
  )
  return `### Machines\n\n${lines.join('')}`
}

const namesIn = (maps) => maps[0].contestants.map(({ name }) => name)

const percent = (share) => `${formatNumber(100 * share)}%`
const total = (results, count) => results.reduce((sum, result) => sum + count(result), 0)
const arrivals = (results) => total(results, ({ excess }) => excess?.routes ?? 0)

const EXCESS_ROWS = [
  ['Routes that arrive', (results) => `${arrivals(results)} of ${total(results, ({ queries }) => queries)}`],
  ['Too long, mean of maps', (results) => percent(mean(results.flatMap(({ excess }) => excess?.mean ?? [])))],
  ['Too long, at worst', (results) => percent(Math.max(...results.flatMap(({ excess }) => excess?.worst ?? [])))],
]

function timeTable({ maps }) {
  const byContestant = namesIn(maps).map((_, column) => maps.map(({ contestants }) => contestants[column]))
  const row = (label, cellOf) => [label, ...byContestant.map(cellOf)]
  return table(
    ['µs a query', ...namesIn(maps)],
    [
      ...maps.map(({ name }, map) => row(name, (results) => formatNumber(results[map].microseconds))),
      row('Geometric mean', (results) => formatNumber(geometricMean(results.map(({ microseconds }) => microseconds)))),
      row('Optimal answers', optimalShare),
      ...(byContestant.flat().some(({ excess }) => excess)
        ? EXCESS_ROWS.map(([label, cellOf]) => row(label, cellOf))
        : []),
    ],
  )
}

function optimalShare(results) {
  const asked = total(results, ({ queries }) => queries)
  const optimal = asked - total(results, ({ faultCount }) => faultCount)
  return `${Math.floor((100 * optimal) / asked)}% of ${asked}`
}

function costTable({ maps }) {
  const cell = ({ setUpMs, megabytes }) => `${formatNumber(setUpMs)} / ${megabytes.toFixed(1)}`
  const rows = maps.map(({ name, contestants }) => [name, ...contestants.map(cell)])
  return table(['Set-up ms / MB', ...namesIn(maps)], rows)
}

function traceTable({ maps }) {
  const count = (value) => value.toLocaleString('en-US')
  const rows = maps.map(({ name, corners, contestants }) => [
    name,
    count(corners),
    ...contestants.map(({ lines, faultCount }) => `${faultCount > 0 ? '(broken) ' : ''}${count(lines)}`),
    formatNumber(contestants[0].microseconds / 1000),
    formatNumber(contestants[0].microseconds / corners),
  ])
  return table(['Lines', 'Exact outline', ...namesIn(maps), 'wayfolk, ms', 'µs an exact line'], rows)
}

function ratioTable({ maps, comparisons: all }) {
  const comparisons = all.filter(({ measure }) => measure === undefined)
  if (comparisons.length === 0) return []
  const cell = (ratios, name) => ratios.filter(({ map }) => map === name).map(({ ratio }) => times(ratio))[0] ?? ''
  const rows = maps.map(({ name }) => [name, ...comparisons.map(({ ratios }) => cell(ratios, name))])
  return [table(['Times as fast', ...comparisons.map(({ contestant }) => contestant)], rows)]
}

function describeRival({ peer, optimalPeersOnly, measure }) {
  if (measure) return `${peer ?? 'peer'}'s ${MEASURES[measure].label}`
  return peer ?? (optimalPeersOnly ? 'fastest optimal peer' : 'fastest peer')
}

function comparisonTable(suites) {
  const rows = suites.flatMap(({ title, comparisons }) =>
    comparisons.map(({ contestant, mean, worst, target, met, ...rival }) => [
      title,
      contestant,
      describeRival(rival),
      times(mean),
      `${times(worst.ratio)} (${worst.map})`,
      target ? [target.mean, target.worst ?? []].flat().map(times).join(', ') : 'none',
      verdict(met),
    ]),
  )
  const header = ['Suite', 'Contestant', 'Against', 'Geometric mean', 'Worst map', 'Target', 'Result']
  return rows.length > 0 ? [table(header, rows, 3)] : []
}

/** Targets that are no comparison with a peer. */
function figureTable(suites) {
  const rows = suites.flatMap(({ name, title, figures = [] }) =>
    figures.map(({ label, measured, target, met }) => [
      title,
      label,
      measured,
      target,
      verdict(met),
      whatWasFitted(name, label),
    ]),
  )
  return rows.length > 0
    ? [table(['Suite', 'Figure', 'Measured', 'Target', 'Result', 'Fitted to this data'], rows, 2)]
    : []
}

function limitTable(suites) {
  const rows = suites.flatMap(({ title, limits }) =>
    limits.map(({ contestant, side, measure, atMost, worst, met }) => [
      title,
      contestant,
      `${MEASURES[measure].label} up to ${side}×${side}`,
      `${formatNumber(worst.value)} ${MEASURES[measure].unit} (${worst.map})`,
      `${formatNumber(atMost)} ${MEASURES[measure].unit}`,
      verdict(met),
    ]),
  )
  return rows.length > 0 ? [table(['Suite', 'Contestant', 'Measure', 'Worst map', 'Limit', 'Result'], rows, 3)] : []
}
