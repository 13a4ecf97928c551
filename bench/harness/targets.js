import { geometricMean } from './statistics.js'

/** How many times as fast a contestant is as the fastest peer that counts. */
function speedUp(map, { contestant, optimalPeersOnly }) {
  const ratios = map.contestants
    .filter((peer) => !peer.ours && !(optimalPeersOnly && peer.faults.length > 0))
    .map((peer) => peer.timesSlowerThan[contestant])
  return ratios.length > 0 ? Math.min(...ratios) : undefined
}

export function checkComparison(maps, comparison) {
  const ratios = maps
    .map((map) => ({ map: map.name, ratio: speedUp(map, comparison) }))
    .filter(({ ratio }) => ratio !== undefined)
  if (ratios.length === 0) return []
  const mean = geometricMean(ratios.map(({ ratio }) => ratio))
  const worst = ratios.reduce((a, b) => (b.ratio < a.ratio ? b : a))
  const { target } = comparison
  return [{ ...comparison, ratios, mean, worst, met: target && mean >= target.mean && worst.ratio >= target.worst }]
}

export function checkLimit(maps, limit) {
  const values = maps
    .filter(({ cells }) => cells <= limit.side ** 2)
    .map((map) => ({
      map: map.name,
      value: map.contestants.find(({ name }) => name === limit.contestant)[limit.measure],
    }))
  if (values.length === 0) return []
  const worst = values.reduce((a, b) => (b.value > a.value ? b : a))
  return [{ ...limit, worst, met: worst.value <= limit.atMost }]
}
