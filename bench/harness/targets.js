import { geometricMean } from './statistics.js'

/** How many times a contestant's time, or another `measure` of it, the best peer that counts takes. */
function advantage(map, { contestant, peer: onlyPeer, optimalPeersOnly, measure }) {
  const ours = map.contestants.find(({ name }) => name === contestant)
  const ratios = map.contestants
    .filter((peer) => !peer.ours && !(optimalPeersOnly && peer.faultCount > 0))
    .filter(({ name }) => onlyPeer === undefined || name === onlyPeer)
    .map((peer) => (measure ? peer[measure] / ours[measure] : peer.timesSlowerThan[contestant]))
  return ratios.length > 0 ? Math.min(...ratios) : undefined
}

export function checkComparison(maps, comparison) {
  const ratios = maps
    .map((map) => ({ map: map.name, ratio: advantage(map, comparison) }))
    .filter(({ ratio }) => ratio !== undefined)
  if (ratios.length === 0) return []
  const mean = geometricMean(ratios.map(({ ratio }) => ratio))
  const worst = ratios.reduce((a, b) => (b.ratio < a.ratio ? b : a))
  const { target } = comparison
  return [
    { ...comparison, ratios, mean, worst, met: target && mean >= target.mean && worst.ratio >= (target.worst ?? 0) },
  ]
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
