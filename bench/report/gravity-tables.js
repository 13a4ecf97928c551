import { formatNumber, table } from './format.js'

const ROWS = [
  ['Footholds', 'footholds'],
  ['Ready, with a first route across (ms)', 'readyMs'],
  ['The slowest route while it warms (ms)', 'slowestWarmingMs'],
  ['`prepare`, in place of warming (ms)', 'prepareMs'],
  ['A route across, once warm (ms)', 'routeMs'],
  ['A route across, after `prepare` (ms)', 'preparedRouteMs'],
  ['An edit and a route past it (ms)', 'editMs'],
  ['An edit and a route across (ms)', 'afterEditMs'],
  ['Memory, with the level (MB)', 'megabytes'],
]

export function gravityTables({ maps }) {
  const rows = ROWS.map(([label, key]) => [label, ...maps.map((map) => formatNumber(map[key]))])
  return [table(['Figure', ...maps.map(({ name }) => name)], rows)]
}
