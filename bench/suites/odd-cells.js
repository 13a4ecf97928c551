import { readScenarios } from '../grid/moving-ai.js'
import { multipleFigure } from '../harness/multiples.js'
import { ownResults } from '../harness/own-results.js'
import { checkLimit } from '../harness/targets.js'
import { measureVariants } from '../odd-cells/measure.js'
import { byVariant } from '../odd-cells/results.js'
import { GRID_LIMITS } from './grid-limits.js'

/** What links, thin walls, terrain, floors, a radius and edits cost against the plain map. It has no peers. */
export const oddCells = {
  name: 'odd-cells',
  title: 'Odd cells',
  run(settings, onMapStart) {
    const results = readScenarios(settings).flatMap((scenario) => measureVariants(scenario, settings, onMapStart))
    if (results.length === 0) return undefined
    const figures = byVariant(results).map(({ label, maps, atMost }) =>
      multipleFigure(`${label}, against the plain map`, maps, atMost),
    )
    const resultsOf = ({ contestant }) =>
      results.filter(({ contestants }) => contestants.some(({ name }) => name === contestant))
    const limits = GRID_LIMITS.flatMap((limit) => checkLimit(resultsOf(limit), limit))
    return { ...ownResults(this, results, figures, { seed: settings.seed }), limits }
  },
}
