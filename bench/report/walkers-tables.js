import { formatNumber, table } from './format.js'

export function walkersTables({ maps }) {
  const rows = maps.map(({ name, count, mostOnGoals, steps, firstMs, laterMs }) => [
    name,
    ...[count, mostOnGoals, steps].map(String),
    ...[firstMs, laterMs].map((time) => formatNumber(time)),
  ])
  return [table(['Map', 'Walkers', 'On their goals', 'Steps', 'First step, ms', 'Later steps, ms'], rows)]
}
