import { times } from '../report/format.js'
import { geometricMean } from './statistics.js'

/** The geometric mean and the highest of `{ map, ratio }`, where lower is better. */
export function summarizeMultiples(ratios) {
  const worst = ratios.reduce((a, b) => (b.ratio > a.ratio ? b : a))
  return { mean: geometricMean(ratios.map(({ ratio }) => ratio)), worst }
}

/** A row of the targets for a time that may be at most a multiple of another. */
export function multipleFigure(label, ratios, atMost) {
  const { mean, worst } = summarizeMultiples(ratios)
  const measured = `${times(mean)}, at worst ${times(worst.ratio)} (${worst.map})`
  return { label, measured, target: `at most ${times(atMost)}`, met: mean <= atMost }
}
