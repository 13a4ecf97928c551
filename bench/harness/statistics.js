export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)))

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/** Of the times of frames. */
export function frameStatistics(times) {
  const sorted = times.toSorted((a, b) => a - b)
  return { mean: mean(times), p99: sorted[Math.ceil(0.99 * sorted.length) - 1], worst: sorted.at(-1) }
}
