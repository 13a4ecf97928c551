import { l1PathFinder, wayfolk, wayfolkPrepared } from '../contestants/entrants.js'
import { readScenarios } from '../grid/moving-ai.js'
import { withReferenceCosts } from '../grid/reference-costs.js'
import { spread } from '../harness/sampling.js'
import { GRID_LIMITS } from './grid-limits.js'
import { GRID_RULES } from './rules.js'

export const fourNeighbors = {
  name: 'four',
  title: 'Four neighbors',
  rules: GRID_RULES,
  entrants: [wayfolk, wayfolkPrepared, l1PathFinder],
  *problems(settings) {
    for (const scenario of readScenarios(settings)) {
      const map = { ...scenario.map, movement: 'orthogonal' }
      const queries = withReferenceCosts(map, spread(scenario.queries, settings.quick ? 200 : 300))
      yield { name: scenario.name, map, queries }
    }
  },
  comparisons: [{ contestant: 'wayfolk' }, { contestant: 'wayfolk prepared', target: { mean: 3, worst: 1 } }],
  limits: GRID_LIMITS,
}
