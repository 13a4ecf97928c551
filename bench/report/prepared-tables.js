import { geometricMean } from '../harness/statistics.js'
import { formatNumber, table, times } from './format.js'

const gainOf = ({ prepareMs, loadMs }) => prepareMs / loadMs

export function preparedTables({ maps }) {
  return [...new Set(maps.map(({ kind }) => kind))].map((kind) => {
    const own = maps.filter((map) => map.kind === kind)
    const rows = own.map((map) => [
      map.name,
      ...[map.prepareMs, map.loadMs].map(formatNumber),
      times(gainOf(map)),
      map.megabytes.toFixed(1),
    ])
    const mean = ['Geometric mean', '', '', times(geometricMean(own.map(gainOf))), '']
    return table([kind, '`prepare`, ms', '`readPrepared`, ms', 'Times as fast', 'File, MB'], [...rows, mean])
  })
}
