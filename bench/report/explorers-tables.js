import { table } from './format.js'

export function explorersTables({ maps }) {
  const rows = maps.map(({ name, trips, moves, expanded, afresh, whenBlocked }) => [
    name,
    ...[trips, moves, expanded].map(String),
    ...[afresh, whenBlocked].map((other) => `${other} (${((100 * expanded) / other).toFixed(1)}%)`),
  ])
  const columns = [
    'Map',
    'Trips',
    'Moves',
    'Expanded',
    'A* at each discovery (our share)',
    'A* only when blocked (our share)',
  ]
  return [table(columns, rows)]
}
