import { formatNumber, table } from './format.js'

export function workersTables({ maps }) {
  const rows = maps.map(({ name, kind, queries, milliseconds: { main, one, two } }) => [
    `${name}, ${kind}`,
    String(queries),
    ...[main, one, two].map(formatNumber),
    ...[main, one].map((rival) => `${(rival / two).toFixed(2)}×`),
  ])
  const heads = ['Queries', 'Main thread, ms', 'One worker, ms', 'Two, ms', 'Against the main thread', 'Against one']
  return [table(['Map', ...heads], rows)]
}
