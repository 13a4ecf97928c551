import { summarizeMultiples } from '../harness/multiples.js'
import { geometricMean, mean } from '../harness/statistics.js'
import { byVariant } from '../odd-cells/results.js'
import { GRID_LIMITS } from '../suites/grid-limits.js'
import { formatNumber, table, times } from './format.js'

/** Maps up to this side have limits on both set-up and memory. */
const LIMITED_SIDE = 512

export function oddCellsTables({ maps: results }) {
  const groups = byVariant(results)
  const contestants = [...new Set(groups.map(({ contestant }) => contestant))]
  const groupsOf = (name) => groups.filter(({ contestant }) => contestant === name)
  return [
    summaryTable(groups),
    ...contestants.map((name) => mapTable(name, groupsOf(name), results)),
    costTable(groups),
  ]
}

function summaryTable(groups) {
  const rows = groups.map(({ label, maps, atMost }) => {
    const column = (key) => maps.map((map) => map[key])
    return [
      label,
      times(summarizeMultiples(maps).mean),
      times(atMost),
      ...['queryUs', 'plainUs'].map((key) => formatNumber(geometricMean(column(key)))),
      ...['expanded', 'plainExpanded'].map((key) => formatNumber(mean(column(key)))),
      String(Math.min(...column('queries'))),
    ]
  })
  const heads = ['Multiple', 'Target', 'µs a query', 'Plain, µs', 'Nodes expanded', 'Plain, nodes', 'Fewest queries']
  return table(['Variant', ...heads], rows)
}

function mapTable(contestant, groups, results) {
  const cell = (result) => (result ? times(result.ratio) : 'no ends')
  const rows = [...new Set(results.map(({ map }) => map))].map((name) => [
    name,
    ...groups.map(({ maps }) => cell(maps.find(({ map }) => map === name))),
  ])
  return table([`Multiples, ${contestant}`, ...groups.map(({ variant }) => variant)], rows)
}

function costTable(groups) {
  const rows = groups.map((group) => [group.label, ...['setUpMs', 'megabytes'].flatMap((key) => costCells(group, key))])
  return table(
    [`Each floor, worst map up to ${LIMITED_SIDE}×${LIMITED_SIDE}`, 'Set-up, ms', 'Limit', 'MB', 'Limit'],
    rows,
  )
}

function costCells({ contestant, maps }, measure) {
  const { atMost } = GRID_LIMITS.find(
    (limit) => limit.contestant === contestant && limit.measure === measure && limit.side === LIMITED_SIDE,
  )
  const values = maps.filter(({ cells }) => cells <= LIMITED_SIDE ** 2).map((map) => map[measure])
  if (values.length === 0) return ['', '']
  const worst = Math.max(...values)
  return [`${worst > atMost ? '(missed) ' : ''}${formatNumber(worst)}`, formatNumber(atMost)]
}
