import { easystar, ngraph, pathfinding, wayfolk, wayfolkPrepared } from '../contestants/entrants.js'
import { readScenarios } from '../grid/moving-ai.js'
import { spread } from '../harness/sampling.js'
import { GRID_LIMITS } from './grid-limits.js'
import { GRID_RULES } from './rules.js'

export const eightNeighbors = {
  name: 'eight',
  title: 'Eight neighbors',
  rules: GRID_RULES,
  entrants: [wayfolk, wayfolkPrepared, pathfinding, easystar, ngraph],
  *problems(settings) {
    for (const { name, map, queries } of readScenarios(settings)) {
      yield { name, map, queries: settings.quick ? spread(queries, 200) : queries }
    }
  },
  comparisons: [
    { contestant: 'wayfolk', optimalPeersOnly: true, target: { mean: 80, worst: 10 } },
    { contestant: 'wayfolk prepared', optimalPeersOnly: true, target: { mean: 600, worst: 30 } },
  ],
  limits: GRID_LIMITS,
}
