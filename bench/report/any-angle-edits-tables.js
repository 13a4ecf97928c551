import { formatNumber, table, times } from './format.js'

const CONTESTANTS = { edited: 'wayfolk', recast: "recast-navigation's tile cache", still: 'wayfolk, with no edit' }

export function anyAngleEditsTables({ maps }) {
  const rounds = Object.entries(CONTESTANTS).flatMap(([key, label]) =>
    maps.map(({ name, rounds }) => [
      label,
      name,
      ...['mean', 'p99', 'worst'].map((of) => formatNumber(rounds[key][of])),
    ]),
  )
  const variants = maps[0].variants.map(({ title, isPrepared }, at) => [
    `${title}${isPrepared ? ', prepared' : ''}`,
    ...maps.map(({ variants }) => `${formatNumber(variants[at].queryUs)} (${times(variants[at].ratio)})`),
  ])
  return [
    table(['Milliseconds for an edit and a route', 'Map', 'Mean', '99th percentile', 'Worst'], rounds, 2),
    table(["µs a route, and the multiple of a point's", ...maps.map(({ name }) => name)], variants),
  ]
}
