import { formatNumber, tableIfAny } from './format.js'

export function jamsTables({ maps }) {
  const pieces = maps.filter(({ range }) => range).map(({ name, range }) => [name, ...range.map(formatNumber)])
  const layouts = maps
    .flatMap(({ scenes }) => scenes?.layouts ?? [])
    .map(({ name, scenes, agents, median, longest }) => [name, ...[scenes, agents, median, longest].map(formatNumber)])
  return [
    ...tableIfAny(['Set piece', 'Least', 'Median', 'Most'], pieces),
    ...tableIfAny(['Random floors', 'Scenes', 'Agents', 'Median simulated seconds', 'Longest'], layouts),
  ]
}
