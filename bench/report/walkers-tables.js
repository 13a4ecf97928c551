import { formatNumber, table, tableIfAny } from './format.js'

export function walkersTables({ maps }) {
  const rows = maps.map(({ name, count, mostOnGoals, steps, firstMs, laterMs }) => [
    name,
    ...[count, mostOnGoals, steps].map(String),
    ...[firstMs, laterMs].map((time) => formatNumber(time)),
  ])
  return [table(['Map', 'Walkers', 'On their goals', 'Steps', 'First step, ms', 'Later steps, ms'], rows)]
}

export function walkerEditsTables({ maps }) {
  const dug = maps
    .filter(({ frames }) => frames !== undefined)
    .map(({ name, frames: { mean, p99, worst }, secondsToSetOut }) => [
      name,
      ...[mean, p99, worst, secondsToSetOut].map((value) => formatNumber(value)),
    ])
  const large = maps
    .filter(({ megabytes }) => megabytes !== undefined)
    .map(({ name, count, arrived, megabytes }) => [name, String(count), String(arrived), formatNumber(megabytes)])
  return [
    ...tableIfAny(['Five floors of', 'Mean, ms', '99th percentile', 'Worst', 'Seconds until all have set out'], dug),
    ...tableIfAny(['Map', 'Walkers with their own goals', 'Arrived', 'Peak memory, MB'], large),
  ]
}
