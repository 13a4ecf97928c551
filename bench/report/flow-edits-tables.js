import { formatNumber, table, times } from './format.js'

export function flowEditsTables({ maps }) {
  const rows = maps.map(({ name, updateMs, afreshMs }) => [
    name,
    ...[updateMs, afreshMs].map(formatNumber),
    times(afreshMs / updateMs),
  ])
  return [table(['Map', 'Update, ms', 'Afresh, ms', 'Times as fast'], rows)]
}
