import { geometricMean, mean } from '../harness/statistics.js'
import { formatNumber, table } from './format.js'

const whole = (value) => value.toLocaleString('en-US')

export function mindsTables({ maps }) {
  const hasPeer = maps[0].contestants.some(({ ours }) => !ours)
  const ofPeer = (...cells) => (hasPeer ? cells : [])
  const sizes = maps.map(({ name, freeCells, contestants }) => {
    const [mind, peer] = [contestants[0], contestants.find(({ ours }) => !ours)]
    return [
      name,
      ...[freeCells, mind.nodes, ...ofPeer(peer?.nodes)].map(whole),
      ...[mind.setUpMs, ...ofPeer(peer?.setUpMs), mind.rebuildMs, mind.editMs].map(formatNumber),
    ]
  })
  const header = ['Free cells', 'Focal points', ...ofPeer("Recast's polygons"), 'Build, ms', ...ofPeer("Recast's, ms")]
  return [table(['Size and build', ...header, 'Later build, ms', 'Edit, ms'], sizes), queryTable(maps)]
}

function queryTable(maps) {
  const columns = maps[0].contestants.map((_, at) => maps.map(({ contestants }) => contestants[at]))
  const row = (label, cellOf) => [label, ...columns.map(cellOf)]
  const excess = (results) =>
    results.every(({ excess, queries }) => excess?.routes > queries / 2)
      ? `${formatNumber(100 * mean(results.map(({ excess }) => excess.mean)))}%`
      : ''
  return table(
    row('µs a query', ([{ name }]) => name),
    [
      ...maps.map(({ name }, at) => row(name, (results) => formatNumber(results[at].microseconds))),
      row('Geometric mean', (results) => formatNumber(geometricMean(results.map(({ microseconds }) => microseconds)))),
      row("Longer than a point's shortest", excess),
    ],
  )
}
