import { formatNumber, table } from './format.js'

/** For suites that are timed by `takeTurns` and compare nothing. */
export function queryTables({ maps }) {
  const rows = maps.flatMap((map) =>
    map.contestants.map(({ name, queryUs, expanded, queries }) => [
      map.name,
      name,
      ...[queryUs, expanded, queries].map(formatNumber),
    ]),
  )
  return [table(['World', 'Contestant', 'µs a query', 'Nodes expanded', 'Queries'], rows, 2)]
}
