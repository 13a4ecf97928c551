import { formatNumber, table, times } from './format.js'

export function blockedTables({ maps }) {
  const cell = ({ plainUs, blockedUs, ratio }) =>
    `${formatNumber(plainUs)} / ${formatNumber(blockedUs)} (${times(ratio)})`
  const rows = maps.map(({ name, contestants, cutOff }) => [
    name,
    ...contestants.map(cell),
    `${formatNumber(100 * cutOff)}%`,
  ])
  const names = maps[0].contestants.map(({ name }) => name)
  return [table(['µs a query, without / with', ...names, 'Goals cut off'], rows)]
}
